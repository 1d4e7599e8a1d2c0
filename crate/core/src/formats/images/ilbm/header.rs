//! The BMHD chunk, and the rows that it describes.

use strum::VariantNames;

use crate::{
    asset::raster::Size,
    base::{Code, Span},
    prelude::*,
    read::{Parsed, Reader},
};

/// Two bytes make a run of 128, and a byte can hold eight pixels.
const MOST_PIXELS_A_BYTE: usize = 64 * 8;

/// Offsets within the chunk's body.
pub const PLANES: usize = 8;
pub const MASKING: usize = 9;
pub const COMPRESSION: usize = 10;
pub const TRANSPARENT_INDEX: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// ILBM: each line has a row for each plane, with a bit for each pixel.
    Planar,
    /// PBM: a byte for each pixel.
    Chunky,
}

#[derive(Clone, Copy, PartialEq, strum::Display, strum::FromRepr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Masking {
    None,
    #[strum(to_string = "a mask plane")]
    Plane,
    #[strum(to_string = "a transparent index")]
    Index,
    /// An outline for a paint program to find, which hides nothing.
    Lasso,
}

impl Layout {
    pub fn pixels_a_byte(self) -> usize {
        match self {
            Self::Planar => 8,
            Self::Chunky => 1,
        }
    }
}

pub struct Header {
    /// The offset of the chunk's body.
    start: usize,
    pub layout: Layout,
    pub size: Size,
    /// Bits in a pixel, without the mask.
    pub planes: usize,
    /// Bytes in one row, which is padded to an even size.
    pub stride: usize,
    pub masking: Masking,
    pub is_packed: bool,
    pub transparent_index: usize,
}

/// Whether this reader knows such pixels. It does not know the Atari's packing, or a form that is only a palette.
pub fn is_described(planes: u8, compression: u8) -> bool {
    matches!(planes, 1..=8 | 24 | 32) && compression <= 1
}

impl Header {
    pub fn read(r: &mut Reader, layout: Layout) -> Parsed<Self> {
        let start = r.offset();
        let width = r.read::<u16>("width")?.into();
        let height = r.read::<u16>("height")?.into();
        r.read::<i16>("x origin")?;
        r.read::<i16>("y origin")?;
        let planes: u8 = r.read("planes")?;
        let masking = Masking::from_repr(r.choice("masking", Masking::VARIANTS)?);
        let compression: u8 = r.choice("compression", &["raw", "run-length"])?;
        if !is_described(planes, compression) || (layout == Layout::Chunky && planes > 8) {
            let message = format!("No described variant has {planes} planes and compression {compression}.");
            return Err(r.malformed(3, message));
        }
        r.read::<u8>("pad")?;
        let transparent_index = r.read::<u16>("transparent index")?.into();
        r.read::<u8>("x aspect")?;
        r.read::<u8>("y aspect")?;
        r.read::<i16>("page width")?;
        r.read::<i16>("page height")?;

        let most = r.file.len().saturating_mul(MOST_PIXELS_A_BYTE);
        let size = Size::checked(r, Span::at(start, 4), [width, height], most)?;
        let masking = masking.unwrap_or_else(|| {
            let message = "This masking is not described, so every pixel is shown.".to_owned();
            r.log.report(Code::NotDescribed, Span::at(start + MASKING, 1), message);
            Masking::None
        });
        Ok(Self {
            start,
            layout,
            size,
            planes: planes.into(),
            stride: size.width.div_ceil(layout.pixels_a_byte()).next_multiple_of(2),
            masking,
            is_packed: compression == 1,
            transparent_index,
        })
    }

    pub fn field(&self, offset: usize, length: usize) -> Span {
        Span::at(self.start + offset, length)
    }

    pub fn has_mask_plane(&self) -> bool {
        self.masking == Masking::Plane && self.layout == Layout::Planar
    }

    /// Bytes in all the rows of one line of the picture.
    pub fn line_bytes(&self) -> usize {
        match self.layout {
            Layout::Planar => self.stride * (self.planes + usize::from(self.has_mask_plane())),
            Layout::Chunky => self.stride,
        }
    }

    /// A pixel is known only once its last row is.
    pub fn pixels_in(&self, line: &[u8]) -> usize {
        let last_row = line.len().saturating_sub(self.line_bytes() - self.stride);
        (last_row * self.layout.pixels_a_byte()).min(self.size.width)
    }
}
