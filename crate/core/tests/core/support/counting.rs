//! Files in memory that count the work that is asked of their host.

use std::cell::Cell;

use texeltrace::{Image, Store, StoreError};
use texeltrace_fixtures::File;

/// It decodes nothing, and encodes real PNGs.
pub struct Counting<'a> {
    files: &'a Vec<File>,
    pub reads: Cell<usize>,
    pub decodes: Cell<usize>,
    pub encodes: Cell<usize>,
}

impl<'a> Counting<'a> {
    pub fn new(files: &'a Vec<File>) -> Self {
        Self { files, reads: Cell::new(0), decodes: Cell::new(0), encodes: Cell::new(0) }
    }
}

impl Store for Counting<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        self.reads.update(|count| count + 1);
        self.files.read(path)
    }

    fn decode(&self, file: &[u8]) -> Result<Image, StoreError> {
        self.decodes.update(|count| count + 1);
        self.files.decode(file)
    }

    fn encode_png(&self, image: &Image) -> Result<Vec<u8>, StoreError> {
        self.encodes.update(|count| count + 1);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header()?.write_image_data(image.bytes())?;
        Ok(file)
    }
}
