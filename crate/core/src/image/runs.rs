//! Run-length streams. Packets are expanded by whole vectors into a buffer with room to spare,
//! so that a short packet costs one store and no loop.

use core::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x16};

use crate::{base::Span, prelude::*};

/// Bytes that an expansion may write beyond what was asked for.
pub const SLACK: usize = 4096;
/// Rows are expanded a strip at a time, small enough to stay in the cache until converted.
const STRIP_BYTES: usize = 8 << 10;

/// A packed stream of rows whose packets may cross from one row into the next.
pub trait Stream {
    /// Expands packets from `filled` until `wanted` bytes are there or the input ends, and returns
    /// the new fill. No packet may be consumed that starts at or after `total`.
    fn expand(&mut self, buffer: &mut [u8], filled: usize, wanted: usize, total: usize) -> usize;

    /// Calls `visit` with each row's number and bytes, which are short or empty where the input ended.
    fn rows(&mut self, row_bytes: usize, height: usize, visit: &mut dyn FnMut(usize, &[u8])) {
        let strip_rows = (STRIP_BYTES / row_bytes).clamp(1, height);
        let (mut buffer, mut filled) = (vec![0; strip_rows * row_bytes + SLACK], 0);
        for first in (0..height).step_by(strip_rows) {
            let rows = strip_rows.min(height - first);
            let wanted = rows * row_bytes;
            filled = self.expand(&mut buffer, filled, wanted, (height - first).saturating_mul(row_bytes));
            for row in 0..rows {
                visit(first + row, Span::at(row * row_bytes, row_bytes).of(&buffer[..filled]));
            }
            buffer.copy_within(wanted.min(filled)..filled, 0);
            filled = filled.saturating_sub(wanted);
        }
    }
}

/// Calls `visit` with each row of an unpacked image, as [`Stream::rows`] does.
pub fn plain_rows(data: &[u8], row_bytes: usize, height: usize, visit: &mut dyn FnMut(usize, &[u8])) {
    for row in 0..height {
        visit(row, Span::at(row.saturating_mul(row_bytes), row_bytes).of(data));
    }
}

/// A packet's values: one to repeat, or many to copy.
#[derive(Clone, Copy)]
pub struct Packet {
    /// Where the first value is.
    pub at: usize,
    /// How many bytes the packet expands to.
    pub bytes: usize,
    pub repeats: bool,
}

impl Packet {
    /// The offset after the packet, whose values are `unit` bytes each.
    #[inline(always)]
    pub fn end(self, unit: usize) -> usize {
        self.at + select_unpredictable(self.repeats, unit, self.bytes)
    }

    /// Finds the stored value behind the byte at `position` of the expanded stream, and whether it is a run's.
    pub fn locate(packets: impl Iterator<Item = Self>, mut position: usize) -> Option<(usize, bool)> {
        for packet in packets {
            if position < packet.bytes {
                return Some((packet.at + if packet.repeats { 0 } else { position }, packet.repeats));
            }
            position -= packet.bytes;
        }
        None
    }
}

/// Packets of values that are one to four bytes wide.
pub trait Packed<'a>: Iterator<Item = Packet> + Copy {
    /// The file that the packets point into, and the bytes in a value.
    fn values(&self) -> (&'a [u8], usize);

    /// Expands packets from `filled` until `wanted` bytes are there or the packets end, and returns
    /// the new fill. It may write rubbish into the 32 bytes after that.
    #[inline(always)]
    fn unpack<S: Simd>(&mut self, simd: S, buffer: &mut [u8], mut filled: usize, wanted: usize) -> usize {
        // With a copy of the cursor and no calls, this loop keeps its state in registers.
        let ((file, unit), mut ahead) = (self.values(), *self);
        while filled < wanted
            && let Some(packet) = ahead.next()
            && write_vectors(simd, file, packet, unit, buffer, filled).is_some()
        {
            (*self, filled) = (ahead, filled + packet.bytes);
        }
        while filled < wanted
            && let Some(packet) = self.next()
        {
            let values = &file[packet.at..packet.end(unit).min(file.len())];
            write_bytes(values, &mut buffer[filled..filled + packet.bytes]);
            filled += packet.bytes;
        }
        filled
    }
}

/// The lanes to take for a copy, and then for a run of values of each width.
static PATTERNS: [[u8; 16]; 5] = [repeating(16), repeating(1), repeating(2), repeating(3), repeating(4)];

const fn repeating(unit: u8) -> [u8; 16] {
    let (mut lanes, mut lane) = ([0; 16], 0);
    while lane < 16 {
        lanes[lane] = lane as u8 % unit;
        lane += 1;
    }
    lanes
}

/// Runs and copies take the same path, since which comes next cannot be predicted.
/// It gives up where a load would pass the end of the file.
#[inline(always)]
fn write_vectors<S: Simd>(
    simd: S,
    file: &[u8],
    packet: Packet,
    unit: usize,
    buffer: &mut [u8],
    filled: usize,
) -> Option<()> {
    let pattern = u8x16::load_array_ref(simd, PATTERNS.get(unit * usize::from(packet.repeats))?);
    let step = if unit == 3 { 15 } else { 16 };
    let advance = select_unpredictable(packet.repeats, 0, step);
    let (mut from, mut to) = (packet.at, filled);
    loop {
        let (stored, out) = (file.get(from..from + 32)?, buffer.get_mut(to..to + 32)?);
        u8x16::from_slice(simd, &stored[..16]).swizzle_dyn(pattern).store_slice(&mut out[..16]);
        u8x16::from_slice(simd, &stored[advance..][..16])
            .swizzle_dyn(pattern)
            .store_slice(&mut out[step..][..16]);
        (from, to) = (from + 2 * advance, to + 2 * step);
        if to >= filled + packet.bytes {
            return Some(());
        }
    }
}

fn write_bytes(values: &[u8], out: &mut [u8]) {
    out.iter_mut().zip(values.iter().cycle()).for_each(|(byte, value)| *byte = *value);
}
