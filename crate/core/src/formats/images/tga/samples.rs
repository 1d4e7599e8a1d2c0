//! The ways that a TGA stores a pixel.

use crate::image::{Rgba, convert, convert::FULL};

/// How one pixel or map entry is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Samples {
    Index8,
    Index16,
    Grey,
    GreyAlpha,
    Rgb555 { alpha: bool },
    Bgr,
    Bgra,
}

impl Samples {
    pub fn of(kind: u8, bits: u8, attribute_bits: u8) -> Option<Self> {
        match (kind & !8, bits) {
            (1, 8) => Some(Self::Index8),
            (1, 16) => Some(Self::Index16),
            (2, _) => Self::colour(bits, attribute_bits),
            (3, 8) => Some(Self::Grey),
            (3, 16) => Some(Self::GreyAlpha),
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

    pub fn bytes(self) -> usize {
        match self {
            Self::Index8 | Self::Grey => 1,
            Self::Index16 | Self::GreyAlpha | Self::Rgb555 { .. } => 2,
            Self::Bgr => 3,
            Self::Bgra => 4,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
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

    /// Converts samples that are not indices.
    pub fn convert(self, stored: &[u8], out: &mut [Rgba]) {
        let order = match self {
            Self::Rgb555 { alpha } => return convert::rgb555(stored, alpha, out),
            Self::Bgr => [2, 1, 0, FULL],
            Self::Bgra => [2, 1, 0, 3],
            Self::GreyAlpha => [0, 0, 0, 1],
            _ => [0, 0, 0, FULL],
        };
        convert::packed(stored, self.bytes(), order, out);
    }
}
