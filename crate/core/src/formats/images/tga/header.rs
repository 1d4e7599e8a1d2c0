//! What comes before a TGA's pixels: 18 bytes of fields, an ID and a colour map.

use super::{
    map::ColourMap,
    samples::{MAPPED, PACKED, Samples},
};
use crate::{
    asset::raster::Size,
    base::{Code, Span},
    prelude::*,
    read::{Parsed, Reader},
};

const BYTES: usize = 18;
pub const SIZE: Span = Span::at(12, 4);
pub const PIXEL_BITS: Span = Span::at(16, 1);
pub const DESCRIPTOR: Span = Span::at(17, 1);

/// The parts of the descriptor.
const ATTRIBUTE_BITS: u8 = 0x0F;
const RIGHT_FIRST: u8 = 0x10;
const TOP_FIRST: u8 = 0x20;
const INTERLEAVING: u8 = 0xC0;

/// Two bytes make a run of 128.
const MOST_PIXELS_A_BYTE: usize = 64;

/// With no signature to go by, every field of the header must be plausible.
pub fn is_plausible(head: &[u8]) -> bool {
    let Some(&[_, has_map, image_type, .., map_bits, _, _, _, _, w0, w1, h0, h1, bits, descriptor]) =
        head.first_chunk::<BYTES>()
    else {
        return false;
    };
    let map_fits = match has_map {
        0 => image_type & !PACKED != MAPPED,
        1 => Samples::colour(map_bits, 0).is_some(),
        _ => false,
    };
    let has_pixels = w0 | w1 != 0 && h0 | h1 != 0;
    map_fits && has_pixels && Samples::of(image_type, bits, 0).is_some() && descriptor & INTERLEAVING == 0
}

pub struct Header {
    pub size: Size,
    pub samples: Samples,
    /// Absent unless the pixels are indices.
    pub map: Option<ColourMap>,
    pub is_packed: bool,
    pub is_top_first: bool,
    pub is_right_first: bool,
    /// The offset of the pixels.
    pub end: usize,
}

impl Header {
    pub fn read(r: &mut Reader) -> Parsed<Self> {
        let fields = r.group("header", BYTES);
        let id_length = r.read::<u8>("ID length")?;
        let has_map: u8 = r.choice("has colour map", &["no", "yes"])?;
        let image_type: u8 = r.read("image type")?;
        if has_map > 1 || !matches!(image_type & !PACKED, 1..=3) {
            let message = format!(
                "This is not a TGA file: no variant has map flag {has_map} and image type {image_type}."
            );
            return Err(r.log.report(Code::Unrecognised, r.behind(2), message));
        }
        let first_index = usize::from(r.read::<u16>("first map index")?);
        let map_length = usize::from(r.read::<u16>("map length")?);
        let map_bits: u8 = r.read("map entry bits")?;
        r.read::<u16>("x origin")?;
        r.read::<u16>("y origin")?;
        let width = i64::from(r.read::<u16>("width")?);
        let height = i64::from(r.read::<u16>("height")?);
        let bits = r.read("pixel bits")?;
        let descriptor: u8 = r.read("descriptor")?;
        drop(fields);

        let Some(samples) = Samples::of(image_type, bits, descriptor & ATTRIBUTE_BITS) else {
            return Err(r.malformed(2, format!("No TGA of type {image_type} has {bits} bits a pixel.")));
        };
        let size =
            Size::checked(r, SIZE, [width, height], r.rest().len().saturating_mul(MOST_PIXELS_A_BYTE))?;
        if id_length > 0 {
            r.text("ID", id_length.into())?;
        }
        let map_bytes = if has_map == 1 { map_length * usize::from(map_bits).div_ceil(8) } else { 0 };
        r.bytes("colour map", map_bytes)?;
        let map = match Samples::colour(map_bits, descriptor & ATTRIBUTE_BITS) {
            _ if image_type & !PACKED != MAPPED => None,
            Some(entry) if map_bytes > 0 => {
                Some(ColourMap::new(r.file, r.behind(map_bytes), entry, first_index))
            }
            _ => {
                let message = "The pixels are indices, but there is no usable colour map.".to_owned();
                return Err(r.log.report(Code::Malformed, Span::at(1, 7), message));
            }
        };
        Ok(Self {
            size,
            samples,
            map,
            is_packed: image_type & PACKED != 0,
            is_top_first: descriptor & TOP_FIRST != 0,
            is_right_first: descriptor & RIGHT_FIRST != 0,
            end: r.offset(),
        })
    }

    pub fn row_bytes(&self) -> usize {
        self.size.width.div_ceil(self.samples.pixels()) * self.samples.bytes()
    }

    pub fn has_alpha(&self) -> bool {
        match &self.map {
            Some(map) => map.samples.has_alpha(),
            None => self.samples.has_alpha(),
        }
    }

    /// A row's number in the file from its number on screen, or the reverse.
    pub fn flip_row(&self, row: usize) -> usize {
        if self.is_top_first { row } else { self.size.height - 1 - row }
    }

    /// Likewise for a column.
    pub fn flip_column(&self, column: usize) -> usize {
        if self.is_right_first { self.size.width - 1 - column } else { column }
    }
}
