//! Stored samples to RGBA. Each function converts as many pixels as both of its slices hold.

use fearless_simd::{prelude::*, u8x16};

use super::{Rgba, vectorised};

/// In a channel order: the channel is not stored, and is 255.
pub const FULL: u8 = 0x80;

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
fn shuffle<S: Simd, const SIZE: usize>(simd: S, mut source: &[u8], order: [u8; 4], mut out: &mut [Rgba]) {
    let lanes = u32::from_le_bytes(order);
    let [a, b, c, d] = [0, 1, 2, 3].map(|pixel| lanes + pixel * SIZE as u32 * 0x0101_0101);
    let pattern: u8x16<S> = fearless_simd::u32x4::simd_from(simd, [a, b, c, d]).bitcast();
    let full = pattern.simd_ge(FULL).select(u8x16::splat(simd, 255), u8x16::splat(simd, 0));
    // Each load takes sixteen bytes, however few of them its four pixels use.
    while source.len() >= 12 * SIZE + 16 && out.len() >= 16 {
        let (block, rest) = out.split_at_mut(16);
        let block = block.as_flattened_mut();
        let mut quarter = |at: usize| {
            let stored = u8x16::from_slice(simd, &source[at * 4 * SIZE..][..16]);
            (stored.swizzle_dyn_precise(pattern) | full).store_slice(&mut block[at * 16..][..16]);
        };
        quarter(0);
        quarter(1);
        quarter(2);
        quarter(3);
        (source, out) = (&source[16 * SIZE..], rest);
    }
    for (stored, pixel) in source.as_chunks::<SIZE>().0.iter().zip(out) {
        let pick = |channel: usize| stored.get(usize::from(order[channel])).copied().unwrap_or(255);
        *pixel = [pick(0), pick(1), pick(2), pick(3)];
    }
}

/// One plane for each channel, each at least as long as `out`.
pub fn planar([r, g, b]: [&[u8]; 3], alpha: Option<&[u8]>, out: &mut [Rgba]) {
    let (blocks, tail) = out.as_chunks_mut::<16>();
    vectorised!(simd => {
        for (at, block) in blocks.iter_mut().enumerate() {
            let at = at * 16;
            let a = match alpha {
                Some(alpha) => load(simd, alpha, at),
                None => u8x16::splat(simd, 255),
            };
            let channels = [load(simd, r, at), load(simd, g, at), load(simd, b, at), a];
            u8x16::store_four_interleaved(channels, block.as_flattened_mut());
        }
    });
    for (at, pixel) in (blocks.len() * 16..).zip(tail) {
        *pixel = [r[at], g[at], b[at], alpha.map_or(255, |alpha| alpha[at])];
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[at..at + 16])
}

/// One byte a pixel, looked up in a palette. No vector instruction set has a gather that beats this.
pub fn indexed(indices: &[u8], palette: &[Rgba; 256], out: &mut [Rgba]) {
    let count = indices.len().min(out.len());
    let ((eights, indices), (blocks, out)) =
        (indices[..count].as_chunks::<8>(), out[..count].as_chunks_mut::<8>());
    for (&[a, b, c, d, e, f, g, h], block) in eights.iter().zip(blocks) {
        let colour = |index: u8| palette[usize::from(index)];
        *block = [colour(a), colour(b), colour(c), colour(d), colour(e), colour(f), colour(g), colour(h)];
    }
    for (&index, pixel) in indices.iter().zip(out) {
        *pixel = palette[usize::from(index)];
    }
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
    let pairs: fearless_simd::u16x8<S> = bytes[usize::from(bit / 8) % 4].bitcast();
    let nibbles = (pairs >> u32::from(bit % 8)).bitcast::<u8x16<S>>() & 15;
    u8x16::load_array_ref(simd, levels).swizzle_dyn_precise(nibbles)
}
