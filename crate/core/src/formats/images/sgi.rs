//! SGI images: a big-endian 512-byte header, then whole planes, each bottom row first.

use super::{Raster, Reading, Size, Style, stored};
use crate::{
    asset::{Fact, Kind, outline::Part},
    base::{Code, Span, words::counted},
    formats::{Content, Format, Outlined},
    image::{
        CLEAR, Rgba, convert,
        runs::{Packed, Packet},
        vectorised,
    },
    prelude::*,
    read::{Detail, Endian, Parsed, Reader},
};

pub static SGI: Format = Format {
    name: "SGI",
    kind: Kind::Image,
    extensions: &["sgi", "rgb", "rgba", "bw", "int", "inta"],
    recognise: |head, _| matches!(head, [0x01, 0xDA, 0 | 1, 1 | 2, ..]),
    read: Some(read),
};

const HEADER_BYTES: usize = 512;
/// What the last packet of a row may write beyond it.
const ROW_SLACK: usize = 2 * 127 + 32;

struct Sgi {
    size: Size,
    packed: bool,
    /// Bytes in a sample.
    unit: usize,
    /// The channels drawn; a file may store more.
    channels: usize,
    /// The sample that is shown as full brightness, if that is less than the type's range.
    white: Option<u32>,
}

fn read(mut r: Reader) -> Parsed<Content> {
    r.endian = Endian::Big;
    let header = r.group("header", HEADER_BYTES);
    r.signature("an SGI image", &[0x01, 0xDA])?;
    let storage: u8 = r.choice("storage", &["raw", "run-length"])?;
    let unit = usize::from(r.read::<u8>("bytes per sample")?);
    if storage > 1 || !matches!(unit, 1 | 2) {
        return Err(
            r.malformed(2, format!("No SGI variant has storage {storage} and {unit} bytes a sample."))
        );
    }
    let dimension: u16 = r.read("dimension")?;
    let [width, height] = [r.read::<u16>("width")?, r.read("height")?].map(i64::from);
    let stored_channels = usize::from(r.read::<u16>("channels")?);
    if stored_channels == 0 && dimension > 2 {
        return Err(r.malformed(2, "The image has no channels.".to_owned()));
    }
    r.read::<u32>("least sample")?;
    let greatest: u32 = r.read("greatest sample")?;
    r.bytes("unused", 4)?;
    r.text("image name", 80)?;
    if r.choice::<u32>("map mode", &["normal", "dithered", "screen", "colour map"])? != 0 {
        let message = "This map mode is not described, so the samples are shown as they are.";
        r.log.report(Code::NotDescribed, r.behind(4), message.to_owned());
    }
    r.bytes("unused", 404)?;
    drop(header);

    // Packed rows can be shared, so each needs no more than its entry in the table.
    let most = r.rest().len().saturating_mul(if storage == 1 { width as usize / 8 + 1 } else { 1 });
    let size = Size::checked(&r, Span::at(6, 4), [width, if dimension == 1 { 1 } else { height }], most)?;
    let mut sgi =
        Sgi { size, packed: storage == 1, unit, channels: stored_channels.clamp(1, 4), white: None };
    let is_narrow = greatest > 0 && greatest < (1 << (8 * unit)) - 1 && (greatest + 1).is_power_of_two();
    if is_narrow && sgi.fits_within(r.file, greatest) {
        sgi.white = Some(greatest);
        let message = format!("The samples reach only {greatest}, so they are stretched to full brightness.");
        r.log.report(Code::Adjusted, Span::at(16, 4), message);
    }
    if r.log.detail >= Detail::Checked {
        let _ = sgi.check(r, stored_channels.max(1));
    }
    Ok(Content::Raster(Box::new(sgi)))
}

/// One row's packets. A control is as wide as a sample: bit 7 copies, and a count of 0 ends the row.
#[derive(Clone, Copy)]
struct Packets<'a> {
    file: &'a [u8],
    at: usize,
    unit: usize,
}

impl Iterator for Packets<'_> {
    type Item = Packet;

    #[inline(always)]
    fn next(&mut self) -> Option<Packet> {
        let control = *self.file.get(self.at + self.unit - 1)?;
        let packet = Packet {
            at: self.at + self.unit,
            bytes: usize::from(control & 127) * self.unit,
            repeats: control < 128,
        };
        self.at = packet.end(self.unit);
        (packet.bytes > 0 && self.at <= self.file.len()).then_some(packet)
    }
}

impl<'a> Packed<'a> for Packets<'a> {
    #[inline(always)]
    fn values(&self) -> (&'a [u8], usize) {
        (self.file, self.unit)
    }
}

impl Sgi {
    fn row_bytes(&self) -> usize {
        self.size.width * self.unit
    }

    /// Where a stored row starts. Rows are numbered through all the planes.
    fn row_start(&self, file: &[u8], row: usize) -> usize {
        if !self.packed {
            return HEADER_BYTES + row * self.row_bytes();
        }
        let entry = file.get(HEADER_BYTES + row * 4..).and_then(<[u8]>::first_chunk);
        entry.map_or(file.len(), |entry| (u32::from_be_bytes(*entry) as usize).min(file.len()))
    }

    fn packets<'a>(&self, file: &'a [u8], row: usize) -> Packets<'a> {
        Packets { file, at: self.row_start(file, row), unit: self.unit }
    }

    /// As much of a row's samples as the file has, unpacked into `scratch` if need be.
    fn row<'a>(&self, file: &'a [u8], row: usize, scratch: &'a mut [u8]) -> &'a [u8] {
        let wanted = self.row_bytes();
        if !self.packed {
            return Span::at(self.row_start(file, row), wanted).of(file);
        }
        let packets = self.packets(file, row);
        // Stating the usual width lets the compiler shorten the chain from one packet to the next.
        let filled = vectorised!(simd => match self.unit {
            1 => Packets { unit: 1, ..packets }.unpack(simd, scratch, 0, wanted),
            _ => Packets { unit: 2, ..packets }.unpack(simd, scratch, 0, wanted),
        });
        &scratch[..filled.min(wanted)]
    }

    fn samples<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = u32> + use<'a> {
        row.chunks_exact(self.unit)
            .map(|sample| sample.iter().fold(0, |value, &byte| value << 8 | u32::from(byte)))
    }

    fn fits_within(&self, file: &[u8], greatest: u32) -> bool {
        let mut scratch = vec![0; self.row_bytes() + ROW_SLACK];
        (0..self.size.height * self.channels)
            .all(|row| self.samples(self.row(file, row, &mut scratch)).all(|sample| sample <= greatest))
    }

    /// A row with one byte a sample, written to `narrow` unless it is that already.
    fn narrowed<'a>(&self, row: &'a [u8], narrow: &'a mut [u8]) -> &'a [u8] {
        match self.white {
            None if self.unit == 1 => return row,
            None => narrow.iter_mut().zip(row.as_chunks::<2>().0).for_each(|(out, [high, _])| *out = *high),
            Some(white) => {
                let stretch = |sample: u32| ((sample * 255 + white / 2) / white) as u8;
                narrow.iter_mut().zip(self.samples(row)).for_each(|(out, sample)| *out = stretch(sample));
            }
        }
        &narrow[..row.len() / self.unit]
    }

    fn check(&self, mut r: Reader, stored_channels: usize) -> Parsed<()> {
        let rows = self.size.height * stored_channels;
        if !self.packed {
            let planes = r.take("pixels", rows.saturating_mul(self.row_bytes()))?.rest_span();
            r.log.field("pixels", planes, || counted(stored_channels, "plane"));
            return Ok(());
        }
        for name in ["row offsets", "row lengths"] {
            let table = r.take(name, rows.saturating_mul(4))?.rest_span();
            r.log.field(name, table, || counted(rows, "row"));
        }
        r.log.field("pixels", r.rest_span(), || counted(stored_channels, "plane"));
        let mut checked = None;
        for row in 0..self.size.height * self.channels {
            let (mut packets, mut filled) = (self.packets(r.file, row), 0);
            let start = packets.at;
            if checked.replace(start) == Some(start) {
                continue;
            }
            while filled < self.row_bytes() {
                let Some(packet) = packets.next() else {
                    let is_cut = packets.at >= r.file.len();
                    let (code, cause) =
                        if is_cut { (Code::Truncated, "The file") } else { (Code::Malformed, "The data") };
                    let (y, plane) = (row % self.size.height, row / self.size.height);
                    let message =
                        format!("{cause} ends inside row {y} of plane {plane}, counting from the bottom.");
                    return Err(r.log.report(code, Span::from(start..packets.at.min(r.file.len())), message));
                };
                filled += packet.bytes;
            }
        }
        Ok(())
    }

    fn channel_names(&self) -> &'static [&'static str] {
        if self.channels < 3 {
            &["Grey", "Alpha"][..self.channels]
        } else {
            &["Red", "Green", "Blue", "Alpha"][..self.channels]
        }
    }

    fn stored_row(&self, channel: usize, y: usize) -> usize {
        channel * self.size.height + self.size.height - 1 - y
    }
}

impl Raster for Sgi {
    fn size(&self) -> Size {
        self.size
    }

    fn draw(&self, file: &[u8], _: &Style, out: &mut [Rgba]) -> bool {
        let (width, room) = (self.size.width, self.row_bytes() + ROW_SLACK);
        let (mut scratch, mut complete) = (vec![0; (room + width) * self.channels], true);
        for (y, out) in out.chunks_exact_mut(width).enumerate() {
            let mut planes: [&[u8]; 4] = [&[]; 4];
            for (channel, scratch) in scratch.chunks_exact_mut(room + width).enumerate() {
                let (wide, narrow) = scratch.split_at_mut(room);
                planes[channel] = self.narrowed(self.row(file, self.stored_row(channel, y), wide), narrow);
            }
            if planes[..self.channels].iter().any(|plane| plane.len() < width) {
                complete = false;
                draw_partly(&planes[..self.channels], out);
                continue;
            }
            let colour = if self.channels < 3 { [planes[0]; 3] } else { [planes[0], planes[1], planes[2]] };
            convert::planar(colour, self.channels.is_multiple_of(2).then(|| planes[self.channels - 1]), out);
        }
        complete
    }

    fn trace(&self, file: &[u8], _: Reading, x: usize, y: usize) -> Option<Vec<Fact>> {
        let mut steps = Vec::new();
        for (channel, name) in self.channel_names().iter().enumerate() {
            let (row, position) = (self.stored_row(channel, y), x * self.unit);
            let (at, in_run) = match self.packed {
                true => Packet::locate(self.packets(file, row), position)?,
                false => (self.row_start(file, row) + position, false),
            };
            steps.extend(stored(name, file, Span::at(at, self.unit), in_run)?);
        }
        steps.extend(
            self.white.map(|white| Fact::new("Stretched", format!("{white} is white")).at(Span::at(16, 4))),
        );
        Some(steps)
    }
}

/// A cut file loses its last planes first. The earlier ones still show the picture.
fn draw_partly(planes: &[&[u8]], out: &mut [Rgba]) {
    for (x, pixel) in out.iter_mut().enumerate() {
        let sample = |channel: usize| planes.get(channel).and_then(|plane| plane.get(x)).copied();
        *pixel = match (sample(0), planes.len()) {
            (None, _) => CLEAR,
            (Some(grey), 1 | 2) => [grey, grey, grey, sample(1).unwrap_or(255)],
            (Some(red), _) => [red, sample(1).unwrap_or(0), sample(2).unwrap_or(0), sample(3).unwrap_or(255)],
        };
    }
}

impl Outlined for Sgi {
    fn facts(&self, _: &Part) -> Vec<Fact> {
        vec![
            self.size.fact(Span::at(6, 4)),
            Fact::new("Channels", self.channel_names().join(", ")).at(Span::at(10, 2)),
            Fact::new("Samples", counted(self.unit * 8, "bit")).at(Span::at(3, 1)),
            Fact::new("Encoding", if self.packed { "run-length" } else { "raw" }).at(Span::at(2, 1)),
        ]
    }
}
