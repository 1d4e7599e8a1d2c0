//! SGI's packing.

use crate::{
    base::vectorised,
    image::runs::{Packed, Packet},
};

/// What the last packet of a row may write beyond it.
pub const ROW_SLACK: usize = 2 * 127 + 32;

/// One row's packets. A control is as wide as a sample: bit 7 copies, and a count of 0 ends the row.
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
        let control = *self.file.get(self.at + self.unit - 1)?;
        let count = usize::from(control & 127);
        let packet = Packet { at: self.at + self.unit, bytes: count * self.unit, repeats: control < 128 };
        self.at = packet.end(self.unit);
        (count > 0 && self.at <= self.file.len()).then_some(packet)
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

impl Packets<'_> {
    /// As many of the row's `wanted` bytes as there are. `buffer` needs [`ROW_SLACK`] more.
    pub fn expand(self, buffer: &mut [u8], wanted: usize) -> &[u8] {
        // Stating the usual width lets the compiler shorten the chain from one packet to the next.
        let filled = vectorised!(simd => match self.unit {
            1 => Packets { unit: 1, ..self }.unpack(simd, buffer, 0, wanted),
            _ => Packets { unit: 2, ..self }.unpack(simd, buffer, 0, wanted),
        });
        &buffer[..filled.min(wanted)]
    }
}
