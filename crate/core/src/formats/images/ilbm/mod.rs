//! IFF ILBM, the Amiga's pictures, and PBM, Deluxe Paint's for the PC: a header, a palette and a body of lines.

mod colours;
mod header;
mod lines;
mod packets;
mod trace;

use self::{
    colours::{Colours, Mode},
    header::{Header, Layout},
    lines::LineReader,
    packets::Packets,
};
use crate::{
    asset::{
        Asset, Content, Fact, Format, Part, Support,
        raster::{
            Palette, Raster, Reading, Size, Style, Trace, encoding_fact, palette::report_missing_entry,
        },
    },
    base::{
        Code, Span,
        words::{counted, grouped, short_text},
    },
    image::{
        Canvas,
        runs::{Index, Stream, clipped, plain_rows},
    },
    prelude::*,
    read::{Detail, Parsed, Reader, iff},
};

pub static ILBM: Format = Format {
    name: "ILBM",
    extensions: &["iff", "lbm", "ilbm"],
    recognise: |head, _| recognise(head),
    support: Support::Decoded(read),
    ..Format::IMAGE
};

/// A sound form whose pixels are not described is left to be known as a foreign one.
fn recognise(head: &[u8]) -> bool {
    if !head.starts_with(b"FORM") || !matches!(head.get(8..12), Some(b"ILBM" | b"PBM ")) {
        return false;
    }
    let Some(chunk) = head.windows(4).position(|id| id == b"BMHD") else { return true };
    let field = |offset: usize| head.get(chunk + 8 + offset).copied();
    match (field(header::PLANES), field(header::COMPRESSION)) {
        (Some(planes), Some(compression)) => header::is_described(planes, compression),
        _ => true,
    }
}

struct Ilbm {
    header: Header,
    mode: Mode,
    /// Absent for true colour.
    colours: Option<Colours>,
    body: Span,
    index: Index,
}

/// The chunks that make the picture, which may come in any order.
#[derive(Default)]
struct Chunks {
    header: Option<Parsed<Header>>,
    map: Span,
    display_flags: u32,
    body: Option<Span>,
}

impl Chunks {
    fn read(&mut self, layout: Layout, id: &iff::Id, r: &mut Reader) -> Parsed<()> {
        match id {
            b"BMHD" => self.header = Some(Header::read(r, layout)),
            b"CMAP" => {
                let count = r.rest().len() / 3;
                self.map = r.split(3 * count).rest_span();
                r.log.field("palette", self.map, || counted(count, "colour") + ": red, green, blue");
            }
            b"CAMG" => self.display_flags = r.read("display mode")?,
            b"BODY" => {
                let body = r.split(usize::MAX).rest_span();
                r.log.field("pixels", body, || counted(body.len(), "byte"));
                self.body = Some(body);
            }
            b"ANNO" | b"AUTH" | b"NAME" | b"(c) " => drop(r.text("text", r.rest().len())?),
            _ => {}
        }
        Ok(())
    }
}

fn read(r: Reader) -> Parsed<Content> {
    let form = iff::Form::open(r, "an IFF picture")?;
    let layout = match &form.id.value {
        b"ILBM" => Layout::Planar,
        b"PBM " => Layout::Chunky,
        other => {
            let message = format!("This is an IFF file of type \"{}\", not a picture.", short_text(other));
            return Err(r.log.report(Code::Unrecognised, form.id.span, message));
        }
    };
    let mut chunks = Chunks::default();
    form.each("picture", &mut |id, r| chunks.read(layout, id, r));

    let lacks = |chunk: &str| r.cut(format!("The IFF form ends without a {chunk} chunk."));
    let header = chunks.header.ok_or_else(|| lacks("BMHD"))??;
    let body = chunks.body.ok_or_else(|| lacks("BODY"))?;
    let mode = Mode::of(&header, chunks.display_flags);
    let colours = Colours::new(r.file, &header, mode, chunks.map);
    let ilbm = Ilbm { header, mode, colours, body, index: Index::default() };
    if r.log.detail >= Detail::Checked {
        ilbm.check_length(&r);
        ilbm.check_indices(&r);
    }
    Ok(Box::new(ilbm))
}

impl Ilbm {
    fn colours_in(&self, style: &Style) -> Option<Colours> {
        let mut colours = self.colours.clone()?;
        if let Some(applied) = &style.palette {
            colours.palette = Palette::clone(applied);
            colours.is_widened = false;
        }
        Some(colours)
    }

    fn packets<'a>(&self, file: &'a [u8]) -> Packets<'a> {
        Packets { file: &file[..self.body.end], at: self.body.start }
    }

    fn lines(&self, file: &[u8], visit: &mut dyn FnMut(usize, &[u8])) {
        let header = &self.header;
        if header.is_packed {
            self.packets(file).rows(header.line_bytes(), header.size.height, visit);
        } else {
            plain_rows(self.body.of(file), header.line_bytes(), header.size.height, visit);
        }
    }

    fn check_length(&self, r: &Reader) {
        let header = &self.header;
        let needed = header.line_bytes() * header.size.height;
        let bytes = if header.is_packed {
            clipped(self.packets(r.file), needed).map(|packet| packet.bytes).sum()
        } else {
            self.body.len()
        };
        if bytes >= needed {
            return;
        }
        let lines = bytes / header.line_bytes();
        if self.body.end == r.file.len() {
            header.size.report_cut(r, lines);
        } else {
            let message =
                format!("The BODY ends after {} of {}.", grouped(lines), counted(header.size.height, "row"));
            r.log.report(Code::Malformed, Span::at(self.body.end, 0), message);
        }
    }

    /// Reports the first pixel that asks for an entry past the palette.
    fn check_indices(&self, r: &Reader) {
        let Some(colours) = self.colours.as_ref().filter(|colours| colours.lacks_entries()) else { return };
        let mut reader = LineReader::new(&self.header);
        let mut is_reported = false;
        self.lines(r.file, &mut |y, line| {
            if !is_reported
                && let Some((x, entry)) = colours.first_missing_entry(reader.values(line))
                && let Some(pixel) = self.locate(r.file, 0, x, y)
            {
                report_missing_entry(r.log, Span::at(pixel.offset, 1), entry, &colours.palette.indices);
                is_reported = true;
            }
        });
    }
}

impl Raster for Ilbm {
    fn size(&self) -> Size {
        self.header.size
    }

    fn paint(&self, file: &[u8], style: &Style, canvas: &mut Canvas) -> bool {
        let converter = self.colours_in(style).as_ref().map(Colours::converter);
        let mut reader = LineReader::new(&self.header);
        let line_bytes = self.header.line_bytes();
        let mut is_complete = true;
        self.lines(file, &mut |y, line| {
            is_complete &= line.len() == line_bytes;
            if let Some(out) = canvas.row(y) {
                reader.paint(line, converter.as_ref(), out);
            }
        });
        is_complete
    }

    fn trace(&self, file: &[u8], style: &Style, x: usize, y: usize) -> Option<Trace> {
        self.steps(file, self.colours_in(style).as_ref(), x, y)
    }

    fn palette(&self, _: &[u8], _: Reading) -> Option<Palette> {
        Some(self.colours.as_ref()?.palette.clone())
    }

    fn palette_len(&self) -> usize {
        self.colours.as_ref().map_or(0, |colours| colours.palette.len())
    }
}

impl Asset for Ilbm {
    fn raster(&self) -> Option<&dyn Raster> {
        Some(self)
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        let header = &self.header;
        let pixels = match header.layout {
            Layout::Planar => counted(header.planes, "plane"),
            Layout::Chunky => "1 byte (PBM)".to_owned(),
        };
        vec![
            header.size.fact(header.field(0, 4)),
            Fact::new("Pixels", pixels).at(header.field(header::PLANES, 1)),
            Fact::new("Colours", self.mode.to_string()),
            Fact::new("Masking", header.masking.to_string()).at(header.field(header::MASKING, 1)),
            encoding_fact(header.is_packed, header.field(header::COMPRESSION, 1).start),
        ]
    }
}
