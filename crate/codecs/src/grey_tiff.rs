//! The grey TIFFs that `image` refuses, though its decoder reads them: those of 2 or 4 bits, and those with alpha.

use std::io::Cursor;

use texeltrace::{Image, Rgba};
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult},
    tags::{PlanarConfiguration, Tag},
};

use crate::picture::{PictureError, checked_size};

#[derive(Clone, Copy)]
enum Samples {
    /// Several to a byte, the leftmost in its high bits. Each row starts a new byte.
    Packed {
        bits: usize,
    },
    WithAlpha,
}

pub struct GreyDecoder<'a> {
    decoder: Decoder<Cursor<&'a [u8]>>,
    samples: Samples,
}

impl<'a> GreyDecoder<'a> {
    /// Nothing, for any other file.
    pub fn new(file: &'a [u8]) -> Option<Self> {
        let mut decoder = Decoder::new(Cursor::new(file)).ok()?;
        let configuration = decoder.find_tag_unsigned(Tag::PlanarConfiguration).ok()?;
        let is_planar = configuration == Some(PlanarConfiguration::Planar.to_u16());
        let samples = match decoder.colortype().ok()? {
            ColorType::Gray(bits @ (2 | 4)) => Samples::Packed { bits: bits.into() },
            ColorType::Multiband { bit_depth: 8, num_samples: 2 } if !is_planar => Samples::WithAlpha,
            _ => return None,
        };
        Some(Self { decoder, samples })
    }

    pub fn decode(mut self) -> Result<Image, PictureError> {
        let [width, height] = checked_size(self.decoder.dimensions()?)?;
        let DecodingResult::U8(bytes) = self.decoder.read_image()? else {
            return Err(TiffError::UnsupportedError(tiff::TiffUnsupportedError::UnsupportedDataType).into());
        };
        let pixels = match self.samples {
            Samples::Packed { bits } => unpacked(&bytes, width, bits),
            Samples::WithAlpha => {
                bytes.as_chunks().0.iter().map(|&[level, alpha]| grey(level, alpha)).collect()
            }
        };
        Ok(Image { width, height, pixels, complete: true })
    }
}

fn unpacked(bytes: &[u8], width: usize, bits: usize) -> Vec<Rgba> {
    let white = u8::MAX >> (8 - bits);
    let pixel = |row: &[u8], x: usize| {
        let first_bit = x * bits;
        let value = row[first_bit / 8] >> (8 - bits - first_bit % 8) & white;
        grey(value * (u8::MAX / white), u8::MAX)
    };
    let rows = bytes.chunks_exact((width * bits).div_ceil(8));
    rows.flat_map(|row| (0..width).map(move |x| pixel(row, x))).collect()
}

fn grey(level: u8, alpha: u8) -> Rgba {
    [level, level, level, alpha]
}
