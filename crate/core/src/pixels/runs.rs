//! Run-length streams. Packets are expanded by whole vectors into a buffer with room to spare,
//! so that a short packet costs one store and no loop.

use fearless_simd::{prelude::*, u8x16};

use crate::prelude::*;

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
        self.at + if self.repeats { unit } else { self.bytes }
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

/// Expands packets of values that are one to four bytes wide.
#[derive(Clone, Copy)]
pub struct Expander<S: Simd> {
    simd: S,
    /// The lanes to take for a copy and for a run.
    patterns: [u8x16<S>; 2],
    /// The whole values in a vector, in bytes.
    step: usize,
}

const fn repeating(unit: u8) -> [u8; 16] {
    let (mut lanes, mut lane) = ([0; 16], 0);
    while lane < 16 {
        lanes[lane] = lane as u8 % unit;
        lane += 1;
    }
    lanes
}

impl<S: Simd> Expander<S> {
    #[inline(always)]
    pub fn new(simd: S, unit: usize) -> Self {
        const RUNS: [[u8; 16]; 4] = [repeating(1), repeating(2), repeating(3), repeating(4)];
        let patterns =
            [u8x16::load_array(simd, const { repeating(16) }), u8x16::load_array(simd, RUNS[unit - 1])];
        Self { simd, patterns, step: if unit == 3 { 15 } else { 16 } }
    }

    /// Writes the packet at `buffer[filled]`, and perhaps rubbish into the 32 bytes after it.
    #[inline(always)]
    pub fn write(&self, source: &[u8], packet: Packet, buffer: &mut [u8], filled: usize) {
        let pattern = self.patterns[usize::from(packet.repeats)];
        let advance = if packet.repeats { 0 } else { self.step };
        let (mut from, mut to) = (packet.at, filled);
        loop {
            let out = &mut buffer[to..to + 32];
            self.load(source, from).swizzle_dyn(pattern).store_slice(&mut out[..16]);
            self.load(source, from + advance)
                .swizzle_dyn(pattern)
                .store_slice(&mut out[self.step..self.step + 16]);
            (from, to) = (from + 2 * advance, to + 2 * self.step);
            if to >= filled + packet.bytes {
                break;
            }
        }
    }

    #[inline(always)]
    fn load(&self, source: &[u8], at: usize) -> u8x16<S> {
        match source.get(at..at + 16) {
            Some(bytes) => u8x16::from_slice(self.simd, bytes),
            None => u8x16::load_array(self.simd, padded(source, at)),
        }
    }
}

#[cold]
fn padded(source: &[u8], at: usize) -> [u8; 16] {
    core::array::from_fn(|lane| source.get(at + lane).copied().unwrap_or(0))
}
