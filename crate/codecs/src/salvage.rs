//! What can be decoded of a damaged picture. The pixels that it has lost are left transparent.

use std::io::Cursor;

use image::{ColorType, DynamicImage, ImageBuffer, ImageDecoder, ImageReader, RgbaImage};
use texeltrace::{Image, Rgba};

const CLEAR: Rgba = [0; 4];
/// What the JPEG decoder fills the rest of a cut picture with, instead of failing.
const JPEG_FILLER: Rgba = [128, 128, 128, 255];

/// The pixels that a decoder writes before it fails, if there are any. It does not say which those are,
/// but they are the ones that come out the same over black as over white.
pub fn before_failure(file: &[u8]) -> Option<Image> {
    let over_black = decode_over(file, 0)?;
    let over_white = decode_over(file, 255)?;
    let pairs = over_black.pixels().zip(over_white.pixels());
    let pixels: Vec<_> = pairs.map(|(one, other)| if one == other { one.0 } else { CLEAR }).collect();
    let width = over_black.width() as usize;
    let height = over_black.height() as usize;
    pixels.iter().any(|&pixel| pixel != CLEAR).then_some(Image { width, height, pixels, complete: false })
}

/// Nothing for wide samples, whose byte order is settled only when all of them are read.
fn decode_over(file: &[u8], background: u8) -> Option<RgbaImage> {
    let format = image::guess_format(file).ok()?;
    let decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder().ok()?;
    let (width, height) = decoder.dimensions();
    let wrap = match decoder.color_type() {
        ColorType::L8 => |w, h, samples| ImageBuffer::from_raw(w, h, samples).map(DynamicImage::ImageLuma8),
        ColorType::La8 => |w, h, samples| ImageBuffer::from_raw(w, h, samples).map(DynamicImage::ImageLumaA8),
        ColorType::Rgb8 => |w, h, samples| ImageBuffer::from_raw(w, h, samples).map(DynamicImage::ImageRgb8),
        ColorType::Rgba8 => {
            |w, h, samples| ImageBuffer::from_raw(w, h, samples).map(DynamicImage::ImageRgba8)
        }
        _ => return None,
    };
    let mut samples = vec![background; decoder.total_bytes() as usize];
    let _ = decoder.read_image(&mut samples);
    Some(wrap(width, height, samples)?.into_rgba8())
}

/// Takes the filler out of a cut JPEG's picture.
pub fn clear_jpeg_filler(image: &mut Image) {
    let known = image.pixels.iter().rposition(|&pixel| pixel != JPEG_FILLER).map_or(0, |last| last + 1);
    image.pixels[known..].fill(CLEAR);
    image.complete = false;
}
