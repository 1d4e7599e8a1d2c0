//! What one zip may cost, together with all those within it.

use texeltrace::limits;

use super::{Limit, directory::Directory};

/// What is left to spend. Claims are paid for before anything is inflated, so a bomb is refused unopened.
pub struct Budget {
    files: u64,
    bytes: u64,
    inner_zips: u64,
    inner_zip_bytes: u64,
}

impl Budget {
    pub fn for_zip(size: u64) -> Self {
        Self {
            files: limits::FILES as u64,
            bytes: limits::ZIP_BYTES,
            inner_zips: limits::INNER_ZIPS as u64,
            inner_zip_bytes: limits::INNER_ZIP_BYTES + size * limits::ZIP_DEPTH as u64,
        }
    }

    pub fn spend_on_directory(&mut self, directory: &Directory) -> Result<(), Limit> {
        spend(&mut self.files, directory.metadata.len() as u64, Limit::ZIP_FILES)?;

        // A member that is too large is refused by itself, and costs nothing.
        let sizes = directory.files.iter().map(|file| file.size);
        let inflated = sizes.filter(|&size| size <= limits::FILE_BYTES).sum();
        spend(&mut self.bytes, inflated, Limit::ZIP_BYTES)?;

        // Entries that overlap have the same bytes read over and over.
        let packed = directory.files.iter().map(|file| file.packed_size).fold(0, u64::saturating_add);
        spend(&mut self.bytes, packed.saturating_sub(directory.zip_size), Limit::ZIP_BYTES)
    }

    pub fn spend_on_inner_zip(&mut self, size: u64) -> Result<(), Limit> {
        spend(&mut self.inner_zips, 1, Limit::INNER_ZIPS)?;
        spend(&mut self.inner_zip_bytes, size, Limit::INNER_ZIP_BYTES)
    }
}

fn spend(left: &mut u64, cost: u64, limit: Limit) -> Result<(), Limit> {
    *left = left.checked_sub(cost).ok_or(limit)?;
    Ok(())
}
