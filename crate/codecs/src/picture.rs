use std::io::{Cursor, Write};

use image::{DynamicImage, ImageDecoder, ImageReader};
use png::DeflateCompression;
use texeltrace::{GreyTiff, Image, Rgba, limits, words::grouped};

use crate::{grey_tiff::GreyDecoder, salvage};

/// The formats that [`decode`] reads, for [`texeltrace::Catalog::new`].
pub const FORMATS: &[&str] = &["PNG", "JPEG", "BMP", "GIF", "TIFF"];

/// Higher levels double the time for photographs, and save 3% of the size.
const TRUE_COLOUR_LEVEL: u8 = 3;
/// Palette art repeats whole rows, which `zlib-rs` finds reliably only from level 7, and then quickly.
const PALETTE_LEVEL: u8 = if cfg!(feature = "zlib-rs") { 7 } else { 3 };

/// Why a picture cannot be decoded or encoded.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// The file is damaged, or uses something that its decoder lacks.
    #[error(transparent)]
    Decoding(#[from] image::ImageError),
    /// The same, for a TIFF of a kind that only its own decoder reads.
    #[error(transparent)]
    DecodingTiff(#[from] tiff::TiffError),
    /// The header claims no pixels, or too many.
    #[error("it claims {width} × {height} pixels, and the limit is {}", grouped(limits::PIXELS))]
    Size {
        /// In pixels.
        width: usize,
        /// In pixels.
        height: usize,
    },
    /// PNG cannot hold the picture.
    #[error(transparent)]
    Encoding(#[from] png::EncodingError),
}

/// Decodes a picture to straight RGBA, with no colour conversion. A cut one gives what it has, and
/// one of several frames or pages gives the first.
pub fn decode(file: &[u8]) -> Result<Image, PictureError> {
    let Some(tiff) = GreyTiff::of_indexed(file) else { return decode_as_it_is(file) };
    let mut image = decode_as_it_is(&tiff.file)?;
    tiff.colour(&mut image);
    Ok(image)
}

fn decode_as_it_is(file: &[u8]) -> Result<Image, PictureError> {
    if let Some(decoder) = GreyDecoder::new(file) {
        return decoder.decode();
    }
    let format = image::guess_format(file)?;
    let decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let [width, height] = checked_size(decoder.dimensions())?;
    let rgba = match DynamicImage::from_decoder(decoder) {
        Ok(decoded) => decoded.into_rgba8(),
        Err(error) => return salvage::before_failure(file).ok_or(error.into()),
    };
    let mut image = Image { width, height, pixels: rgba.as_chunks().0.to_vec(), complete: true };
    if texeltrace::is_cut_jpeg(file) {
        salvage::clear_jpeg_filler(&mut image);
    }
    Ok(image)
}

pub(crate) fn checked_size((width, height): (u32, u32)) -> Result<[usize; 2], PictureError> {
    let width = width as usize;
    let height = height as usize;
    if !(1..=limits::PIXELS).contains(&width.saturating_mul(height)) {
        return Err(PictureError::Size { width, height });
    }
    Ok([width, height])
}

/// A PNG of exactly these pixels. Up to 256 colours are written with a palette, which is far smaller.
pub fn encode_png(width: usize, height: usize, pixels: &[Rgba]) -> Result<Vec<u8>, PictureError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_deflate_compression(DeflateCompression::Level(TRUE_COLOUR_LEVEL));
    let samples = if let Some((palette, indices)) = index(pixels) {
        use_palette(&mut encoder, &palette);
        indices
    } else if is_opaque(pixels) {
        encoder.set_color(png::ColorType::Rgb);
        without_alpha(pixels)
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixels.as_flattened().to_vec()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()?;
    Ok(file)
}

fn use_palette(encoder: &mut png::Encoder<impl Write>, palette: &[Rgba]) {
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(without_alpha(palette));
    if !is_opaque(palette) {
        let alphas: Vec<_> = palette.iter().map(|colour| colour[3]).collect();
        encoder.set_trns(alphas);
    }
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_deflate_compression(DeflateCompression::Level(PALETTE_LEVEL));
}

fn is_opaque(colours: &[Rgba]) -> bool {
    colours.iter().all(|colour| colour[3] == 255)
}

fn without_alpha(colours: &[Rgba]) -> Vec<u8> {
    let triples: Vec<_> = colours.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    triples.into_flattened()
}

/// The distinct colours and each pixel's position among them, if there are at most 256.
fn index(pixels: &[Rgba]) -> Option<(Vec<Rgba>, Vec<u8>)> {
    const SLOTS: usize = 4096;
    // A slot is free while it holds the first colour, so a hit takes one comparison and no test for emptiness.
    let first = *pixels.first()?;
    let mut table = [(first, 0); SLOTS];
    let mut palette = vec![first];
    let mut indices = vec![0; pixels.len()];
    for (&pixel, index) in pixels.iter().zip(&mut indices) {
        let mut slot = (u32::from_le_bytes(pixel).wrapping_mul(0x9E37_79B1) >> 20) as usize;
        while table[slot].0 != pixel {
            if table[slot].0 == first {
                table[slot] = (pixel, u8::try_from(palette.len()).ok()?);
                palette.push(pixel);
            } else {
                slot = (slot + 1) % SLOTS;
            }
        }
        *index = table[slot].1;
    }
    Some((palette, indices))
}
