//! ByteRun1, the packing of ILBM and PBM.

use crate::{
    base::vectorised,
    image::runs::{Packed, Packet, Stream},
};

/// Packets: a signed count `n` copies `n + 1` bytes, or if it is negative, repeats one `1 - n` times.
#[derive(Clone, Copy)]
pub struct Packets<'a> {
    /// The file, up to the end of its BODY.
    pub file: &'a [u8],
    pub at: usize,
}

impl Iterator for Packets<'_> {
    type Item = Packet;

    #[inline(always)]
    fn next(&mut self) -> Option<Packet> {
        let count = self.file.get(self.at)?.cast_signed();
        let bytes = usize::from(count.unsigned_abs()) + 1;
        let mut packet = Packet { at: self.at + 1, bytes, repeats: count < 0 };
        if count == i8::MIN {
            // The one count that stands for nothing.
            packet = Packet { bytes: 0, repeats: false, ..packet };
        }
        self.at = packet.end(1);
        if self.at > self.file.len() {
            packet.bytes = self.file.len() - packet.at;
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
        1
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
