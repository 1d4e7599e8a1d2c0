//! Where a PCX keeps its colours, which writers never agreed on.

use super::{Extent, Pcx, header};
use crate::{
    asset::{
        Fact,
        raster::{Origin, Palette, Reading, palette::report_missing_entry},
    },
    base::{Code, Span, words::counted},
    image::Rgba,
    prelude::*,
    read::Reader,
};

/// What comes before a palette of 256 colours.
const MARKER: u8 = 0x0C;
const PALETTE_BYTES: usize = 256 * 3;
const VERSION_WITHOUT_PALETTE: u8 = 3;

/// One of the sixteen colours that CGA and EGA cards start with.
fn card_colour(index: usize) -> Rgba {
    const BROWN: usize = 6;
    let bit = |bit: usize| (index >> bit & 1) as u8;
    let level = |own: usize| bit(own) * 0xAA + bit(3) * 0x55;
    if index == BROWN { [0xAA, 0x55, 0, 255] } else { [level(2), level(1), level(0), 255] }
}

/// In a full CGA screen, the header holds the card's settings instead of colours.
fn cga(settings: &[u8]) -> Palette {
    let background = usize::from(settings[0] >> 4);
    let green = settings[4];
    let blue = settings[5];
    let brightness = if green.max(blue) > 200 { 8 } else { 0 };
    let base = brightness + usize::from(green <= blue);
    Palette::new(Origin::Standard, 0..4, |index| {
        card_colour(if index == 0 { background } else { base + 2 * index })
    })
}

impl Pcx {
    /// The whole entries of the 256-colour palette, if the pixels stop at `pixels_end`.
    pub(super) fn trailing_palette(&self, file: &[u8], pixels_end: usize) -> Option<Span> {
        if self.header.index_bits() != Some(8) {
            return None;
        }
        let after = file.get(pixels_end..)?;
        let last_bytes = Span::from(file.len().saturating_sub(PALETTE_BYTES)..file.len());
        if after.len() > PALETTE_BYTES && file[last_bytes.start - 1] == MARKER {
            return Some(last_bytes);
        }
        if let [MARKER, rest @ ..] = after {
            let entries = rest.len().min(PALETTE_BYTES) / 3;
            return (entries > 0).then_some(Span::at(pixels_end + 1, entries * 3));
        }
        (after.len() == PALETTE_BYTES).then_some(last_bytes)
    }

    pub(super) fn colours(&self, file: &[u8], reading: Reading, trailing: Option<Span>) -> Option<Palette> {
        Some(match self.header.index_bits()? {
            1 => Palette::greys(Origin::Standard, 2),
            8 => match trailing {
                Some(entries) => Palette::of_triples(file, entries),
                None => Palette::greys(Origin::StandIn, 256),
            },
            bits if reading == Reading::EgaPalette => {
                Palette::new(Origin::Standard, 0..1 << bits, card_colour)
            }
            _ if self.is_cga_screen() => cga(header::PALETTE.of(file)),
            bits => Palette::of_triples(file, Span::at(header::PALETTE.start, 3 << bits)),
        })
    }

    fn is_cga_screen(&self) -> bool {
        let header = &self.header;
        header.bits == 2 && header.planes == 1 && header.size.width == 320 && header.size.height == 200
    }

    pub(super) fn standard_palette_fact(&self) -> Option<Fact> {
        if self.header.index_bits() == Some(1) {
            return Some(Fact::new("Palette", "standard: black and white"));
        }
        self.is_cga_screen().then(|| Fact::new("Palette", "standard: the CGA's").at(header::PALETTE))
    }

    pub(super) fn check_palette(&self, r: Reader, extent: Extent) {
        match self.header.index_bits() {
            Some(8) => self.check_trailing_palette(r, extent),
            Some(2..=4) if self.header.version == VERSION_WITHOUT_PALETTE => {
                let message = "Version 3 means \"no palette\". The header's colours are used, and may be junk: \
                               try the default EGA colours.";
                r.log.report(Code::NoPalette, header::VERSION, message.to_owned());
            }
            _ => {}
        }
    }

    fn check_trailing_palette(&self, r: Reader, extent: Extent) {
        let mut after = r.within(Span::from(extent.end..r.file.len()));
        let has_marker = after.next() == Some(MARKER);
        let Some(entries) = extent.palette else {
            if has_marker {
                after.too_short("palette", PALETTE_BYTES);
            }
            let message = "No palette follows the pixels, so the indices are shown as greys.";
            r.log.report(Code::NoPalette, Span::at(extent.end, 0), message.to_owned());
            return;
        };
        let count = entries.len() / 3;
        if entries.start > extent.end {
            r.log.field("palette marker", Span::at(entries.start - 1, 1), || "0C".to_owned());
        }
        r.log.field("palette", entries, || counted(count, "colour") + ": red, green, blue");
        if entries.len() < PALETTE_BYTES {
            after.too_short("palette", PALETTE_BYTES);
            self.check_indices(r, count);
        }
    }

    /// Reports the first pixel that needs more than the `count` colours that are left.
    fn check_indices(&self, r: Reader, count: usize) {
        let mut first = None;
        self.rows(r.file, &mut |y, row| {
            let indices = &row[..self.header.size.width];
            if first.is_none()
                && let Some(x) = indices.iter().position(|&index| usize::from(index) >= count)
            {
                first = self.locate(r.file, y, x);
            }
        });
        if let Some(pixel) = first {
            report_missing_entry(r.log, Span::at(pixel.offset, 1), r.file[pixel.offset].into(), &(0..count));
        }
    }
}
