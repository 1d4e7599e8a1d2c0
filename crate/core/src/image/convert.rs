//! Stored samples to RGBA. Each function converts as many pixels as both of its slices hold.

use fearless_simd::{prelude::*, u8x16, u16x8, u32x4};

use super::{CLEAR, Rgba};
use crate::base::vectorised;

/// In a channel order: the channel is not stored, and is 255.
pub const FULL: u8 = 0x80;
/// The two common orders of three bytes.
pub const RGB: [u8; 4] = [0, 1, 2, FULL];
pub const BGR: [u8; 4] = [2, 1, 0, FULL];

/// The pixels that a vector loop converts in one step.
const BLOCK: usize = 16;

/// Where each block of at least one block's pixels starts. The last overlaps the one before, leaving no tail.
#[inline(always)]
fn blocks(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(BLOCK)).map(move |block| (block * BLOCK).min(count - BLOCK))
}

/// Pixels of `size` bytes each; `order` names the byte that gives red, green, blue and alpha.
pub fn packed(source: &[u8], size: usize, order: [u8; 4], out: &mut [Rgba]) {
    match size {
        1 => vectorised!(simd => shuffle::<_, 1>(simd, source, order, out)),
        2 => vectorised!(simd => shuffle::<_, 2>(simd, source, order, out)),
        3 => vectorised!(simd => shuffle::<_, 3>(simd, source, order, out)),
        _ => vectorised!(simd => shuffle::<_, 4>(simd, source, order, out)),
    }
}

#[inline(always)]
fn shuffle<S: Simd, const SIZE: usize>(simd: S, source: &[u8], order: [u8; 4], out: &mut [Rgba]) {
    let source = source.as_chunks::<SIZE>().0;
    let count = source.len().min(out.len());
    if count < BLOCK {
        return pick_each(source.as_flattened(), SIZE, order, out);
    }
    let order: u8x16<S> = u32x4::splat(simd, u32::from_le_bytes(order)).bitcast();
    let pattern = order + u8x16::load_array(simd, const { pixel_starts(SIZE) });
    let full = order.simd_ge(FULL).select(u8x16::splat(simd, 255), u8x16::splat(simd, 0));
    for at in blocks(count) {
        let stored = source[at..at + BLOCK].as_flattened();
        let block = out[at..at + BLOCK].as_flattened_mut();
        shuffle_quarter(stored, 0, pattern, full, block);
        shuffle_quarter(stored, 1, pattern, full, block);
        shuffle_quarter(stored, 2, pattern, full, block);
        shuffle_quarter(stored, 3, pattern, full, block);
    }
}

/// For each lane of four RGBA pixels, where its pixel is stored.
const fn pixel_starts(size: usize) -> [u8; 16] {
    let a = size as u8;
    let b = 2 * a;
    let c = 3 * a;
    [0, 0, 0, 0, a, a, a, a, b, b, b, b, c, c, c, c]
}

/// A function and not a closure, which would be compiled without its caller's instruction set.
#[inline(always)]
fn shuffle_quarter<S: Simd>(
    stored: &[u8],
    quarter: usize,
    pattern: u8x16<S>,
    full: u8x16<S>,
    out: &mut [u8],
) {
    // A load takes sixteen bytes however few are used, so one that would leave the block starts early.
    let start = quarter * stored.len() / 4;
    let early = (start + 16).saturating_sub(stored.len());
    let lanes = load(pattern.simd, stored, start - early).swizzle_dyn(pattern + early as u8);
    (lanes | full).store_slice(&mut out[quarter * 16..][..16]);
}

fn pick_each(source: &[u8], size: usize, order: [u8; 4], out: &mut [Rgba]) {
    for (stored, pixel) in source.chunks_exact(size).zip(out) {
        *pixel = order.map(|byte| stored.get(usize::from(byte)).copied().unwrap_or(255));
    }
}

/// One plane for each channel, each at least as long as `out`.
pub fn planar([r, g, b]: [&[u8]; 3], alpha: Option<&[u8]>, out: &mut [Rgba]) {
    if out.len() < BLOCK {
        for (at, pixel) in out.iter_mut().enumerate() {
            *pixel = [r[at], g[at], b[at], alpha.map_or(255, |alpha| alpha[at])];
        }
        return;
    }
    vectorised!(simd => {
        for at in blocks(out.len()) {
            let a = match alpha {
                Some(alpha) => load(simd, alpha, at),
                None => u8x16::splat(simd, 255),
            };
            let channels = [load(simd, r, at), load(simd, g, at), load(simd, b, at), a];
            u8x16::store_four_interleaved(channels, out[at..at + BLOCK].as_flattened_mut());
        }
    });
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[at..at + 16])
}

/// One byte a pixel, looked up in a palette. No vector instruction set has a gather that beats this.
pub fn indexed(indices: &[u8], palette: &[Rgba; 256], out: &mut [Rgba]) {
    let count = indices.len().min(out.len());
    let (eights, indices) = indices[..count].as_chunks::<8>();
    let (blocks, out) = out[..count].as_chunks_mut::<8>();
    for (&[a, b, c, d, e, f, g, h], block) in eights.iter().zip(blocks) {
        let colour = |index: u8| palette[usize::from(index)];
        *block = [colour(a), colour(b), colour(c), colour(d), colour(e), colour(f), colour(g), colour(h)];
    }
    for (&index, pixel) in indices.iter().zip(out) {
        *pixel = palette[usize::from(index)];
    }
}

/// Indices of two or four bits, the leftmost in a byte's top bits, looked up in a palette.
pub fn small_indices(bytes: &[u8], bits: usize, palette: &[Rgba; 256], out: &mut [Rgba]) {
    for (&byte, pixels) in bytes.iter().zip(out.chunks_mut(8 / bits)) {
        let mut unread = byte;
        for pixel in pixels {
            *pixel = palette[usize::from(unread >> (8 - bits))];
            unread <<= bits;
        }
    }
}

/// Little-endian `ARRRRRGGGGGBBBBB`, whose top bit means opaque if `has_alpha`.
pub fn rgb555(words: &[u8], has_alpha: bool, out: &mut [Rgba]) {
    let count = out.len().min(words.len() / 2);
    let (stored_blocks, stored_tail) = words[..2 * count].as_chunks::<16>();
    let (blocks, tail) = out[..count].as_chunks_mut::<8>();
    let opaque = if has_alpha { 0 } else { 0x8000 };
    vectorised!(simd => {
        for (stored, block) in stored_blocks.iter().zip(blocks) {
            let words: u16x8<_> = u8x16::load_array_ref(simd, stored).bitcast();
            widen_555(words | opaque, block);
        }
    });
    if !tail.is_empty() {
        let mut stored = [0; 16];
        let mut block = [CLEAR; 8];
        stored[..stored_tail.len()].copy_from_slice(stored_tail);
        rgb555(&stored, has_alpha, &mut block);
        tail.copy_from_slice(&block[..tail.len()]);
    }
}

#[inline(always)]
fn widen_555<S: Simd>(words: u16x8<S>, out: &mut [Rgba; 8]) {
    let red = widen_5(words >> 10);
    let green = widen_5(words >> 5);
    let blue = widen_5(words);
    let alpha = (words >> 15) * 255;
    let (first, second) = (red | green << 8).interleave(blue | alpha << 8);
    first.bitcast::<u8x16<S>>().store_slice(out[..4].as_flattened_mut());
    second.bitcast::<u8x16<S>>().store_slice(out[4..].as_flattened_mut());
}

/// The low five bits of each word, repeated to fill eight.
#[inline(always)]
fn widen_5<S: Simd>(words: u16x8<S>) -> u16x8<S> {
    ((words & 31) * 0b10_0001) >> 2
}

/// The first byte of each big-endian word.
pub fn high_bytes(words: &[u8], out: &mut [u8]) {
    let (words, _) = words.as_chunks::<2>();
    let count = words.len().min(out.len());
    if count < BLOCK {
        for (byte, [high, _]) in out.iter_mut().zip(words) {
            *byte = *high;
        }
        return;
    }
    vectorised!(simd => {
        for at in blocks(count) {
            let stored = words[at..at + BLOCK].as_flattened();
            load(simd, stored, 0).unzip_low(load(simd, stored, 16)).store_slice(&mut out[at..at + BLOCK]);
        }
    });
}

/// Sets the alpha of each pixel to 255.
pub fn make_opaque(pixels: &mut [Rgba]) {
    let (blocks, tail) = pixels.as_flattened_mut().as_chunks_mut::<16>();
    vectorised!(simd => {
        let alpha: u8x16<_> = u32x4::splat(simd, 0xFF00_0000).bitcast();
        for block in blocks {
            (u8x16::load_array_ref(simd, block) | alpha).store_array(block);
        }
    });
    for [.., alpha] in tail.as_chunks_mut::<4>().0 {
        *alpha = 255;
    }
}

/// Reverses a row, working inward from both ends.
pub fn mirror(pixels: &mut [Rgba]) {
    vectorised!(simd => {
        let mut row = pixels;
        while row.len() >= 8 {
            let (left, rest) = row.split_at_mut(4);
            let (middle, right) = rest.split_at_mut(rest.len() - 4);
            let from_left = reversed(simd, left);
            reversed(simd, right).store_slice(left.as_flattened_mut());
            from_left.store_slice(right.as_flattened_mut());
            row = middle;
        }
        row.reverse();
    });
}

#[inline(always)]
fn reversed<S: Simd>(simd: S, four: &[Rgba]) -> u8x16<S> {
    load(simd, four.as_flattened(), 0).bitcast::<u32x4<S>>().reverse().bitcast()
}

/// Little-endian words that hold nibbles. Channel `c` is `levels[c]` at the nibble that starts at `bits[c]`.
pub fn nibbles(words: &[u8], bits: [u8; 4], levels: &[[u8; 16]; 4], out: &mut [Rgba]) {
    let count = (words.len() / 4).min(out.len());
    let (blocks, tail) = out[..count].as_chunks_mut::<16>();
    vectorised!(simd => {
        for (stored, block) in words.as_chunks::<64>().0.iter().zip(blocks.iter_mut()) {
            let bytes = u8x16::load_four_interleaved(simd, stored);
            let channels = [
                look_up(simd, &bytes, bits[0], &levels[0]),
                look_up(simd, &bytes, bits[1], &levels[1]),
                look_up(simd, &bytes, bits[2], &levels[2]),
                look_up(simd, &bytes, bits[3], &levels[3]),
            ];
            u8x16::store_four_interleaved(channels, block.as_flattened_mut());
        }
    });
    for (word, pixel) in words[blocks.len() * 64..].as_chunks().0.iter().zip(tail) {
        let word = u32::from_le_bytes(*word);
        *pixel = core::array::from_fn(|channel| levels[channel][(word >> bits[channel]) as usize & 15]);
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, bytes: &[u8x16<S>; 4], bit: u8, levels: &[u8; 16]) -> u8x16<S> {
    let pairs: u16x8<S> = bytes[usize::from(bit / 8) % 4].bitcast();
    let nibbles = (pairs >> u32::from(bit % 8)).bitcast::<u8x16<S>>() & 15;
    u8x16::load_array_ref(simd, levels).swizzle_dyn_precise(nibbles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn every_word_of_555_is_widened() {
        let words: Vec<_> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        // An odd count leaves a tail.
        let mut pixels = vec![CLEAR; usize::from(u16::MAX)];
        rgb555(&words, true, &mut pixels);
        for (word, pixel) in pixels.into_iter().enumerate() {
            let widened = |shift: usize| ((word >> shift & 31) << 3 | (word >> shift & 31) >> 2) as u8;
            assert_eq!(pixel, [widened(10), widened(5), widened(0), if word < 0x8000 { 0 } else { 255 }]);
        }
    }

    #[test]
    fn a_row_of_any_width_is_mirrored_and_made_opaque() {
        for width in 0..40 {
            let mut row: Vec<_> = (0..width).map(|x| [x, 1, 2, 3]).collect();
            mirror(&mut row);
            make_opaque(&mut row);
            assert!(row.into_iter().eq((0..width).rev().map(|x| [x, 1, 2, 255])));
        }
    }
}
