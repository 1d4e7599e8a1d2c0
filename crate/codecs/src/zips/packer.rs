use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// Builds a zip of files that are already compressed.
pub struct Packer(ZipWriter<Cursor<Vec<u8>>>);

impl Default for Packer {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl Packer {
    /// Adds a file.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> ZipResult<()> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.0.start_file(path, stored)?;
        Ok(self.0.write_all(bytes)?)
    }

    /// The zip's bytes.
    pub fn finish(self) -> ZipResult<Vec<u8>> {
        self.0.finish().map(Cursor::into_inner)
    }
}
