use std::{io::Read, sync::Arc};

use texeltrace::Name;
use zip::{ZipReadOptions, read::ZipArchiveMetadata, result::ZipError::InvalidArchive};

use super::{Limit, Storage, ZipError};

/// A size is only a claim until the bytes have come, so no more than this is reserved for it.
const MOST_RESERVED: u64 = 16 << 20;

/// What the members of one zip share.
pub(super) struct Zip<S> {
    pub metadata: Arc<ZipArchiveMetadata>,
    pub storage: S,
}

/// A file in a zip, at any depth.
pub struct Member<S> {
    /// With `/` between folders. An inner zip counts as a folder.
    pub path: Name,
    /// The size that the zip claims for it. No more than that is ever inflated.
    pub size: u64,
    /// Whether it hides earlier entries of the same name.
    pub is_repeated: bool,
    /// Why it cannot be read, where that is known already.
    pub refusal: Option<ZipError>,
    pub(super) zip: Arc<Zip<S>>,
    pub(super) index: usize,
}

impl<S: Storage> Member<S> {
    /// All of it, checked against its checksum.
    pub fn read(&self) -> Result<Vec<u8>, ZipError> {
        self.read_start(u64::MAX)
    }

    /// Up to `most` bytes from its start.
    pub fn read_start(&self, most: u64) -> Result<Vec<u8>, ZipError> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        let wanted = self.size.min(most);
        if wanted > Limit::FILE_BYTES.most {
            return Err(Limit::FILE_BYTES.into());
        }
        let mut reader = self.zip.storage.reader().map_err(ZipError::storage)?;
        let entry = self.zip.metadata.entry(self.index).map_err(ZipError::Directory)?;
        let file = entry.with_reader(&mut reader, ZipReadOptions::new()).map_err(ZipError::of_member)?;

        // Asking for a byte beyond the end makes the library check the checksum.
        let asked = if wanted == self.size { wanted + 1 } else { wanted };
        let mut bytes = Vec::with_capacity(asked.min(MOST_RESERVED) as usize);
        let outcome = file.take(asked).read_to_end(&mut bytes);
        outcome.map_err(|error| ZipError::of_member(error.downcast().unwrap_or_else(Into::into)))?;
        if bytes.len() as u64 != wanted {
            return Err(ZipError::Data(InvalidArchive("it is not of the size that the zip states".into())));
        }
        Ok(bytes)
    }
}
