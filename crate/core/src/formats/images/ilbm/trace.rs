//! From a pixel back to its bit in each plane.

use super::{
    Ilbm,
    colours::{BRIGHT_COLOURS, Colours, HamStep, Mode},
    header::{Layout, TRANSPARENT_INDEX},
};
use crate::{
    asset::{Fact, raster::stored_at},
    base::Span,
    image::runs::Location,
    prelude::*,
};

const CHANNELS: [&str; 4] = ["Red", "Green", "Blue", "Alpha"];

impl Ilbm {
    /// Where the file stores the byte of `row` that holds the pixel at `x`, `y`.
    pub(super) fn locate(&self, file: &[u8], row: usize, x: usize, y: usize) -> Option<Location> {
        let header = &self.header;
        let position = y * header.line_bytes() + row * header.stride() + x / header.pixels_a_byte();
        let location = if header.is_packed {
            self.index.locate(self.packets(file), position as u64)
        } else {
            Location::plain(self.body.start, position as u64)
        };
        location.filter(|location| location.offset < self.body.end)
    }

    pub(super) fn steps(&self, file: &[u8], x: usize, y: usize) -> Option<Vec<Fact>> {
        let first = self.locate(file, 0, x, y)?;
        let mut steps = Vec::new();
        let mut value = 0;
        if self.header.layout == Layout::Chunky {
            steps.extend(stored_at("Byte", file, first, 1)?);
            value = file[first.offset].into();
        } else {
            steps.push(Fact::offset("File offset", Span::at(first.offset, 1)));
            for plane in 0..self.header.planes {
                let location = self.locate(file, plane, x, y)?;
                steps.push(bit_step(&self.plane_name(plane), file, location, x));
                value |= u32::from(bit(file[location.offset], x)) << plane;
            }
        }
        if let Some(colours) = &self.colours {
            steps.extend(self.colour_steps(colours, value as u8));
        }
        if self.header.has_mask_plane() {
            steps.push(bit_step("Mask", file, self.locate(file, self.header.planes, x, y)?, x));
        }
        Some(steps)
    }

    fn plane_name(&self, plane: usize) -> String {
        match self.mode {
            Mode::TrueColour => format!("{}, plane {}", CHANNELS[plane / 8], plane % 8),
            _ => format!("Plane {plane}"),
        }
    }

    fn colour_steps(&self, colours: &Colours, value: u8) -> Vec<Fact> {
        if let Mode::Ham { bits } = self.mode
            && let HamStep::Replace { channel, level } = HamStep::of(value, bits)
        {
            let change = format!("{} becomes {level}. The rest is held from the left.", CHANNELS[channel]);
            return vec![Fact::new("Hold and modify", change)];
        }
        let entry = colours.entry(value).unwrap_or(value);
        let mut steps = Vec::from(colours.palette.trace(entry));
        if colours.is_widened {
            steps.push(Fact::new("Widened", "Every entry has four bits a channel, which are repeated."));
        }
        if entry != value {
            steps.push(Fact::new(
                "Half-brite",
                format!("Values from {BRIGHT_COLOURS} are halved, and this is {value}."),
            ));
        }
        if colours.transparent_index == Some(value) {
            steps.push(Fact::number("Transparent index", value).at(self.header.field(TRANSPARENT_INDEX, 2)));
        }
        steps
    }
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
