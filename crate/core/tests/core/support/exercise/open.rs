//! How the files are opened for questions.

use texeltrace::{Catalog, Entry, Image, Shaping, Store, StoreError, describe, model::Morph};
use texeltrace_fixtures::File;

use super::invariants::assert_filled;

/// Larger images are read but not drawn: they take long, and run the same code.
const MOST_PIXELS: usize = 1 << 14;

pub fn is_small(path: &str, bytes: &[u8]) -> bool {
    let description = describe(path, bytes);
    description.width.zip(description.height).is_none_or(|(width, height)| width * height <= MOST_PIXELS)
}

/// Opens the files that are small, and returns them under the paths that they were given.
pub fn catalogued(files: &[File]) -> (Catalog, Vec<File>) {
    let mut catalog = Catalog::new(&[]);
    let mut open = Vec::new();
    for (path, bytes) in files.iter().filter(|(path, bytes)| is_small(path, bytes)) {
        open.push((catalog.insert(Entry::read(path, bytes)).to_owned(), bytes.clone()));
    }
    (catalog, open)
}

/// The morphs are those of the fixtures, which the fuzzer starts from.
pub fn shaping() -> Shaping {
    let morphs = ["m", "s"].map(|name| Morph { name: name.to_owned(), amount: 0.5 });
    Shaping { subdivision: Some(1), morphs: morphs.to_vec(), frame: Some(2), ..Shaping::default() }
}

/// Leaves a picture's pixels as they are, since the encoder is not under test.
pub struct Memory<'a>(pub &'a Vec<File>);

impl Store for Memory<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        self.0.read(path)
    }

    fn encode_png(&self, image: &Image) -> Result<Vec<u8>, StoreError> {
        assert_filled(image);
        Ok(image.bytes().to_vec())
    }
}
