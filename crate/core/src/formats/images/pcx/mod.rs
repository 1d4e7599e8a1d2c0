//! ZSoft PCX, which the pods call PCC: a 128-byte header, rows of planes, and perhaps a palette.

mod colours;
mod header;
mod runs;

use core::cell::OnceCell;

use self::{header::Header, runs::Runs};
use crate::{
    asset::{
        Asset, Content, Fact, Format, Part, Support,
        raster::{Palette, Raster, Reading, Size, Style, Trace, encoding_fact},
    },
    base::{Span, words::counted},
    image::{
        BitPlanes, CLEAR, Canvas, Rgba, convert,
        runs::{Index, Location, Stream, plain_rows},
    },
    prelude::*,
    read::{Detail, Parsed, Reader},
};

pub static PCX: Format = Format {
    name: "PCX",
    extensions: &["pcc", "pcx"],
    recognise: |head, _| matches!(head, [0x0A, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8 | 24, ..]),
    support: Support::Decoded(read),
    // No chain names a HUD bitmap.
    meant_for: &[],
    ..Format::IMAGE
};

struct Pcx {
    header: Header,
    /// Kept from the first pass over the pixels.
    extent: OnceCell<Extent>,
    index: Index,
}

/// How far the pixels go, and what follows them.
#[derive(Clone, Copy)]
struct Extent {
    whole_rows: usize,
    end: usize,
    /// The entries that are there of a 256-colour palette.
    palette: Option<Span>,
}

fn read(mut r: Reader) -> Parsed<Content> {
    let pcx = Pcx { header: Header::read(&mut r)?, extent: OnceCell::new(), index: Index::default() };
    if r.log.detail >= Detail::Checked {
        pcx.check(r);
    }
    Ok(Box::new(pcx))
}

impl Pcx {
    fn rows(&self, file: &[u8], visit: &mut dyn FnMut(usize, &[u8])) -> Extent {
        let row_bytes = self.header.row_bytes();
        let height = self.header.size.height;
        let mut whole_rows = 0;
        let mut counting = |y: usize, row: &[u8]| {
            whole_rows += usize::from(row.len() == row_bytes);
            visit(y, row);
        };
        let reached = if self.header.is_packed {
            let mut runs = Runs { file, at: header::BYTES };
            runs.rows(row_bytes, height, &mut counting);
            runs.at
        } else {
            plain_rows(&file[header::BYTES..], row_bytes, height, &mut counting);
            row_bytes.saturating_mul(height).saturating_add(header::BYTES)
        };
        let end = if whole_rows < height { file.len() } else { reached };
        Extent { whole_rows, end, palette: self.trailing_palette(file, end) }
    }

    fn extent(&self, file: &[u8]) -> Extent {
        *self.extent.get_or_init(|| self.rows(file, &mut |_, _| ()))
    }

    fn check(&self, r: Reader) {
        let extent = self.extent(r.file);
        r.log.field("pixels", Span::from(header::BYTES..extent.end), || counted(extent.whole_rows, "row"));
        if extent.whole_rows == self.header.size.height {
            return self.check_palette(r, extent);
        }
        let mut message = self.header.size.cut_after(extent.whole_rows);
        if self.header.index_bits() == Some(8) {
            message += " The palette is lost, so the indices are shown as greys.";
        }
        r.cut(message);
    }

    fn paint_with(&self, file: &[u8], palette: Option<Palette>, canvas: &mut Canvas) -> Extent {
        self.rows(file, &mut |y, row| {
            let Some(out) = canvas.row(y) else { return };
            let (known, lost) = out.split_at_mut(self.pixels_in(row));
            self.convert(row, palette.as_ref(), known);
            lost.fill(CLEAR);
        })
    }

    /// A pixel is known only once its last plane is.
    fn pixels_in(&self, row: &[u8]) -> usize {
        let Header { bits, planes, stride, size, .. } = self.header;
        if row.len() == stride * planes {
            return size.width;
        }
        let last_plane = row.len().saturating_sub(stride * (planes - 1));
        (last_plane * 8 / bits).min(size.width)
    }

    fn convert(&self, row: &[u8], palette: Option<&Palette>, out: &mut [Rgba]) {
        let Header { bits, planes, stride, .. } = self.header;
        let plane = |plane: usize| Span::at(plane * stride, stride).of(row);
        match palette {
            Some(palette) if bits == 8 => convert::indexed(row, &palette.colours, out),
            Some(palette) if bits == 1 => {
                BitPlanes { count: planes, stride }.paint(row, &palette.colours, out);
            }
            Some(palette) if planes == 1 => convert::small_indices(row, bits, &palette.colours, out),
            Some(palette) => {
                for (x, pixel) in out.iter_mut().enumerate() {
                    let index = self.header.index(x, |plane| row[plane * stride + x * bits / 8]);
                    *pixel = palette.colours[usize::from(index)];
                }
            }
            None if bits == 24 => convert::packed(row, 3, convert::BGR, out),
            None => convert::planar([0, 1, 2].map(plane), (planes == 4).then(|| plane(3)), out),
        }
    }

    /// Where the file stores byte `column` of the unpacked row `y`.
    fn locate(&self, file: &[u8], y: usize, column: usize) -> Option<Location> {
        let position = y as u64 * self.header.row_bytes() as u64 + column as u64;
        if self.header.is_packed {
            self.index.locate(Runs { file, at: header::BYTES }, position)
        } else {
            Location::plain(header::BYTES, position)
        }
    }

    /// What each of a pixel's bytes is.
    fn byte_names(&self) -> &'static [&'static str] {
        match (self.header.bits, self.header.planes) {
            (24, _) => &["Blue", "Green", "Red"],
            (_, 1) => &["Byte"],
            (8, planes) => &["Red", "Green", "Blue", "Alpha"][..planes],
            (_, planes) => &["Plane 0", "Plane 1", "Plane 2", "Plane 3"][..planes],
        }
    }
}

impl Raster for Pcx {
    fn size(&self) -> Size {
        self.header.size
    }

    fn paint(&self, file: &[u8], style: &Style, canvas: &mut Canvas) -> bool {
        if let Some(applied) = &style.palette {
            let extent = self.paint_with(file, Some(Palette::clone(applied)), canvas);
            return extent.whole_rows == self.header.size.height;
        }
        // Which bytes are the palette depends on where the pixels end. Assuming the usual
        // answer saves a pass over the stream, and the rare file is painted twice.
        let assumed = self.trailing_palette(file, header::BYTES);
        let extent = self.paint_with(file, self.colours(file, style.reading, assumed), canvas);
        if extent.palette != assumed {
            self.paint_with(file, self.colours(file, style.reading, extent.palette), canvas);
        }
        self.extent.get_or_init(|| extent).whole_rows == self.header.size.height
    }

    fn trace(&self, file: &[u8], style: &Style, x: usize, y: usize) -> Option<Trace> {
        let first_column = x * self.header.bits / 8;
        let spacing = if self.header.planes == 1 { 1 } else { self.header.stride };
        let mut trace = Trace::default();
        let mut bytes = [u8::MAX; 4];
        for (nth, name) in self.byte_names().iter().enumerate() {
            let location = self.locate(file, y, first_column + nth * spacing)?;
            bytes[nth] = trace.read(name, file, location, 1)?[0];
        }
        match self.palette_in(file, style) {
            Some(palette) => trace.push_all(palette.trace(self.header.index(x, |plane| bytes[plane]))),
            None if self.header.bits == 24 => trace.spell([bytes[2], bytes[1], bytes[0], u8::MAX]),
            None => trace.spell(bytes),
        }
        Some(trace)
    }

    fn offers(&self, reading: Reading) -> bool {
        match reading {
            Reading::Usual => true,
            Reading::EgaPalette => matches!(self.header.index_bits(), Some(2..=4)),
            _ => false,
        }
    }

    fn palette(&self, file: &[u8], reading: Reading) -> Option<Palette> {
        let trailing = if self.header.index_bits()? == 8 { self.extent(file).palette } else { None };
        self.colours(file, reading, trailing)
    }

    fn is_indexed(&self) -> bool {
        self.header.index_bits().is_some()
    }

    fn palette_len(&self) -> usize {
        match self.header.index_bits() {
            None => 0,
            Some(8) => match self.extent.get() {
                Some(Extent { palette: Some(entries), .. }) => entries.len() / 3,
                _ => 0,
            },
            Some(bits) => 1 << bits,
        }
    }
}

impl Asset for Pcx {
    fn raster(&self) -> Option<&dyn Raster> {
        Some(self)
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        let header = &self.header;
        let layout = format!("{} × {}", counted(header.bits, "bit"), counted(header.planes, "plane"));
        let mut facts = vec![
            header.size.fact(header::WINDOW),
            Fact::new("Pixels", layout).at(Span::at(3, 1)),
            encoding_fact(header.is_packed, 2),
            Fact::number("Version", header.version).at(header::VERSION),
        ];
        facts.extend(self.standard_palette_fact());
        facts
    }
}
