//! From a pixel's value to its colour, in each of the Amiga's display modes.

use super::header::{Header, Layout, Masking};
use crate::{
    asset::raster::{Origin, Palette},
    base::Span,
    image::{Rgba, convert, grey},
    prelude::*,
};

/// Flags of the CAMG chunk.
const HALF_BRITE: u32 = 0x80;
const HOLD_AND_MODIFY: u32 = 0x800;

/// The entries that extra half-brite stores. The next as many are those, halved.
pub const BRIGHT_COLOURS: usize = 32;

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Mode {
    #[strum(to_string = "indexed")]
    Indexed,
    #[strum(to_string = "extra half-brite")]
    HalfBrite,
    /// Above its low `bits`, a pixel says whether they are an index, or replace a channel of the pixel before.
    #[strum(to_string = "hold and modify")]
    Ham { bits: usize },
    #[strum(to_string = "true colour")]
    TrueColour,
}

impl Mode {
    pub fn of(header: &Header, flags: u32) -> Self {
        match header.planes {
            _ if header.layout == Layout::Chunky => Self::Indexed,
            9.. => Self::TrueColour,
            5 | 6 if flags & HOLD_AND_MODIFY != 0 => Self::Ham { bits: 4 },
            7 | 8 if flags & HOLD_AND_MODIFY != 0 => Self::Ham { bits: 6 },
            6 if flags & HALF_BRITE != 0 => Self::HalfBrite,
            _ => Self::Indexed,
        }
    }
}

/// What a pixel of hold and modify does.
pub enum HamStep {
    Index(u8),
    Replace { channel: usize, level: u8 },
}

impl HamStep {
    #[inline(always)]
    pub fn of(value: u8, bits: usize) -> Self {
        let low = value & ((1 << bits) - 1);
        let level = low << (8 - bits) | low >> (2 * bits - 8);
        match value >> bits {
            0 => Self::Index(low),
            1 => Self::Replace { channel: 2, level },
            2 => Self::Replace { channel: 0, level },
            _ => Self::Replace { channel: 1, level },
        }
    }
}

/// The colours of a picture of up to eight planes.
#[derive(Clone)]
pub struct Colours {
    mode: Mode,
    pub palette: Palette,
    /// Whether the entries had only their high nibbles, as the first Amigas' did, and were widened.
    pub is_widened: bool,
    /// The index that is made clear.
    pub transparent_index: Option<u8>,
    /// How many entries a pixel can ask for.
    reach: usize,
}

impl Colours {
    /// Nothing for true colour. `map` is the CMAP's body, or empty.
    pub fn new(file: &[u8], header: &Header, mode: Mode, map: Span) -> Option<Self> {
        let reach = match mode {
            Mode::Indexed if header.layout == Layout::Chunky => 256,
            Mode::Indexed => 1 << header.planes,
            Mode::HalfBrite => BRIGHT_COLOURS,
            Mode::Ham { bits } => 1 << bits,
            Mode::TrueColour => return None,
        };
        let has_map = map.len() >= 3;
        let mut palette =
            if has_map { Palette::of_triples(file, map) } else { Palette::greys(Origin::Standard, reach) };
        let is_widened = has_map && map.of(file).iter().all(|level| level & 15 == 0);
        if is_widened {
            for colour in &mut palette.colours {
                *colour = colour.map(|level| level | level >> 4);
            }
        }
        let has_transparent_index = header.masking == Masking::Index && !matches!(mode, Mode::Ham { .. });
        let transparent_index = u8::try_from(header.transparent_index).ok().filter(|_| has_transparent_index);
        Some(Self { mode, palette, is_widened, transparent_index, reach })
    }

    pub fn lacks_entries(&self) -> bool {
        self.palette.len() < self.reach
    }

    /// The entry that a pixel's value takes its colour from, if any.
    pub fn entry(&self, value: u8) -> Option<u8> {
        match self.mode {
            Mode::HalfBrite => Some(value % BRIGHT_COLOURS as u8),
            Mode::Ham { bits } => (value >> bits == 0).then_some(value),
            _ => Some(value),
        }
    }

    /// The position of the first of `values` that asks for an entry past the palette, and that entry.
    pub fn first_missing_entry(&self, values: &[u8]) -> Option<(usize, usize)> {
        let entries = values.iter().map(|&value| self.entry(value).unwrap_or(0));
        // Unlike a search, a maximum is taken by whole vectors.
        if usize::from(entries.clone().fold(0, u8::max)) < self.palette.len() {
            return None;
        }
        entries.map(usize::from).enumerate().find(|&(_, entry)| entry >= self.palette.len())
    }

    pub fn converter(&self) -> Converter {
        if let Mode::Ham { bits } = self.mode {
            return Converter::Modify(Box::new(core::array::from_fn(|value| {
                self.modification(value as u8, bits)
            })));
        }
        let mut table = Box::new(self.palette.colours);
        if self.mode == Mode::HalfBrite {
            for bright in 0..BRIGHT_COLOURS {
                table[BRIGHT_COLOURS + bright] = halved(table[bright]);
            }
        }
        if let Some(index) = self.transparent_index {
            table[usize::from(index)][3] = 0;
        }
        Converter::LookUp(table)
    }

    fn modification(&self, value: u8, bits: usize) -> Modification {
        match HamStep::of(value, bits) {
            HamStep::Index(index) => {
                Modification { held: 0, set: u32::from_le_bytes(self.palette.colours[usize::from(index)]) }
            }
            HamStep::Replace { channel, level } => {
                Modification { held: !(0xFF << (8 * channel)), set: u32::from(level) << (8 * channel) }
            }
        }
    }
}

pub fn halved([red, green, blue, alpha]: Rgba) -> Rgba {
    [red / 2, green / 2, blue / 2, alpha]
}

/// The bits of the pixel before that are held, and those that are set: a form that needs no branch.
#[derive(Clone, Copy)]
pub struct Modification {
    held: u32,
    set: u32,
}

/// What each value of a pixel does.
pub enum Converter {
    LookUp(Box<[Rgba; 256]>),
    Modify(Box<[Modification; 256]>),
}

impl Converter {
    pub fn convert(&self, values: &[u8], out: &mut [Rgba]) {
        match self {
            Self::LookUp(colours) => convert::indexed(values, colours, out),
            Self::Modify(modifications) => {
                let mut colour = u32::from_le_bytes(grey(0));
                for (&value, pixel) in values.iter().zip(out) {
                    let Modification { held, set } = modifications[usize::from(value)];
                    colour = colour & held | set;
                    *pixel = colour.to_le_bytes();
                }
            }
        }
    }
}
