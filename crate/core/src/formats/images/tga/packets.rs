//! TGA's packing.

use crate::{
    base::vectorised,
    image::runs::{Packed, Packet, Stream},
};

/// Packets: the top bit of a count repeats one pixel, and otherwise that many are copied.
#[derive(Clone, Copy)]
pub struct Packets<'a> {
    pub file: &'a [u8],
    pub at: usize,
    pub unit: usize,
}

impl Iterator for Packets<'_> {
    type Item = Packet;

    #[inline(always)]
    fn next(&mut self) -> Option<Packet> {
        let head = *self.file.get(self.at)?;
        let count = usize::from(head & 127) + 1;
        let mut packet = Packet { at: self.at + 1, bytes: count * self.unit, repeats: head > 127 };
        self.at = packet.end(self.unit);
        if self.at > self.file.len() {
            packet.bytes = (self.file.len() - packet.at) / self.unit * self.unit;
        }
        Some(packet)
    }
}

impl<'a> Packed<'a> for Packets<'a> {
    #[inline(always)]
    fn file(&self) -> &'a [u8] {
        self.file
    }

    #[inline(always)]
    fn unit(&self) -> usize {
        self.unit
    }
}

impl Stream for Packets<'_> {
    fn cursor(&mut self) -> &mut usize {
        &mut self.at
    }

    fn expand(&mut self, buffer: &mut [u8], filled: usize, wanted: usize, _: usize) -> usize {
        vectorised!(simd => self.unpack(simd, buffer, filled, wanted))
    }
}
