//! Truevision TGA: an 18-byte header, an ID, a colour map, pixels, and perhaps a footer.

mod alpha;
mod check;
mod footer;
mod header;
mod map;
mod packets;
mod samples;
mod treatment;

use core::cell::OnceCell;

use self::{
    footer::AttributeType,
    header::Header,
    map::{ColourMap, index_in},
    packets::Packets,
    samples::Samples,
    treatment::Treatment,
};
use crate::{
    asset::{
        Asset, Content, Fact, Format, Part, Support,
        raster::{Palette, Raster, Reading, Size, Style, Trace, encoding_fact},
    },
    base::{Spanned, words::counted},
    image::{
        CLEAR, Canvas, Rgba, convert,
        runs::{Index, Location, Stream, plain_rows},
    },
    prelude::*,
    read::{Detail, Parsed, Reader},
};

pub static TGA: Format = Format {
    name: "TGA",
    extensions: &["tga"],
    recognise: |head, _| header::is_plausible(head),
    support: Support::Decoded(read),
    ..Format::MAP
};

struct Tga {
    header: Header,
    /// Absent where the file does not state it, or stores no alpha for it to describe.
    attribute_type: Option<Spanned<AttributeType>>,
    is_invisible: OnceCell<bool>,
    index: Index,
}

fn read(mut r: Reader) -> Parsed<Content> {
    let header = Header::read(&mut r)?;
    let attribute_type = footer::attribute_type(&r).filter(|_| header.has_alpha());
    let tga = Tga { header, attribute_type, is_invisible: OnceCell::new(), index: Index::default() };
    if r.log.detail >= Detail::Checked {
        tga.check(r);
    }
    Ok(Box::new(tga))
}

impl Tga {
    fn packets<'a>(&self, file: &'a [u8]) -> Packets<'a> {
        Packets { file, at: self.header.end, unit: self.header.samples.bytes() }
    }

    fn paint_with(&self, file: &[u8], canvas: &mut Canvas, convert: &dyn Fn(&[u8], &mut [Rgba])) -> bool {
        let header = &self.header;
        let row_bytes = header.row_bytes();
        let mut is_complete = true;
        let mut paint_row = |stored_row: usize, row: &[u8]| {
            is_complete &= row.len() == row_bytes;
            let Some(out) = canvas.row(header.flip_row(stored_row)) else { return };
            if row.len() == row_bytes {
                convert(row, out);
            } else {
                let whole_values = row.len() / header.samples.bytes();
                let (known, lost) = out.split_at_mut(whole_values * header.samples.pixels());
                convert(row, known);
                lost.fill(CLEAR);
            }
            if header.is_right_first {
                convert::mirror(out);
            }
        };
        if header.is_packed {
            self.packets(file).rows(row_bytes, header.size.height, &mut paint_row);
        } else {
            plain_rows(&file[header.end..], row_bytes, header.size.height, &mut paint_row);
        }
        is_complete
    }

    /// Where the file stores the pixel in a stored row and column.
    fn locate(&self, file: &[u8], row: usize, column: usize) -> Option<Location> {
        let samples = self.header.samples;
        let position = (row * self.header.row_bytes() + column / samples.pixels() * samples.bytes()) as u64;
        if self.header.is_packed {
            self.index.locate(self.packets(file), position)
        } else {
            Location::plain(self.header.end, position)
        }
    }
}

fn treated(map: &ColourMap, treatment: Treatment) -> ColourMap {
    let mut map = map.clone();
    treatment.apply(&mut map.colours);
    map
}

impl Raster for Tga {
    fn size(&self) -> Size {
        self.header.size
    }

    fn paint(&self, file: &[u8], style: &Style, canvas: &mut Canvas) -> bool {
        if let Some(applied) = &style.palette {
            return self.paint_with(file, canvas, &|row, out| convert::indexed(row, &applied.colours, out));
        }
        let treatment = self.treatment(file, style.reading);
        let Some(map) = &self.header.map else {
            return self.paint_with(file, canvas, &|row, out| {
                self.header.samples.convert(row, out);
                treatment.apply(out);
            });
        };
        let map = treated(map, treatment);
        if self.header.samples == Samples::Index16 {
            return self.paint_with(file, canvas, &|row, out| map.convert_wide(row, out));
        }
        let palette = map.palette();
        self.paint_with(file, canvas, &|row, out| convert::indexed(row, &palette.colours, out))
    }

    fn trace(&self, file: &[u8], style: &Style, x: usize, y: usize) -> Option<Trace> {
        let samples = self.header.samples;
        let column = self.header.flip_column(x);
        let location = self.locate(file, self.header.flip_row(y), column)?;
        let mut trace = Trace::default();
        let value = trace.read(samples.label(), file, location, samples.bytes())?;
        if let Some(applied) = &style.palette {
            trace.push_all(applied.trace(value[0]));
            return Some(trace);
        }
        match &self.header.map {
            Some(map) => {
                let index = index_in(value);
                trace.push(map.step(index));
                if map.colour(index).is_none() {
                    return Some(trace);
                }
            }
            None => samples.trace(&mut trace, value, column),
        }
        trace.push_all(self.alpha_step(file, style.reading, trace.pixel()));
        Some(trace)
    }

    fn offers(&self, reading: Reading) -> bool {
        match reading {
            Reading::Usual => true,
            Reading::StoredAlpha => self.header.has_alpha(),
            Reading::NoAlpha => self.alpha_denial().is_some(),
            _ => false,
        }
    }

    fn palette(&self, _: &[u8], _: Reading) -> Option<Palette> {
        let map = self.header.map.as_ref()?;
        (self.header.samples == Samples::Index8).then(|| map.palette())
    }

    fn palette_len(&self) -> usize {
        self.palette(&[], Reading::Usual).map_or(0, |palette| palette.len())
    }
}

impl Asset for Tga {
    fn raster(&self) -> Option<&dyn Raster> {
        Some(self)
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        let header = &self.header;
        let pixels = format!("{}: {}", counted(header.samples.bytes(), "byte"), header.samples.label());
        let row = if header.is_top_first { "top" } else { "bottom" };
        let column = if header.is_right_first { "right" } else { "left" };
        let mut facts = vec![
            header.size.fact(header::SIZE),
            Fact::new("Pixels", pixels).at(header::PIXEL_BITS),
            encoding_fact(header.is_packed, 2),
            Fact::new("First pixel", format!("{row} {column}")).at(header::DESCRIPTOR),
        ];
        if let Some(Spanned { value, span }) = self.attribute_type {
            facts.push(Fact::new("Attribute type", value.to_string()).at(span));
        }
        facts
    }
}
