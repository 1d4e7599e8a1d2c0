//! The common pictures, which the codecs decode outside the core.

use std::io::Cursor;

use image::ImageReader;
use libfuzzer_sys::Corpus;
use texeltrace_codecs::{decode, encode_png};

/// Larger pictures take long, and run the same code.
const MOST_PIXELS: u64 = 1 << 14;

/// Decodes the input as a picture, or what is left of one. Its pixels must survive being written as a PNG.
pub fn picture(input: &[u8]) -> Corpus {
    if claimed_pixels(input).is_some_and(|count| count > MOST_PIXELS) {
        return Corpus::Reject;
    }
    if let Ok(image) = decode(input) {
        let png = encode_png(image.width, image.height, &image.pixels).expect("the pixels fill the picture");
        let decoded = decode(&png).expect("it was just written");
        assert!(decoded.pixels == image.pixels);
    }
    Corpus::Keep
}

fn claimed_pixels(input: &[u8]) -> Option<u64> {
    let reader = ImageReader::new(Cursor::new(input)).with_guessed_format().ok()?;
    let (width, height) = reader.into_dimensions().ok()?;
    Some(u64::from(width) * u64::from(height))
}
