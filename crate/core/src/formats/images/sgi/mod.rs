//! SGI images: a big-endian 512-byte header, then whole planes, each bottom row first.

mod check;
mod header;
mod packets;

use self::{
    header::{Header, MapMode},
    packets::{Packets, ROW_SLACK},
};
use crate::{
    asset::{
        Asset, Content, Fact, Format, Part, Support, Value,
        raster::{Origin, Palette, Raster, Reading, Size, Style, Trace, encoding_fact},
    },
    base::{Code, Span},
    image::{
        CLEAR, Canvas, Rgba, convert, grey,
        runs::{self, Location},
    },
    prelude::*,
    read::{Detail, Endian, Parsed, Reader},
};

pub static SGI: Format = Format {
    name: "SGI",
    extensions: &["sgi", "rgb", "rgba", "bw", "int", "inta"],
    recognise: |head, _| matches!(head, [0x01, 0xDA, 0 | 1, 1 | 2, ..]),
    support: Support::Decoded(read),
    ..Format::MAP
};

struct Sgi {
    header: Header,
    /// The sample that is shown as full brightness, if that is less than the type's range.
    white: Option<u32>,
}

fn read(mut r: Reader) -> Parsed<Content> {
    r.endian = Endian::Big;
    let header = Header::read(&mut r)?;
    check::check_meaning(&header, &r);
    let is_stretched =
        !header.is_dithered() && header.claims_fewer_bits() && check::keeps_to_greatest(&header, &r)?;
    let white = is_stretched.then_some(header.greatest);
    if let Some(white) = white {
        let message = format!("The samples reach only {white}, so they are stretched to full brightness.");
        r.log.report(Code::Adjusted, header::GREATEST, message);
    }
    if r.log.detail >= Detail::Checked {
        check::check_pixels(&header, r)?;
    }
    Ok(Box::new(Sgi { header, white }))
}

fn dithered_colour(byte: usize) -> Rgba {
    let widened = |level: usize, greatest: usize| ((level * 255 + greatest / 2) / greatest) as u8;
    [widened(byte & 7, 7), widened(byte >> 3 & 7, 7), widened(byte >> 6, 3), 255]
}

impl Sgi {
    fn packets<'a>(&self, file: &'a [u8], row: usize) -> Packets<'a> {
        Packets { file, at: self.header.row_start(file, row), unit: self.header.unit }
    }

    /// The bytes of scratch that [`Self::row`] needs.
    fn scratch_bytes(&self) -> usize {
        self.header.size.width + self.header.row_bytes() + ROW_SLACK
    }

    /// As much of a stored row as the file has, with one byte a sample.
    fn row<'a>(&self, file: &'a [u8], row: usize, scratch: &'a mut [u8]) -> &'a [u8] {
        let header = &self.header;
        let (narrow, unpacked) = scratch.split_at_mut(header.size.width);
        let stored = if header.is_packed {
            self.packets(file, row).expand(unpacked, header.row_bytes())
        } else {
            Span::at(header.row_start(file, row), header.row_bytes()).of(file)
        };
        match self.white {
            None if header.unit == 1 => return stored,
            None => convert::high_bytes(stored, narrow),
            Some(white) => {
                for (out, sample) in narrow.iter_mut().zip(header.samples(stored)) {
                    *out = stretched(sample, white);
                }
            }
        }
        &narrow[..stored.len() / header.unit]
    }

    /// The byte that [`Self::row`] makes of one stored sample.
    fn narrowed(&self, stored: &[u8]) -> u8 {
        match self.white.zip(self.header.samples(stored).next()) {
            Some((white, sample)) => stretched(sample, white),
            None => stored[0],
        }
    }

    /// Goes on from the narrowed samples that the file has of a pixel, to that pixel.
    fn trace_samples(&self, trace: &mut Trace, samples: &[u8]) {
        let planes = [0, 1, 2, 3].map(|channel| Span::at(channel, 1).of(samples));
        let mut pixels = [CLEAR];
        interleave_partly(&planes[..self.header.channels()], &mut pixels);
        let [pixel] = pixels;
        match self.white {
            Some(white) => {
                let step = Fact::pixel("Stretched", pixel).noting(format!("× 255/{white}"));
                trace.push(step.at(header::GREATEST));
            }
            None if self.header.unit > 1 => trace.push(Fact::pixel("High bytes", pixel)),
            None => trace.spell(pixel),
        }
    }

    fn locate(&self, file: &[u8], row: usize, x: usize) -> Option<Location> {
        let position = (x * self.header.unit) as u64;
        if self.header.is_packed {
            runs::locate(self.packets(file, row), position)
        } else {
            Location::plain(self.header.row_start(file, row), position)
        }
    }
}

fn stretched(sample: u32, white: u32) -> u8 {
    ((sample * 255 + white / 2) / white) as u8
}

fn interleave(planes: &[&[u8]], out: &mut [Rgba]) {
    match *planes {
        [red, green, blue, ..] => convert::planar([red, green, blue], planes.get(3).copied(), out),
        _ => convert::planar([planes[0]; 3], planes.get(1).copied(), out),
    }
}

/// A cut file loses its last planes first. Where a colour is not whole, the first plane stands in as a grey.
fn interleave_partly(planes: &[&[u8]], out: &mut [Rgba]) {
    for (x, (&first, pixel)) in planes[0].iter().zip(&mut *out).enumerate() {
        let sample = |channel: usize| planes.get(channel)?.get(x).copied();
        *pixel = match (sample(1), sample(2)) {
            (Some(green), Some(blue)) => [first, green, blue, sample(3).unwrap_or(255)],
            (Some(alpha), None) if planes.len() == 2 => [first, first, first, alpha],
            _ => grey(first),
        };
    }
    out[planes[0].len()..].fill(CLEAR);
}

impl Raster for Sgi {
    fn size(&self) -> Size {
        self.header.size
    }

    fn paint(&self, file: &[u8], style: &Style, canvas: &mut Canvas) -> bool {
        let channels = self.header.channels();
        let palette = self.palette_in(file, style);
        let mut scratch = vec![0; self.scratch_bytes() * channels];
        let mut is_complete = true;
        for y in 0..self.header.size.height {
            let Some(out) = canvas.row(y) else { continue };
            let mut planes: [&[u8]; 4] = [&[]; 4];
            for (channel, scratch) in scratch.chunks_exact_mut(self.scratch_bytes()).enumerate() {
                planes[channel] = self.row(file, self.header.stored_row(channel, y), scratch);
            }
            let planes = &planes[..channels];
            let is_whole = planes.iter().all(|plane| plane.len() == out.len());
            match &palette {
                Some(palette) => {
                    convert::indexed(planes[0], &palette.colours, out);
                    out[planes[0].len()..].fill(CLEAR);
                }
                None if is_whole => interleave(planes, out),
                None => interleave_partly(planes, out),
            }
            is_complete &= is_whole;
        }
        is_complete
    }

    fn trace(&self, file: &[u8], style: &Style, x: usize, y: usize) -> Option<Trace> {
        let header = &self.header;
        let mut trace = Trace::default();
        let mut samples = Vec::new();
        for (channel, name) in header.channel_names().iter().enumerate() {
            let location = self.locate(file, header.stored_row(channel, y), x);
            let stored = location.and_then(|location| trace.read(name, file, location, header.unit));
            let Some(stored) = stored else {
                trace.push(Fact::new("Stand-in for a missing plane", check::STAND_INS));
                break;
            };
            samples.push(self.narrowed(stored));
        }
        let &first = samples.first()?;
        match self.palette_in(file, style) {
            Some(palette) => trace.push_all(palette.trace(first)),
            None => self.trace_samples(&mut trace, &samples),
        }
        if header.map_mode == Some(MapMode::Screen) && style.palette.is_none() {
            let stand_in = Fact::new("Stand-in for the missing palette", "The index is shown as a grey.");
            trace.push(stand_in.at(header::MAP_MODE));
        }
        Some(trace)
    }

    fn palette(&self, _: &[u8], _: Reading) -> Option<Palette> {
        self.header.is_dithered().then(|| Palette::new(Origin::Standard, 0..256, dithered_colour))
    }

    fn is_indexed(&self) -> bool {
        let header = &self.header;
        header.is_dithered() || (header.map_mode == Some(MapMode::Screen) && header.channels() == 1)
    }

    fn palette_len(&self) -> usize {
        if self.header.is_dithered() { 256 } else { 0 }
    }
}

impl Asset for Sgi {
    fn raster(&self) -> Option<&dyn Raster> {
        Some(self)
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        let header = &self.header;
        let mut facts = vec![
            header.size.fact(header::SIZE),
            Fact::new("Channels", header.channel_names().join(", ")).at(header::CHANNELS),
            Fact::new("Samples", Value::Quantity(header.unit * 8, "bit")).at(Span::at(3, 1)),
            encoding_fact(header.is_packed, 2),
        ];
        if let Some(mode) = header.map_mode.filter(|&mode| mode != MapMode::Normal) {
            facts.push(Fact::new("Map mode", mode.to_string()).at(header::MAP_MODE));
        }
        facts
    }
}
