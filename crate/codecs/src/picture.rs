use std::io::Cursor;

use texeltrace::{Image, Rgba, limits, words::grouped};

/// The formats that [`decode`] reads, for [`texeltrace::Catalog::new`].
pub const FORMATS: &[&str] =
    if cfg!(feature = "tiff") { &["PNG", "JPEG", "BMP", "TIFF"] } else { &["PNG", "JPEG", "BMP"] };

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
    let data = if let Some((palette, indices)) = index(pixels) {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
        if palette.iter().any(|colour| colour[3] < 255) {
            encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
        encoder.set_filter(png::Filter::NoFilter);
        indices
    } else if pixels.iter().all(|pixel| pixel[3] == 255) {
        encoder.set_color(png::ColorType::Rgb);
        pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened()
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixels.as_flattened().to_vec()
    };
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&data).and_then(|()| writer.finish()));
    written.map(|()| file).map_err(|error| error.to_string())
}

/// The distinct colours and each pixel's position among them, if there are at most 256.
fn index(pixels: &[Rgba]) -> Option<(Vec<Rgba>, Vec<u8>)> {
    const SLOTS: usize = 4096;
    let (mut table, mut palette, mut indices) =
        ([None::<(Rgba, u8)>; SLOTS], Vec::new(), vec![0; pixels.len()]);
    for (&pixel, index) in pixels.iter().zip(&mut indices) {
        let mut slot = (u32::from_le_bytes(pixel).wrapping_mul(0x9E37_79B1) >> 20) as usize;
        *index = loop {
            match table[slot % SLOTS] {
                Some((colour, index)) if colour == pixel => break index,
                Some(_) => slot += 1,
                None => {
                    table[slot % SLOTS] = Some((pixel, u8::try_from(palette.len()).ok()?));
                    palette.push(pixel);
                }
            }
        };
    }
    Some((palette, indices))
}
