//! What is read of one image, which has no extension to go by.

use texeltrace::{Fact, Reading, Rgba};

use super::{Archive, pixels};

pub fn usual(file: &[u8]) -> Vec<Rgba> {
    pixels("image", file, Reading::Usual)
}

/// Of a pixel in the top row.
pub fn trace(file: &[u8], x: usize) -> Vec<Fact> {
    Archive::of([("image", file.to_vec())]).trace("image", x, 0)
}
