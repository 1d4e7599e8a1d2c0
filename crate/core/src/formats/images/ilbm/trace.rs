//! From a pixel back to its bit in each plane.

use super::{
    Ilbm,
    colours::{BRIGHT_COLOURS, Colours, HamStep, Mode, halved},
    header::{Layout, TRANSPARENT_INDEX},
    lines::LineReader,
};
use crate::{
    asset::{Fact, raster::Trace},
    base::Span,
    image::{Rgba, grey, runs::Location},
    prelude::*,
};

const CHANNELS: [&str; 4] = ["Red", "Green", "Blue", "Alpha"];

impl Ilbm {
    /// Where the file stores the byte of `row` that holds the pixel at `x`, `y`.
    pub(super) fn locate(&self, file: &[u8], row: usize, x: usize, y: usize) -> Option<Location> {
        let header = &self.header;
        let position = y * header.line_bytes() + row * header.stride + x / header.layout.pixels_a_byte();
        let location = if header.is_packed {
            self.index.locate(self.packets(file), position as u64)
        } else {
            Location::plain(self.body.start, position as u64)
        };
        location.filter(|location| location.offset < self.body.end)
    }

    pub(super) fn steps(&self, file: &[u8], colours: Option<&Colours>, x: usize, y: usize) -> Option<Trace> {
        let mut trace = Trace::default();
        let value = self.read_value(&mut trace, file, x, y)?;
        let mut channels = value.to_le_bytes();
        match colours {
            None => {
                channels[self.header.planes / 8..].fill(u8::MAX);
                trace.spell(channels);
            }
            Some(colours) => match colours.entry(channels[0]) {
                Some(entry) => self.look_up(&mut trace, colours, channels[0], entry),
                None => self.modify(&mut trace, self.held(file, colours, x, y), channels[0]),
            },
        }
        if self.header.has_mask_plane() {
            let mask = self.locate(file, self.header.planes, x, y)?;
            trace.push(bit_step("Mask", file, mask, x));
            if bit(file[mask.offset], x) == 0 {
                trace.push(Fact::pixel("Masked out", cleared(trace.pixel())));
            }
        }
        Some(trace)
    }

    fn read_value(&self, trace: &mut Trace, file: &[u8], x: usize, y: usize) -> Option<u32> {
        let first = self.locate(file, 0, x, y)?;
        if self.header.layout == Layout::Chunky {
            return Some(trace.read("Byte", file, first, 1)?[0].into());
        }
        trace.push(Fact::offset("File offset", Span::at(first.offset, 1)));
        let mut value = 0;
        for plane in 0..self.header.planes {
            let location = self.locate(file, plane, x, y)?;
            trace.push(bit_step(&self.plane_name(plane), file, location, x));
            value |= u32::from(bit(file[location.offset], x)) << plane;
        }
        Some(value)
    }

    fn plane_name(&self, plane: usize) -> String {
        match self.mode {
            Mode::TrueColour => format!("{}, plane {}", CHANNELS[plane / 8], plane % 8),
            _ => format!("Plane {plane}"),
        }
    }

    fn look_up(&self, trace: &mut Trace, colours: &Colours, value: u8, entry: u8) {
        let [index, colour] = colours.palette.trace(entry);
        trace.push(index);
        match colours.palette.colour(entry.into()).filter(|_| colours.is_widened) {
            Some(widened) => {
                let [red, green, blue, _] = widened.map(|level| level & 0xF0);
                trace.push(Fact {
                    span: colour.span,
                    ..Fact::pixel(&colour.label, [red, green, blue, u8::MAX])
                });
                let reason = "Every entry has four bits a channel, which are repeated.";
                trace.push(Fact::pixel("Widened", widened).noting(reason));
            }
            None => trace.push(colour),
        }
        if entry != value {
            let reason = format!("Values from {BRIGHT_COLOURS} are halved, and this is {value}.");
            trace.push(Fact::pixel("Half-brite", halved(trace.pixel())).noting(reason));
        }
        if colours.transparent_index == Some(value) {
            let step =
                Fact::pixel("Transparent index", cleared(trace.pixel())).noting(format!("It is {value}."));
            trace.push(step.at(self.header.field(TRANSPARENT_INDEX, 2)));
        }
    }

    /// The colour that hold and modify has reached when it comes to a pixel.
    fn held(&self, file: &[u8], colours: &Colours, x: usize, y: usize) -> Rgba {
        let mut before = vec![grey(0); x];
        self.lines(file, &mut |row, line| {
            if row == y {
                colours.converter().convert(LineReader::new(&self.header).values(line), &mut before);
            }
        });
        before.last().copied().unwrap_or(grey(0))
    }

    fn modify(&self, trace: &mut Trace, mut pixel: Rgba, value: u8) {
        trace.push(Fact::pixel("Held from the left", pixel));
        if let Mode::Ham { bits } = self.mode
            && let HamStep::Replace { channel, level } = HamStep::of(value, bits)
        {
            pixel[channel] = level;
            let change = format!("{} becomes {level}.", CHANNELS[channel]);
            trace.push(Fact::pixel("Hold and modify", pixel).noting(change));
        }
    }
}

fn cleared([red, green, blue, _]: Rgba) -> Rgba {
    [red, green, blue, 0]
}

/// The leftmost pixel is a byte's top bit.
fn bit(byte: u8, x: usize) -> u8 {
    byte >> (7 - x % 8) & 1
}

/// The byte in binary, with the pixel's digit marked.
fn bit_step(label: &str, file: &[u8], location: Location, x: usize) -> Fact {
    let run = if location.in_run { ", repeated by a run" } else { "" };
    let value = format!("{:08b}{run}", file[location.offset]);
    Fact { marked: vec![x % 8], ..Fact::new(label, value).at(Span::at(location.offset, 1)) }
}
