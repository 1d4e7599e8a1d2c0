//! Truevision TGA: an 18-byte header, an ID, a colour map, pixels, and perhaps a footer.

mod packets;
mod samples;

use self::{packets::Packets, samples::Samples};
use super::{Palette, Raster, Reading, Size, Style, stored};
use crate::{
    asset::{Fact, Kind, outline::Part},
    base::{Code, Span, words::counted},
    formats::{Content, Format, Outlined},
    image::{
        CLEAR, Rgba, convert,
        runs::{Packet, Stream, plain_rows},
    },
    prelude::*,
    read::{Detail, Parsed, Reader},
};

pub static TGA: Format =
    Format { name: "TGA", kind: Kind::Image, extensions: &["tga"], recognise, read: Some(read) };

const FOOTER_SIGNATURE: &[u8] = b"TRUEVISION-XFILE.\0";
const FOOTER_BYTES: usize = 26;
const EXTENSION_BYTES: usize = 495;

/// With no signature to go by, every field of the header must be plausible.
fn recognise(head: &[u8], _: &str) -> bool {
    let Some(&[_, has_map, kind, .., map_bits, _, _, _, _, w0, w1, h0, h1, bits, descriptor]) =
        head.first_chunk::<18>()
    else {
        return false;
    };
    let map_fits =
        if has_map == 1 { Samples::colour(map_bits, 0).is_some() } else { has_map == 0 && kind & 7 != 1 };
    map_fits && Samples::of(kind, bits, 0).is_some() && w0 | w1 != 0 && h0 | h1 != 0 && descriptor < 0x40
}

struct ColourMap {
    first_index: usize,
    samples: Samples,
    span: Span,
    colours: Vec<Rgba>,
}

impl ColourMap {
    fn entry(&self, index: usize) -> Option<usize> {
        index.checked_sub(self.first_index).filter(|&entry| entry < self.colours.len())
    }

    fn colour(&self, index: usize) -> Rgba {
        self.entry(index).map_or([0, 0, 0, 255], |entry| self.colours[entry])
    }
}

struct Tga {
    size: Size,
    samples: Samples,
    map: Option<ColourMap>,
    packed: bool,
    top_first: bool,
    right_first: bool,
    start: usize,
}

fn read(mut r: Reader) -> Parsed<Content> {
    let header = r.group("header", 18);
    let id_length = r.read::<u8>("ID length")?;
    let has_map: u8 = r.choice("has colour map", &["no", "yes"])?;
    let kind: u8 = r.read("image type")?;
    if has_map > 1 || !matches!(kind, 1..=3 | 9..=11) {
        let message =
            format!("This is not a TGA file: no variant has map flag {has_map} and image type {kind}.");
        return Err(r.log.report(Code::Unrecognised, r.behind(2), message));
    }
    let first_index = usize::from(r.read::<u16>("first map index")?);
    let map_length = usize::from(r.read::<u16>("map length")?);
    let map_bits = r.read("map entry bits")?;
    r.read::<u16>("x origin")?;
    r.read::<u16>("y origin")?;
    let sides = [r.read::<u16>("width")?, r.read("height")?].map(i64::from);
    let bits = r.read("pixel bits")?;
    let descriptor: u8 = r.read("descriptor")?;
    drop(header);

    let Some(samples) = Samples::of(kind, bits, descriptor & 15) else {
        return Err(r.malformed(2, format!("No TGA of type {kind} has {bits} bits a pixel.")));
    };
    let size = Size::checked(&r, Span::at(12, 4), sides, r.rest().len().saturating_mul(64))?;
    if id_length > 0 {
        r.text("ID", id_length.into())?;
    }
    let stored_map =
        r.bytes("colour map", usize::from(has_map) * map_length * usize::from(map_bits).div_ceil(8))?;
    let map = match (kind & 7, Samples::colour(map_bits, descriptor & 15)) {
        (1, Some(samples)) if !stored_map.is_empty() => {
            let mut colours = vec![CLEAR; map_length];
            samples.convert(stored_map, &mut colours);
            Some(ColourMap { first_index, samples, span: r.behind(stored_map.len()), colours })
        }
        (1, _) => {
            let message = "The pixels are indices, but there is no usable colour map.".to_owned();
            return Err(r.log.report(Code::Malformed, Span::at(1, 7), message));
        }
        _ => None,
    };
    let (top_first, right_first) = (descriptor & 0x20 != 0, descriptor & 0x10 != 0);
    let tga = Tga { size, samples, map, packed: kind & 8 != 0, top_first, right_first, start: r.offset() };
    if r.log.detail >= Detail::Checked {
        tga.check(r);
    }
    Ok(Content::Raster(Box::new(tga)))
}

impl Tga {
    fn packets<'a>(&self, file: &'a [u8]) -> Packets<'a> {
        Packets { file, at: self.start, unit: self.samples.bytes() }
    }

    /// Visits the rows in file order, and returns the offset after them.
    fn rows(&self, file: &[u8], visit: &mut dyn FnMut(usize, &[u8])) -> usize {
        let (row_bytes, height) = (self.size.width * self.samples.bytes(), self.size.height);
        if self.packed {
            let mut packets = self.packets(file);
            packets.rows(row_bytes, height, visit);
            packets.at
        } else {
            plain_rows(&file[self.start..], row_bytes, height, visit);
            self.start + row_bytes * height
        }
    }

    /// Converts as much of a row as is there.
    fn convert(&self, row: &[u8], palette: Option<&Palette>, out: &mut [Rgba]) {
        match (&self.map, palette) {
            (_, Some(palette)) => convert::indexed(row, &palette.colours, out),
            (Some(map), None) => {
                for (index, pixel) in row.as_chunks().0.iter().zip(&mut *out) {
                    *pixel = map.colour(u16::from_le_bytes(*index).into());
                }
            }
            (None, None) => self.samples.convert(row, out),
        }
    }

    fn has_alpha(&self) -> bool {
        self.map.as_ref().map_or(self.samples, |map| map.samples).has_alpha()
    }

    fn check(&self, r: Reader) {
        let (palette, mut scratch) = (self.palette(r.file, Reading::Usual), vec![CLEAR; self.size.width]);
        let (mut whole_rows, mut invisible) = (0, self.has_alpha());
        let end = self.rows(r.file, &mut |_, row| {
            whole_rows += usize::from(row.len() == self.size.width * self.samples.bytes());
            if invisible {
                self.convert(row, palette.as_ref(), &mut scratch);
                invisible = scratch[..row.len() / self.samples.bytes()].iter().all(|pixel| pixel[3] == 0);
            }
        });
        let pixels = Span::from(self.start..end.min(r.file.len()));
        r.log.field("pixels", pixels, || counted(whole_rows, "row"));
        if whole_rows < self.size.height {
            return self.size.report_cut(&r, whole_rows);
        }
        if invisible {
            let message =
                "Alpha is zero in every pixel, so the image is shown opaque. The stored alpha can be chosen.";
            r.log.report(Code::Adjusted, Span::at(17, 1), message.to_owned());
        }
        let _ = read_footer(r.within(Span::from(pixels.end..r.file.len())));
    }

    /// The stored column and row of the pixel at `x`, `y`.
    fn stored_position(&self, x: usize, y: usize) -> (usize, usize) {
        (
            if self.right_first { self.size.width - 1 - x } else { x },
            if self.top_first { y } else { self.size.height - 1 - y },
        )
    }
}

fn read_footer(mut after: Reader) -> Parsed<()> {
    if after.rest().len() < FOOTER_BYTES || !after.rest().ends_with(FOOTER_SIGNATURE) {
        return Ok(());
    }
    let between = after.split(after.rest().len() - FOOTER_BYTES).rest_span();
    let extension = { after }.next::<u32>().map_or(0, |offset| offset as usize);
    if (between.start..between.end).contains(&extension) {
        let area = Span::at(extension, EXTENSION_BYTES.min(between.end - extension));
        after
            .log
            .field("extension area", area, || "author, date and software; not needed to decode".to_owned());
    }
    let _footer = after.group("footer", FOOTER_BYTES);
    after.read::<u32>("extension offset")?;
    after.read::<u32>("developer offset")?;
    after.text("signature", FOOTER_SIGNATURE.len()).map(drop)
}

impl Raster for Tga {
    fn size(&self) -> Size {
        self.size
    }

    fn draw(&self, file: &[u8], style: &Style, out: &mut [Rgba]) -> bool {
        let (width, palette) = (self.size.width, self.palette(file, style.reading));
        let (unit, mut complete) = (self.samples.bytes(), true);
        self.rows(file, &mut |y, row| {
            let out = &mut out[self.stored_position(0, y).1 * width..][..width];
            self.convert(row, palette.as_ref(), out);
            if row.len() < width * unit {
                out[row.len() / unit..].fill(CLEAR);
                complete = false;
            }
            if self.right_first {
                out.reverse();
            }
        });
        if self.has_alpha() && style.reading != Reading::StoredAlpha && out.iter().all(|pixel| pixel[3] == 0)
        {
            out.iter_mut().filter(|pixel| complete || **pixel != CLEAR).for_each(|pixel| pixel[3] = 255);
        }
        complete
    }

    fn trace(&self, file: &[u8], _: Reading, x: usize, y: usize) -> Option<Vec<Fact>> {
        let ((x, y), unit) = (self.stored_position(x, y), self.samples.bytes());
        let position = (y * self.size.width + x) * unit;
        let (at, in_run) = if self.packed {
            Packet::locate(self.packets(file), position)?
        } else {
            (self.start + position, false)
        };
        let mut steps = Vec::from(stored(self.samples.label(), file, Span::at(at, unit), in_run)?);
        if let Some(map) = &self.map {
            let index = file[at..at + unit].iter().rfold(0, |index, &byte| index << 8 | usize::from(byte));
            let bytes = map.samples.bytes();
            let span = map.entry(index).map(|entry| Span::at(map.span.start + entry * bytes, bytes));
            steps.push(Fact { span, ..Fact::pixel("Palette entry", map.colour(index)) });
        }
        Some(steps)
    }

    fn offers(&self, reading: Reading) -> bool {
        reading == Reading::Usual || (reading == Reading::StoredAlpha && self.has_alpha())
    }

    fn palette(&self, _: &[u8], _: Reading) -> Option<Palette> {
        let map = self.map.as_ref().filter(|_| self.samples == Samples::Index8)?;
        let first = (map.first_index == 0).then(|| Span::at(map.span.start, map.samples.bytes()));
        Some(Palette::new((map.first_index + map.colours.len()).min(256), first, &|index| map.colour(index)))
    }
}

impl Outlined for Tga {
    fn facts(&self, _: &Part) -> Vec<Fact> {
        let pixels = format!("{}: {}", counted(self.samples.bytes(), "byte"), self.samples.label());
        let (row, column) =
            (if self.top_first { "top" } else { "bottom" }, if self.right_first { "right" } else { "left" });
        vec![
            self.size.fact(Span::at(12, 4)),
            Fact::new("Pixels", pixels).at(Span::at(16, 1)),
            Fact::new("Encoding", if self.packed { "run-length" } else { "raw" }).at(Span::at(2, 1)),
            Fact::new("First pixel", format!("{row} {column}")).at(Span::at(17, 1)),
        ]
    }
}
