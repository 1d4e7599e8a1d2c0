//! Where a PCX keeps its colours, which writers never agreed on.

use super::Pcx;
use crate::{
    base::{Code, Span},
    formats::images::{Palette, Reading},
    image::{Rgba, convert, grey},
    prelude::*,
    read::Reader,
};

const MARKER: u8 = 0x0C;
const BYTES: usize = 256 * 3;
const HEADER_PALETTE: usize = 16;

/// The offset of the 256-colour palette in a file whose pixels stop at `pixels_end`.
pub fn locate(file: &[u8], pixels_end: usize) -> Option<usize> {
    let after = file.get(pixels_end..)?;
    let spare = after.len().checked_sub(BYTES)?;
    if spare == 0 || after[spare - 1] == MARKER {
        Some(pixels_end + spare)
    } else {
        (after[0] == MARKER).then_some(pixels_end + 1)
    }
}

/// One of the sixteen colours that CGA and EGA cards start with.
fn card_colour(index: usize) -> Rgba {
    let level = |bit: usize| (index >> bit & 1) as u8 * 0xAA + (index >> 3 & 1) as u8 * 0x55;
    if index == 6 { [0xAA, 0x55, 0, 255] } else { [level(2), level(1), level(0), 255] }
}

/// In a full CGA screen, the header holds the card's settings instead of colours.
fn cga(settings: &[u8]) -> Palette {
    let (background, green, blue) = (usize::from(settings[0] >> 4), settings[4], settings[5]);
    let base = usize::from(green <= blue) + if green.max(blue) > 200 { 8 } else { 0 };
    Palette::new(4, None, &|index| card_colour(if index == 0 { background } else { base + 2 * index }))
}

fn triples(file: &[u8], start: usize, count: usize) -> Palette {
    let mut palette = Palette::black(count, Some(Span::at(start, 3)));
    convert::packed(&file[start..], 3, [0, 1, 2, convert::FULL], &mut palette.colours[..count]);
    palette
}

impl Pcx {
    pub(super) fn colours(&self, file: &[u8], reading: Reading, pixels_end: usize) -> Option<Palette> {
        Some(match self.index_bits()? {
            1 => Palette::new(2, None, &|index| grey(index as u8 * 255)),
            8 => match locate(file, pixels_end) {
                Some(start) => triples(file, start, 256),
                None => Palette::new(256, None, &|index| grey(index as u8)),
            },
            bits if reading == Reading::EgaPalette => Palette::new(1 << bits, None, &card_colour),
            2 if (self.planes, self.size.width, self.size.height) == (1, 320, 200) => {
                cga(&file[HEADER_PALETTE..])
            }
            bits => triples(file, HEADER_PALETTE, 1 << bits),
        })
    }

    pub(super) fn check_palette(&self, r: Reader, pixels_end: usize) {
        let mut after = r.within(Span::from(pixels_end..r.file.len()));
        match (self.index_bits(), locate(r.file, pixels_end)) {
            (Some(8), Some(start)) => {
                if start > pixels_end {
                    r.log.field("palette marker", Span::at(start - 1, 1), || "0C".to_owned());
                }
                r.log.field("palette", Span::at(start, BYTES), || "256 colours: red, green, blue".to_owned());
            }
            (Some(8), None) if after.next() == Some(MARKER) => drop(after.too_short("palette", BYTES)),
            (Some(8), None) => {
                let message = "No palette follows the pixels, so the indices are shown as greys.";
                r.log.report(Code::NoPalette, Span::at(pixels_end, 0), message.to_owned());
            }
            (Some(2..=4), _) if self.version == 3 => {
                let message = "Version 3 means \"no palette\". The header's colours are used, and may be junk: \
                               try the default EGA colours.";
                r.log.report(Code::NoPalette, Span::at(1, 1), message.to_owned());
            }
            _ => {}
        }
    }
}
