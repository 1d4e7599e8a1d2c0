//! The ways that a TGA stores a pixel.

use crate::{
    asset::{Fact, raster::Trace},
    image::{BitPlanes, CLEAR, Rgba, convert, grey},
    prelude::*,
};

/// The low bits of the image type.
pub const MAPPED: u8 = 1;
const TRUE_COLOUR: u8 = 2;
const GREY: u8 = 3;
/// The bit of the image type that means run-length encoding.
pub const PACKED: u8 = 8;

const ONE_BIT: BitPlanes = BitPlanes { count: 1, stride: 0 };
static BLACK_AND_WHITE: [Rgba; 256] = {
    let mut colours = [grey(0); 256];
    colours[1] = grey(255);
    colours
};

/// How one pixel or map entry is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Samples {
    /// Eight pixels a byte, as Pillow writes them: leftmost in the top bit, and each row in whole bytes.
    Bit,
    Index8,
    Index16,
    Grey,
    GreyAlpha,
    Rgb555 {
        alpha: bool,
    },
    Bgr,
    Bgra,
}

impl Samples {
    pub fn of(image_type: u8, bits: u8, attribute_bits: u8) -> Option<Self> {
        match (image_type & !PACKED, bits) {
            (MAPPED, 8) => Some(Self::Index8),
            (MAPPED, 16) => Some(Self::Index16),
            (TRUE_COLOUR, _) => Self::colour(bits, attribute_bits),
            (GREY, 1) if image_type & PACKED == 0 => Some(Self::Bit),
            (GREY, 8) => Some(Self::Grey),
            (GREY, 16) => Some(Self::GreyAlpha),
            _ => None,
        }
    }

    pub fn colour(bits: u8, attribute_bits: u8) -> Option<Self> {
        match bits {
            15 | 16 => Some(Self::Rgb555 { alpha: bits == 16 && attribute_bits > 0 }),
            24 => Some(Self::Bgr),
            32 => Some(Self::Bgra),
            _ => None,
        }
    }

    /// The bytes in a stored value.
    pub fn bytes(self) -> usize {
        match self {
            Self::Bit | Self::Index8 | Self::Grey => 1,
            Self::Index16 | Self::GreyAlpha | Self::Rgb555 { .. } => 2,
            Self::Bgr => 3,
            Self::Bgra => 4,
        }
    }

    /// The pixels in a stored value.
    pub fn pixels(self) -> usize {
        if self == Self::Bit { 8 } else { 1 }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Bit => "Eight pixels, black or white",
            Self::Index8 | Self::Index16 => "Index",
            Self::Grey => "Grey",
            Self::GreyAlpha => "Grey, alpha",
            Self::Rgb555 { .. } => "ARRRRRGGGGGBBBBB",
            Self::Bgr => "Blue, green, red",
            Self::Bgra => "Blue, green, red, alpha",
        }
    }

    pub fn has_alpha(self) -> bool {
        matches!(self, Self::GreyAlpha | Self::Bgra | Self::Rgb555 { alpha: true })
    }

    /// Whether any of these values, which are not indices, has another alpha than 0, or than 255.
    #[inline]
    pub fn has_alpha_other_than(self, values: &[u8], alpha: u8) -> bool {
        // Several values are tested at once, in a word that is read little-endian.
        let alpha_bits: u64 = match self {
            Self::GreyAlpha => 0xFF00_FF00_FF00_FF00,
            Self::Bgra => 0xFF00_0000_FF00_0000,
            Self::Rgb555 { alpha: true } => 0x8000_8000_8000_8000,
            _ => return alpha != 255,
        };
        let expected = u64::from_le_bytes([alpha; 8]);
        let (words, tail) = values.as_chunks::<8>();
        words.iter().any(|&word| (u64::from_le_bytes(word) ^ expected) & alpha_bits != 0)
            || tail.iter().zip(alpha_bits.to_le_bytes()).any(|(byte, bits)| (byte ^ alpha) & bits != 0)
    }

    /// Goes on from a stored value, which is not an index, to its pixel in a column.
    pub fn trace(self, trace: &mut Trace, value: &[u8], column: usize) {
        let mut pixels = [CLEAR; 8];
        self.convert(value, &mut pixels[..self.pixels()]);
        let pixel = pixels[column % self.pixels()];
        match self {
            Self::Bit => {
                trace.push(Fact::number(&format!("Bit {}", 7 - column % 8), pixel[0] & 1));
                trace.spell(pixel);
            }
            Self::Rgb555 { .. } => {
                let [red, green, blue, _] = pixel.map(|level| level >> 3);
                let stored = format!("from {red}, {green}, {blue} of 31");
                trace.push(Fact::pixel("Widened", pixel).noting(stored));
            }
            _ => trace.spell(pixel),
        }
    }

    /// Converts samples that are not indices.
    pub fn convert(self, stored: &[u8], out: &mut [Rgba]) {
        match self {
            Self::Bit => ONE_BIT.paint(stored, &BLACK_AND_WHITE, out),
            Self::Rgb555 { alpha } => convert::rgb555(stored, alpha, out),
            Self::Bgr => convert::packed(stored, 3, convert::BGR, out),
            Self::Bgra => convert::packed(stored, 4, [2, 1, 0, 3], out),
            Self::GreyAlpha => convert::packed(stored, 2, [0, 0, 0, 1], out),
            Self::Grey | Self::Index8 | Self::Index16 => {
                convert::packed(stored, 1, [0, 0, 0, convert::FULL], out);
            }
        }
    }
}
