//! ZSoft PCX, which the pods call PCC: a 128-byte header, rows of planes, and perhaps a palette.

mod palette;
mod runs;

use self::runs::Runs;
use super::{Palette, Raster, Reading, Size, Style, stored};
use crate::{
    asset::{Fact, Kind, outline::Part},
    base::{Span, words::counted},
    formats::{Content, Format, Outlined},
    image::{
        CLEAR, Rgba, convert,
        runs::{Packet, Stream, plain_rows},
    },
    prelude::*,
    read::{Detail, Parsed, Reader},
};

pub static PCX: Format = Format {
    name: "PCX",
    kind: Kind::Image,
    extensions: &["pcc", "pcx"],
    recognise: |head, _| matches!(head, [0x0A, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8 | 24, ..]),
    read: Some(read),
};

const HEADER_BYTES: usize = 128;

struct Pcx {
    version: u8,
    packed: bool,
    bits: usize,
    planes: usize,
    /// Bytes in one row of one plane, with padding.
    stride: usize,
    size: Size,
}

/// How far the pixels went.
#[derive(Clone, Copy)]
struct Extent {
    whole_rows: usize,
    end: usize,
}

fn read(mut r: Reader) -> Parsed<Content> {
    let pcx = read_header(&mut r)?;
    if r.log.detail >= Detail::Checked {
        pcx.check(r);
    }
    Ok(Content::Raster(Box::new(pcx)))
}

fn read_header(r: &mut Reader) -> Parsed<Pcx> {
    let _header = r.group("header", HEADER_BYTES);
    r.signature("a PCX file", &[0x0A])?;
    let version = r.read("version")?;
    let encoding: u8 = r.choice("encoding", &["raw", "run-length"])?;
    if encoding > 1 {
        return Err(r.malformed(1, format!("The encoding is {encoding}; PCX has only 0 and 1.")));
    }
    let bits = usize::from(r.read::<u8>("bits per plane")?);
    let mut window = [0; 4];
    for (edge, name) in window.iter_mut().zip(["left", "top", "right", "bottom"]) {
        *edge = i64::from(r.read::<u16>(name)?);
    }
    r.read::<u16>("horizontal resolution")?;
    r.read::<u16>("vertical resolution")?;
    r.bytes("16-colour palette", 48)?;
    r.read::<u8>("reserved")?;
    let planes = usize::from(r.read::<u8>("planes")?);
    if !matches!((bits, planes), (1, 1..=4) | (2, 1 | 2) | (4 | 24, 1) | (8, 1 | 3 | 4)) {
        let layout = format!("{} in each of {}", counted(bits, "bit"), counted(planes, "plane"));
        return Err(r.malformed(1, format!("No PCX variant has {layout}.")));
    }
    let stride = usize::from(r.read::<u16>("bytes per line")?);
    let most = r.rest().len().saturating_mul(32 * 8);
    let size =
        Size::checked(r, Span::at(4, 8), [window[2] - window[0] + 1, window[3] - window[1] + 1], most)?;
    if stride * 8 < size.width * bits {
        return Err(r.malformed(
            2,
            format!("Lines of {} cannot hold {} pixels.", counted(stride, "byte"), size.width),
        ));
    }
    r.read::<u16>("palette info")?;
    r.bytes("screen size and filler", 58)?;
    Ok(Pcx { version, packed: encoding == 1, bits, planes, stride, size })
}

impl Pcx {
    fn row_bytes(&self) -> usize {
        self.stride * self.planes
    }

    /// Bits in a palette index, or nothing for true colour.
    fn index_bits(&self) -> Option<usize> {
        Some(self.bits * self.planes).filter(|&bits| bits <= 8)
    }

    fn rows(&self, file: &[u8], visit: &mut dyn FnMut(usize, &[u8])) -> Extent {
        let (row_bytes, height) = (self.row_bytes(), self.size.height);
        let mut whole_rows = 0;
        let mut counting = |y: usize, row: &[u8]| {
            whole_rows += usize::from(row.len() == row_bytes);
            visit(y, row);
        };
        let end = if self.packed {
            let mut runs = Runs { file, at: HEADER_BYTES };
            runs.rows(row_bytes, height, &mut counting);
            runs.at
        } else {
            plain_rows(&file[HEADER_BYTES..], row_bytes, height, &mut counting);
            row_bytes.saturating_mul(height).saturating_add(HEADER_BYTES)
        };
        Extent { whole_rows, end: if whole_rows < height { file.len() } else { end } }
    }

    fn extent(&self, file: &[u8]) -> Extent {
        self.rows(file, &mut |_, _| ())
    }

    fn check(&self, r: Reader) {
        let extent = self.extent(r.file);
        r.log.field("pixels", Span::from(HEADER_BYTES..extent.end), || counted(extent.whole_rows, "row"));
        if extent.whole_rows < self.size.height {
            self.size.report_cut(&r, extent.whole_rows);
        } else {
            self.check_palette(r, extent.end);
        }
    }

    /// The palette index of pixel `x` below 8 bits: leftmost in the high bits, and plane 0 lowest.
    fn narrow_index(&self, x: usize, byte_of_plane: impl Fn(usize) -> u8) -> u8 {
        let shift = 8 - self.bits - x * self.bits % 8;
        let mask = 0xFF >> (8 - self.bits);
        (0..self.planes)
            .fold(0, |index, plane| index | (byte_of_plane(plane) >> shift & mask) << (plane * self.bits))
    }

    fn paint(&self, file: &[u8], palette: Option<&Palette>, out: &mut [Rgba]) -> Extent {
        let (width, stride) = (self.size.width, self.stride);
        self.rows(file, &mut |y, row| {
            let mut out = &mut out[y * width..][..width];
            if row.len() < self.row_bytes() {
                // A pixel is known only once its last plane is.
                let known = (row.len().saturating_sub(self.row_bytes() - stride) * 8 / self.bits).min(width);
                out[known..].fill(CLEAR);
                out = &mut out[..known];
            }
            let plane = |plane: usize| Span::at(plane * stride, stride).of(row);
            match palette {
                Some(palette) if self.bits == 8 => convert::indexed(row, &palette.colours, out),
                Some(palette) => {
                    for (x, pixel) in out.iter_mut().enumerate() {
                        let index = self.narrow_index(x, |plane| row[plane * stride + x * self.bits / 8]);
                        *pixel = palette.colours[usize::from(index)];
                    }
                }
                None if self.bits == 24 => convert::packed(row, 3, [2, 1, 0, convert::FULL], out),
                None => convert::planar([0, 1, 2].map(plane), (self.planes == 4).then(|| plane(3)), out),
            }
        })
    }

    /// Where the file stores the byte at `position` of the unpacked rows, and whether in a run.
    fn locate(&self, file: &[u8], position: usize) -> Option<(usize, bool)> {
        match self.packed {
            true => Packet::locate(Runs { file, at: HEADER_BYTES }, position),
            false => Some((position.checked_add(HEADER_BYTES)?, false)),
        }
    }
}

impl Raster for Pcx {
    fn size(&self) -> Size {
        self.size
    }

    fn draw(&self, file: &[u8], style: &Style, out: &mut [Rgba]) -> bool {
        // Which bytes are the palette depends on where the pixels end. Assuming the usual
        // answer saves a pass over the stream, and the rare file is painted twice.
        let assumed = self.colours(file, style.reading, HEADER_BYTES);
        let extent = self.paint(file, assumed.as_ref(), out);
        if self.bits == 8 && palette::locate(file, extent.end) != palette::locate(file, HEADER_BYTES) {
            self.paint(file, self.colours(file, style.reading, extent.end).as_ref(), out);
        }
        extent.whole_rows == self.size.height
    }

    fn trace(&self, file: &[u8], reading: Reading, x: usize, y: usize) -> Option<Vec<Fact>> {
        let start = y.checked_mul(self.row_bytes())?.checked_add(x * self.bits / 8)?;
        let (names, step): (&[&str], _) = match (self.bits, self.planes) {
            (24, _) => (&["Blue", "Green", "Red"], 1),
            (_, 1) => (&["Byte"], 0),
            (8, planes) => (&["Red", "Green", "Blue", "Alpha"][..planes], self.stride),
            (_, planes) => (&["Plane 0", "Plane 1", "Plane 2", "Plane 3"][..planes], self.stride),
        };
        let (mut steps, mut bytes) = (Vec::new(), [0; 4]);
        for (nth, name) in names.iter().enumerate() {
            let (at, in_run) = self.locate(file, start.checked_add(nth * step)?)?;
            steps.extend(stored(name, file, Span::at(at, 1), in_run)?);
            bytes[nth] = file[at];
        }
        if let Some(palette) = self.palette(file, reading) {
            steps.extend(palette.trace(self.narrow_index(x, |plane| bytes[plane])));
        }
        Some(steps)
    }

    fn offers(&self, reading: Reading) -> bool {
        reading == Reading::Usual
            || (reading == Reading::EgaPalette && matches!(self.index_bits(), Some(2..=4)))
    }

    fn palette(&self, file: &[u8], reading: Reading) -> Option<Palette> {
        self.index_bits()?;
        self.colours(file, reading, self.extent(file).end)
    }
}

impl Outlined for Pcx {
    fn facts(&self, _: &Part) -> Vec<Fact> {
        vec![
            self.size.fact(Span::at(4, 8)),
            Fact::new("Pixels", format!("{} × {}", counted(self.bits, "bit"), counted(self.planes, "plane")))
                .at(Span::at(3, 1)),
            Fact::new("Encoding", if self.packed { "run-length" } else { "raw" }).at(Span::at(2, 1)),
            Fact::new("Version", self.version.to_string()).at(Span::at(1, 1)),
        ]
    }
}
