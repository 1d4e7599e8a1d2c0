//! The ways to read one file's pixels.

use super::palette::Palette;
use crate::{image::Rgba, prelude::*};

/// One way of reading a file's pixels. In JSON it is its [name](Self::name).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "&str", try_from = "String")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[cfg_attr(
    feature = "typescript",
    tsify(
        type = r#""" | `${number}` | "rgb444" | "rgba4444" | "pad-rgb" | "ega" | "stored-alpha" | "no-alpha""#
    )
)]
pub enum Reading {
    /// The picture as the file means it; for a BSL, slice 0.
    #[default]
    Usual,
    /// A BSL slice type: 0 to 5 for grey, 7 for RGB444, 8 for RGBA4444.
    Slice(u8),
    /// A BSL's words as `[pad,R,G,B]`. That reading is wrong, and serves to recognise ports that use it.
    PadRgb,
    /// A PCX of up to 16 colours in the EGA's default colours, for when its own palette is junk.
    EgaPalette,
    /// A TGA's samples as stored, even if their alpha hides every pixel or is multiplied into their colour.
    StoredAlpha,
    /// A TGA without the alpha that it stores, where its extension area says that this is no alpha.
    NoAlpha,
}

/// Why a word names no [`Reading`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum UnknownReading {
    /// The one slice type that has a name but no description.
    #[error("slice type 6 (BILINEAR) is not described, so it cannot be drawn")]
    Bilinear,
    /// Any other word.
    #[error(
        "a slice is 0 to 5, rgb444 or rgba4444; other readings are pad-rgb, ega, stored-alpha and no-alpha"
    )]
    Word,
}

impl Reading {
    /// The readings of a whole file, in the order that they are offered.
    pub const OF_FILES: [Self; 5] =
        [Self::Usual, Self::EgaPalette, Self::StoredAlpha, Self::NoAlpha, Self::PadRgb];

    /// The word that [`str::parse`] takes for this reading.
    pub fn name(self) -> &'static str {
        match self {
            Self::Usual => "",
            Self::Slice(grey @ 0..=5) => ["0", "1", "2", "3", "4", "5"][usize::from(grey)],
            Self::Slice(7) => "rgb444",
            Self::Slice(8) => "rgba4444",
            Self::Slice(_) => "unknown",
            Self::PadRgb => "pad-rgb",
            Self::EgaPalette => "ega",
            Self::StoredAlpha => "stored-alpha",
            Self::NoAlpha => "no-alpha",
        }
    }

    /// Whether it gives sixteen grey levels, which a ramp can colour.
    pub(crate) fn is_grey_slice(self) -> bool {
        matches!(self, Self::Slice(0..=5))
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Usual | Self::Slice(_) => "As the file means it",
            Self::PadRgb => "Diagnostic: old [pad,R,G,B] reading",
            Self::EgaPalette => "Default EGA colours",
            Self::StoredAlpha => "Alpha as stored",
            Self::NoAlpha => "Without alpha",
        }
    }
}

impl core::str::FromStr for Reading {
    type Err = UnknownReading;

    fn from_str(word: &str) -> Result<Self, UnknownReading> {
        match word.parse() {
            Ok(6) => Err(UnknownReading::Bilinear),
            Ok(slice_type @ 0..=8) => Ok(Self::Slice(slice_type)),
            _ => {
                let mut named = Self::OF_FILES.into_iter().chain([Self::Slice(7), Self::Slice(8)]);
                named.find(|reading| reading.name().eq_ignore_ascii_case(word)).ok_or(UnknownReading::Word)
            }
        }
    }
}

impl TryFrom<String> for Reading {
    type Error = UnknownReading;

    fn try_from(word: String) -> Result<Self, UnknownReading> {
        word.parse()
    }
}

impl From<Reading> for &str {
    fn from(reading: Reading) -> Self {
        reading.name()
    }
}

/// A reading, with the colours of a grey slice's sixteen levels where a material gives it some.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Style {
    pub reading: Reading,
    pub shades: Option<[Rgba; 16]>,
    /// What an indexed image is drawn in, in place of its own colours.
    pub palette: Option<Rc<Palette>>,
}

impl From<Reading> for Style {
    fn from(reading: Reading) -> Self {
        Self { reading, shades: None, palette: None }
    }
}
