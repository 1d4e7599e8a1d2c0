//! A PCX's first 128 bytes.

use crate::{
    asset::raster::Size,
    base::{Span, words::counted},
    prelude::*,
    read::{Parsed, Reader},
};

pub const BYTES: usize = 128;
pub const VERSION: Span = Span::at(1, 1);
pub const WINDOW: Span = Span::at(4, 8);
pub const PALETTE: Span = Span::at(16, 48);

/// Two bytes make a run of 63, and a byte can hold eight pixels.
const MOST_PIXELS_A_BYTE: usize = 32 * 8;

pub struct Header {
    pub version: u8,
    pub is_packed: bool,
    /// Bits that a pixel has in each plane.
    pub bits: usize,
    pub planes: usize,
    /// Bytes in one row of one plane, with padding.
    pub stride: usize,
    pub size: Size,
}

impl Header {
    pub fn read(r: &mut Reader) -> Parsed<Self> {
        let _header = r.group("header", BYTES);
        r.signature("a PCX file", &[0x0A])?;
        let version = r.read("version")?;
        let encoding: u8 = r.choice("encoding", &["raw", "run-length"])?;
        if encoding > 1 {
            return Err(r.malformed(1, format!("The encoding is {encoding}; PCX has only 0 and 1.")));
        }
        let bits = usize::from(r.read::<u8>("bits per plane")?);
        let left = i64::from(r.read::<u16>("left")?);
        let top = i64::from(r.read::<u16>("top")?);
        let right = i64::from(r.read::<u16>("right")?);
        let bottom = i64::from(r.read::<u16>("bottom")?);
        r.read::<u16>("horizontal resolution")?;
        r.read::<u16>("vertical resolution")?;
        r.bytes("16-colour palette", PALETTE.len())?;
        r.read::<u8>("reserved")?;
        let planes = usize::from(r.read::<u8>("planes")?);
        if !matches!((bits, planes), (1, 1..=4) | (2, 1 | 2) | (4 | 24, 1) | (8, 1 | 3 | 4)) {
            let layout = format!("{} in each of {}", counted(bits, "bit"), counted(planes, "plane"));
            return Err(r.malformed(1, format!("No PCX variant has {layout}.")));
        }
        let stride = usize::from(r.read::<u16>("bytes per line")?);
        let most = r.rest().len().saturating_mul(MOST_PIXELS_A_BYTE);
        let size = Size::checked(r, WINDOW, [right - left + 1, bottom - top + 1], most)?;
        if stride * 8 < size.width * bits {
            let message = format!("Lines of {} cannot hold {} pixels.", counted(stride, "byte"), size.width);
            return Err(r.malformed(2, message));
        }
        r.read::<u16>("palette info")?;
        r.bytes("screen size and filler", 58)?;
        Ok(Self { version, is_packed: encoding == 1, bits, planes, stride, size })
    }

    pub fn row_bytes(&self) -> usize {
        self.stride * self.planes
    }

    /// Bits in a palette index, or nothing for true colour.
    pub fn index_bits(&self) -> Option<usize> {
        let bits = self.bits * self.planes;
        (bits <= 8).then_some(bits)
    }

    /// The palette index of pixel `x`: leftmost in the high bits, and plane 0 lowest.
    pub fn index(&self, x: usize, byte_of_plane: impl Fn(usize) -> u8) -> u8 {
        let shift = 8 - self.bits - x * self.bits % 8;
        let mask = 0xFF >> (8 - self.bits);
        let mut index = 0;
        for plane in 0..self.planes {
            index |= (byte_of_plane(plane) >> shift & mask) << (plane * self.bits);
        }
        index
    }
}
