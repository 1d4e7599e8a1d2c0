//! Run-length streams. Packets are expanded by whole vectors into a buffer with room to spare,
//! so that a short packet costs one store and no loop.

use core::{cell::OnceCell, hint::select_unpredictable};

use fearless_simd::{prelude::*, u8x16};

use crate::{base::Span, prelude::*};

/// Bytes that an expansion may write beyond what was asked for.
const SLACK: usize = 4096;
/// Rows are expanded a strip at a time, small enough to stay in the cache until converted.
const STRIP_BYTES: usize = 8 << 10;
/// The most packets that an [`Index`] leaves to be walked.
const PACKETS_BETWEEN_MARKS: usize = 1024;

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

    /// The stored values that give any pixel.
    #[inline]
    pub fn values(self, unit: usize) -> Span {
        Span::at(self.at, if self.repeats { unit.min(self.bytes) } else { self.bytes })
    }
}

/// The packets that give the first `bytes` of a stream, the last of them cut to fit.
#[inline]
pub fn clipped(mut packets: impl Iterator<Item = Packet>, mut bytes: usize) -> impl Iterator<Item = Packet> {
    core::iter::from_fn(move || {
        if bytes == 0 {
            return None;
        }
        let mut packet = packets.next()?;
        packet.bytes = packet.bytes.min(bytes);
        bytes -= packet.bytes;
        Some(packet)
    })
}

/// A packed stream of rows whose packets may cross from one row into the next.
pub trait Stream: Iterator<Item = Packet> {
    /// The offset of the next packet.
    fn cursor(&mut self) -> &mut usize;

    /// Expands packets from `filled` until `wanted` bytes are there or the input ends, and returns
    /// the new fill. No packet may be consumed that starts at or after `total`.
    fn expand(&mut self, buffer: &mut [u8], filled: usize, wanted: usize, total: usize) -> usize;

    /// Calls `visit` with each row's number and bytes, which are short or empty where the input ended.
    fn rows(&mut self, row_bytes: usize, height: usize, visit: &mut dyn FnMut(usize, &[u8])) {
        let strip_rows = (STRIP_BYTES / row_bytes).clamp(1, height);
        let mut buffer = vec![0; strip_rows * row_bytes + SLACK];
        let mut filled = 0;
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

/// Where a file stores a value of an expanded stream.
#[derive(Clone, Copy)]
pub struct Location {
    pub offset: usize,
    pub in_run: bool,
}

impl Location {
    /// The byte at `position` of unpacked data that begins at `start`.
    pub fn plain(start: usize, position: u64) -> Option<Self> {
        let offset = usize::try_from(start as u64 + position).ok()?;
        Some(Self { offset, in_run: false })
    }
}

/// Finds the stored value behind the byte at `position` of the expanded stream.
pub fn locate(packets: impl Iterator<Item = Packet>, mut position: u64) -> Option<Location> {
    for packet in packets {
        if position < packet.bytes as u64 {
            let offset = if packet.repeats { packet.at } else { packet.at + position as usize };
            return Some(Location { offset, in_run: packet.repeats });
        }
        position -= packet.bytes as u64;
    }
    None
}

/// Marks along one stream, made for its first trace, so that no later one walks it from the start.
#[derive(Default)]
pub struct Index(OnceCell<Vec<Mark>>);

/// A packet's place in the file, and in the expanded stream.
struct Mark {
    offset: usize,
    position: u64,
}

impl Index {
    /// As [`locate`]. Every call must be given the same stream.
    pub fn locate(&self, mut stream: impl Stream + Copy, position: u64) -> Option<Location> {
        let marks = self.0.get_or_init(|| marks_along(stream));
        let mark = &marks[marks.partition_point(|mark| mark.position <= position) - 1];
        *stream.cursor() = mark.offset;
        locate(stream, position - mark.position)
    }
}

fn marks_along(mut stream: impl Stream) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut position = 0;
    loop {
        marks.push(Mark { offset: *stream.cursor(), position });
        for _ in 0..PACKETS_BETWEEN_MARKS {
            let Some(packet) = stream.next() else { return marks };
            position += packet.bytes as u64;
        }
    }
}

/// Packets of values that are one to four bytes wide.
pub trait Packed<'a>: Iterator<Item = Packet> + Copy {
    /// The file that the packets point into.
    fn file(&self) -> &'a [u8];

    /// The bytes in a value.
    fn unit(&self) -> usize;

    /// Expands packets from `filled` until `wanted` bytes are there or the packets end, and returns
    /// the new fill. It may write rubbish into the 32 bytes after that.
    #[inline(always)]
    fn unpack<S: Simd>(&mut self, simd: S, buffer: &mut [u8], mut filled: usize, wanted: usize) -> usize {
        let file = self.file();
        let unit = self.unit();
        // With a copy of the cursor and no calls, this loop keeps its state in registers.
        let mut ahead = *self;
        while filled < wanted
            && let Some(packet) = ahead.next()
            && write_vectors(simd, file, packet, unit, buffer, filled).is_some()
        {
            *self = ahead;
            filled += packet.bytes;
        }
        while filled < wanted
            && let Some(packet) = self.next()
        {
            write_bytes(packet.values(unit).of(file), &mut buffer[filled..filled + packet.bytes]);
            filled += packet.bytes;
        }
        filled
    }
}

/// The lanes to take for a copy, and then for a run of values of each width.
static PATTERNS: [[u8; 16]; 5] = [repeating(16), repeating(1), repeating(2), repeating(3), repeating(4)];

const fn repeating(unit: u8) -> [u8; 16] {
    let mut lanes = [0; 16];
    let mut lane = 0;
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
    let mut stored = file.get(packet.at..)?;
    let mut out = buffer.get_mut(filled..)?;
    let mut written = 0;
    loop {
        let from: &[u8; 32] = stored.first_chunk()?;
        let to: &mut [u8; 32] = out.first_chunk_mut()?;
        u8x16::from_slice(simd, &from[..16]).swizzle_dyn(pattern).store_slice(&mut to[..16]);
        u8x16::from_slice(simd, &from[advance..][..16])
            .swizzle_dyn(pattern)
            .store_slice(&mut to[step..][..16]);
        written += 2 * step;
        if written >= packet.bytes {
            return Some(());
        }
        stored = &stored[2 * advance..];
        out = &mut out[2 * step..];
    }
}

fn write_bytes(values: &[u8], out: &mut [u8]) {
    for (byte, value) in out.iter_mut().zip(values.iter().cycle()) {
        *byte = *value;
    }
}
