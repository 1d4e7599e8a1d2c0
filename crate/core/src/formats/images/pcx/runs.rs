//! PCX's packing: a byte of 0xC0 or more repeats the next one, and any other stands for itself.

use fearless_simd::{prelude::*, u8x16, u8x64};

use crate::{
    base::vectorised,
    image::runs::{Packet, Stream},
};

const RUN: u8 = 0xC0;
const BLOCK: usize = 64;
/// A block, and what its loads may read beyond it.
const WINDOW: usize = 2 * BLOCK + 16;
/// What a block can expand to, and what its stores may write beyond that.
const ROOM: usize = 2048 + 2 * BLOCK;

#[derive(Clone, Copy)]
pub struct Runs<'a> {
    pub file: &'a [u8],
    pub at: usize,
}

impl Iterator for Runs<'_> {
    type Item = Packet;

    #[inline]
    fn next(&mut self) -> Option<Packet> {
        let packet = match *self.file.get(self.at..)? {
            [count @ RUN..=0xFF, _, ..] => {
                Packet { at: self.at + 1, bytes: usize::from(count - RUN), repeats: true }
            }
            [0..RUN, ..] => Packet { at: self.at, bytes: 1, repeats: false },
            _ => return None,
        };
        self.at = packet.end(1);
        Some(packet)
    }
}

impl Stream for Runs<'_> {
    fn cursor(&mut self) -> &mut usize {
        &mut self.at
    }

    fn expand(&mut self, buffer: &mut [u8], mut filled: usize, wanted: usize, total: usize) -> usize {
        vectorised!(simd => {
            while filled < wanted
                && let Some(window) = self.file[self.at..].first_chunk()
                && let Some(room) = buffer[filled..].first_chunk_mut()
            {
                let (read, written) = expand_block(simd, window, room);
                if filled + written >= total {
                    // The image ends in this block, and only single steps can tell where.
                    break;
                }
                self.at += read;
                filled += written;
            }
            while filled < wanted
                && let Some(packet) = self.next()
            {
                u8x64::splat(simd, self.file[packet.at]).store_slice(&mut buffer[filled..filled + BLOCK]);
                filled += packet.bytes;
            }
        });
        filled
    }
}

/// Expands 64 bytes, or 65 if a run straddles the end, and returns the counts read and written.
///
/// One comparison finds every run. Each then costs a store for the literals before it and a
/// store for itself, with no branch that depends on the picture unless either is long.
#[inline(always)]
fn expand_block<S: Simd>(simd: S, window: &[u8; WINDOW], out: &mut [u8; ROOM]) -> (usize, usize) {
    let mut runs = u8x64::from_slice(simd, &window[..BLOCK]).simd_ge(RUN).to_bitmask();
    let mut read = 0;
    let mut written = 0;
    while runs != 0 {
        let run = runs.trailing_zeros() as usize;
        // The masks change nothing, but prove to the compiler that no bound needs checking.
        let from = read & 63;
        let to = written & 2047;
        u8x16::from_slice(simd, &window[from..from + 16]).store_slice(&mut out[to..to + 16]);
        if run - read > 16 {
            copy_block(simd, &window[from..], &mut out[to..]);
        }
        written += run - read;
        let count = usize::from(window[run] & !RUN);
        let to = written & 2047;
        u8x64::splat(simd, window[run + 1]).store_slice(&mut out[to..to + BLOCK]);
        written += count;
        read = run + 2;
        // The run's value may look like a count too.
        runs &= !(3 << run);
    }
    copy_block(simd, &window[read..], &mut out[written..]);
    (read.max(BLOCK), written + BLOCK.saturating_sub(read))
}

/// Any plainer way to say this becomes `memory.copy` in wasm, which is a call out of the module.
#[inline(always)]
fn copy_block<S: Simd>(simd: S, from: &[u8], to: &mut [u8]) {
    let from = &from[..BLOCK];
    let to = &mut to[..BLOCK];
    u8x16::from_slice(simd, &from[..16]).store_slice(&mut to[..16]);
    u8x16::from_slice(simd, &from[16..32]).store_slice(&mut to[16..32]);
    u8x16::from_slice(simd, &from[32..48]).store_slice(&mut to[32..48]);
    u8x16::from_slice(simd, &from[48..]).store_slice(&mut to[48..]);
}
