//! Each crate's way from a file's bytes to newly allocated RGBA.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, codecs::tga::TgaDecoder};
use image_extras::{pcx::PCXDecoder, sgi::SgiDecoder};
use texeltrace::Reading;
use zenbitmaps::{DecodeOutput, PixelLayout, Unstoppable};

/// RGBA in whatever its decoder keeps it in, so that none pays for a copy.
pub enum Pixels<'a> {
    Plain(Vec<u8>),
    Zen(DecodeOutput<'a>),
}

impl Pixels<'_> {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Plain(bytes) => bytes,
            Self::Zen(image) => image.pixels(),
        }
    }
}

pub type Decoder = fn(&[u8]) -> Option<Pixels<'_>>;

pub fn named(name: &str) -> Option<Decoder> {
    Some(match name {
        "texeltrace" => texeltrace,
        "pcx" => pcx,
        "image" => |file| to_rgba(TgaDecoder::new(Cursor::new(file)).ok()?),
        "image-extras" => image_extras,
        "zenbitmaps" => zenbitmaps,
        _ => return None,
    })
}

fn texeltrace(file: &[u8]) -> Option<Pixels<'_>> {
    // TGA has no signature, so a file that starts with no other is taken for one.
    Some(Pixels::Plain(texeltrace::decode(".tga", file, Reading::Usual).ok()?.pixels.into_flattened()))
}

fn to_rgba(decoder: impl ImageDecoder) -> Option<Pixels<'static>> {
    Some(Pixels::Plain(DynamicImage::from_decoder(decoder).ok()?.into_rgba8().into_raw()))
}

fn image_extras(file: &[u8]) -> Option<Pixels<'_>> {
    match file.first()? {
        0x0A => to_rgba(PCXDecoder::new(Cursor::new(file)).ok()?),
        _ => to_rgba(SgiDecoder::new(Cursor::new(file)).ok()?),
    }
}

/// Indices go straight to RGBA, which is quicker than widening the crate's RGB. True colour is left to
/// `image-extras`, which wraps this crate.
fn pcx(file: &[u8]) -> Option<Pixels<'_>> {
    let mut reader = pcx::Reader::from_mem(file).ok()?;
    let mut stored = [[0; 3]; 256];
    reader.get_palette(stored.as_flattened_mut()).ok()?;
    let palette = stored.map(|[r, g, b]| [r, g, b, 255]);
    let mut row = vec![0; reader.width().into()];
    let mut pixels = Vec::with_capacity(row.len() * usize::from(reader.height()));
    for _ in 0..reader.height() {
        reader.next_row_paletted(&mut row).ok()?;
        pixels.extend(row.iter().map(|&index| palette[usize::from(index)]));
    }
    Some(Pixels::Plain(pixels.into_flattened()))
}

/// It keeps a file's own channels, so they are widened by `garb`, the vector library that it uses itself.
fn zenbitmaps(file: &[u8]) -> Option<Pixels<'_>> {
    let image = zenbitmaps::decode_tga(file, Unstoppable).ok()?;
    let widen = match image.layout {
        PixelLayout::Rgb8 => garb::bytes::rgb_to_rgba,
        PixelLayout::Gray8 => garb::bytes::gray_to_rgba,
        _ => return Some(Pixels::Zen(image)),
    };
    let mut rgba = vec![0; image.width as usize * image.height as usize * 4];
    widen(image.pixels(), &mut rgba).ok().map(|()| Pixels::Plain(rgba))
}
