//! What a host supplies, since the core has no I/O.

use crate::{image::Image, prelude::*};

/// Why a host could not do as it was asked. Its text is a clause that can follow a colon.
pub type StoreError = Box<dyn core::error::Error + Send + Sync>;

/// Where an inspector gets bytes.
pub trait Store {
    /// The whole of the file that was put into the catalog under `path`.
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError>;

    /// Hears that what it gave for `path` is not what the catalog read, so that it can have the file replaced.
    fn note_change(&self, _path: &str) {}

    /// Decodes a picture in one of the formats given to [`crate::Catalog::new`].
    fn decode(&self, _file: &[u8]) -> Result<Image, StoreError> {
        Err("no decoder was given for this format".into())
    }

    /// Makes a PNG of exactly these pixels, for a glTF file or a report.
    fn encode_png(&self, _image: &Image) -> Result<Vec<u8>, StoreError> {
        Err("no encoder was given for its pictures".into())
    }
}

impl<Bytes: AsRef<[u8]>> Store for Vec<(String, Bytes)> {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        let (_, bytes) = self.iter().find(|(own, _)| own == path).ok_or("it is not in the store")?;
        Ok(bytes.as_ref().to_vec())
    }
}
