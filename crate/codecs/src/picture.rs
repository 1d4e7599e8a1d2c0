use std::io::Cursor;

use png::DeflateCompression;
use texeltrace::{Image, Rgba, limits, words::grouped};

/// The formats that [`decode`] reads, for [`texeltrace::Catalog::new`].
pub const FORMATS: &[&str] =
    if cfg!(feature = "tiff") { &["PNG", "JPEG", "BMP", "TIFF"] } else { &["PNG", "JPEG", "BMP"] };

/// Higher levels double the time for photographs, and save 3% of the size.
const TRUE_COLOUR_LEVEL: u8 = 3;
/// Palette art repeats whole rows, which `zlib-rs` finds reliably only from level 7, and then quickly.
const PALETTE_LEVEL: u8 = if cfg!(feature = "zlib-rs") { 7 } else { 3 };

/// Decodes a picture to straight RGBA, with no colour conversion.
pub fn decode(file: &[u8]) -> Result<Image, String> {
    use image::ImageDecoder;
    let reader = image::ImageReader::new(Cursor::new(file))
        .with_guessed_format()
        .map_err(|error| error.to_string())?;
    let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions();
    let (width, height) = (width as usize, height as usize);
    if !(1..=limits::PIXELS).contains(&width.saturating_mul(height)) {
        return Err(format!(
            "it claims {width} × {height} pixels, and the limit is {}",
            grouped(limits::PIXELS)
        ));
    }
    let rgba = image::DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?.into_rgba8();
    Ok(Image { width, height, pixels: rgba.as_chunks().0.to_vec(), complete: true })
}

/// A PNG of exactly these pixels. Up to 256 colours are written with a palette, which is far smaller.
pub fn encode_png(width: usize, height: usize, pixels: &[Rgba]) -> Result<Vec<u8>, String> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_deflate_compression(DeflateCompression::Level(TRUE_COLOUR_LEVEL));
    let data = if let Some((palette, indices)) = index(pixels) {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
        if palette.iter().any(|colour| colour[3] < 255) {
            encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(DeflateCompression::Level(PALETTE_LEVEL));
        indices
    } else if pixels.iter().all(|pixel| pixel[3] == 255) {
        encoder.set_color(png::ColorType::Rgb);
        pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened()
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixels.as_flattened().to_vec()
    };
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&data).and_then(|()| writer.finish()));
    written.map(|()| file).map_err(|error| error.to_string())
}

/// The distinct colours and each pixel's position among them, if there are at most 256.
fn index(pixels: &[Rgba]) -> Option<(Vec<Rgba>, Vec<u8>)> {
    const SLOTS: usize = 4096;
    // A slot is free while it holds the first colour, so a hit takes one comparison and no test for emptiness.
    let first = *pixels.first()?;
    let (mut table, mut palette) = ([(first, 0); SLOTS], vec![first]);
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
