//! From the bytes of one line to its pixels.

use super::{
    colours::Converter,
    header::{Header, Layout},
};
use crate::{
    image::{BitPlanes, CLEAR, Rgba, convert},
    prelude::*,
};

/// Turns planes of bits into a byte for each pixel, with room for each of four channels.
pub struct LineReader<'a> {
    header: &'a Header,
    channels: [Vec<[u8; BitPlanes::BLOCK]>; 4],
}

impl<'a> LineReader<'a> {
    pub fn new(header: &'a Header) -> Self {
        Self { header, channels: Default::default() }
    }

    /// The values of as many pixels as the line holds, in a picture of up to eight planes.
    pub fn values<'b>(&'b mut self, line: &'b [u8]) -> &'b [u8] {
        let count = self.header.pixels_in(line);
        if self.header.layout == Layout::Chunky {
            return &line[..count];
        }
        self.gather(line, 0, self.header.planes);
        &self.channels[0].as_flattened()[..count]
    }

    /// `converter` is absent for true colour.
    pub fn paint(&mut self, line: &[u8], converter: Option<&Converter>, out: &mut [Rgba]) {
        let (known, lost) = out.split_at_mut(self.header.pixels_in(line));
        lost.fill(CLEAR);
        match converter {
            Some(converter) => converter.convert(self.values(line), known),
            None => self.paint_true_colour(line, known),
        }
        if self.header.has_mask_plane() {
            let mask = line.get(self.header.planes * self.header.stride..).unwrap_or_default();
            apply_mask(mask, known);
        }
    }

    fn paint_true_colour(&mut self, line: &[u8], out: &mut [Rgba]) {
        let channels = self.header.planes / 8;
        for channel in 0..channels {
            self.gather(line, channel, 8);
        }
        let [red, green, blue, alpha] = self.channels.each_ref().map(|channel| channel.as_flattened());
        convert::planar([red, green, blue], (channels == 4).then_some(alpha), out);
    }

    /// Fills a channel from its `planes`, which follow the eight of each earlier channel.
    fn gather(&mut self, line: &[u8], channel: usize, planes: usize) {
        let stride = self.header.stride;
        let rows = line.get(8 * channel * stride..).unwrap_or_default();
        let blocks = &mut self.channels[channel];
        blocks.resize(self.header.pixels_in(line).div_ceil(BitPlanes::BLOCK), [0; BitPlanes::BLOCK]);
        BitPlanes { count: planes, stride }.unpack(rows, blocks);
    }
}

fn apply_mask(mask: &[u8], out: &mut [Rgba]) {
    for (&bits, pixels) in mask.iter().zip(out.chunks_mut(8)) {
        for (nth, pixel) in pixels.iter_mut().enumerate() {
            if bits << nth & 0x80 == 0 {
                pixel[3] = 0;
            }
        }
    }
}
