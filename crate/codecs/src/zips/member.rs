use std::{
    io::{BufReader, Read, Seek},
    sync::Arc,
};

use texeltrace::Name;
use zip::{
    CompressionMethod, ZipReadOptions,
    read::{ZipArchiveMetadata, ZipFileEntry},
    result::{ZipError::InvalidArchive, ZipResult},
};

use super::{Limit, Storage, ZipError, inflate::inflate};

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
        let reader = self.zip.storage.reader().map_err(ZipError::storage)?;
        let entry = self.zip.metadata.entry(self.index).map_err(ZipError::Directory)?;
        let checksum = entry.crc32();

        // Asking for a byte beyond the end shows a member that is larger than it claims.
        let is_whole = wanted == self.size;
        let asked = if is_whole { wanted + 1 } else { wanted };
        let bytes = unpack(entry, reader, asked).map_err(ZipError::of_member)?;
        if bytes.len() as u64 != wanted {
            return Err(ZipError::Data(InvalidArchive("it is not of the size that the zip states".into())));
        }
        if is_whole && crc32fast::hash(&bytes) != checksum {
            return Err(ZipError::Data(InvalidArchive("it does not match its checksum".into())));
        }
        Ok(bytes)
    }
}

/// Up to `most` bytes of an entry, unchecked.
fn unpack(entry: ZipFileEntry, mut reader: impl Read + Seek, most: u64) -> ZipResult<Vec<u8>> {
    let is_deflated = entry.compression() == CompressionMethod::Deflated;
    let packed_size = entry.compressed_size();
    let mut bytes = Vec::with_capacity(most.min(MOST_RESERVED) as usize);

    // This leaves the reader at the start of the packed bytes.
    let file = entry.with_reader(&mut reader, ZipReadOptions::new().ignore_crc32(true))?;
    let outcome = if is_deflated {
        drop(file);
        inflate(BufReader::new(reader.take(packed_size)), most, &mut bytes)
    } else {
        file.take(most).read_to_end(&mut bytes)
    };
    outcome.map_err(|error| error.downcast::<zip::result::ZipError>().unwrap_or_else(Into::into))?;
    Ok(bytes)
}
