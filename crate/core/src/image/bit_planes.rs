//! Rows that store each bit of a pixel's value in a plane of its own.

use fearless_simd::{prelude::*, u8x16, u16x8};

use super::{CLEAR, Rgba};
use crate::base::vectorised;

/// The pixels in sixteen bytes of a plane.
const BLOCK: usize = 128;

/// How a row stores its planes. The first is the lowest bit, and the leftmost pixel is a byte's top bit.
#[derive(Clone, Copy)]
pub struct BitPlanes {
    /// Up to eight.
    pub count: usize,
    /// The bytes from one plane to the next.
    pub stride: usize,
}

impl BitPlanes {
    /// The pixels that are unpacked at once.
    pub const BLOCK: usize = BLOCK;

    /// A byte for each pixel. Bits that the row lacks are 0.
    pub fn unpack(self, row: &[u8], blocks: &mut [[u8; BLOCK]]) {
        for (number, block) in blocks.iter_mut().enumerate() {
            self.unpack_block(row, number, block);
        }
    }

    /// For up to four planes, whose colours fit in a vector for each channel.
    pub fn paint(self, row: &[u8], palette: &[Rgba; 256], out: &mut [Rgba]) {
        let mut indices = [0; BLOCK];
        for (number, pixels) in out.chunks_mut(BLOCK).enumerate() {
            self.unpack_block(row, number, &mut indices);
            look_up(&indices, palette, pixels);
        }
    }

    #[inline(never)]
    fn unpack_block(self, row: &[u8], number: usize, out: &mut [u8; BLOCK]) {
        vectorised!(simd => {
            let planes = [
                self.load(simd, row, 0, number),
                self.load(simd, row, 1, number),
                self.load(simd, row, 2, number),
                self.load(simd, row, 3, number),
                self.load(simd, row, 4, number),
                self.load(simd, row, 5, number),
                self.load(simd, row, 6, number),
                self.load(simd, row, 7, number),
            ];
            transpose(planes, out);
        });
    }

    /// The bytes that the `nth` plane has for a block.
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, row: &[u8], nth: usize, block: usize) -> u16x8<S> {
        if nth >= self.count {
            return u16x8::splat(simd, 0);
        }
        let rest = row.get(nth * self.stride + 16 * block..).unwrap_or_default();
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        u8x16::load_array(simd, bytes).bitcast()
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 16] {
    let mut whole = [0; 16];
    whole[..bytes.len()].copy_from_slice(bytes);
    whole
}

/// Each column of eight bytes is a square of bits, whose rows are planes and whose columns are pixels.
#[inline(always)]
fn transpose<S: Simd>(mut rows: [u16x8<S>; 8], out: &mut [u8; BLOCK]) {
    swap_corners::<S, 4>(&mut rows, [0, 1, 2, 3], 0x0F0F);
    swap_corners::<S, 2>(&mut rows, [0, 1, 4, 5], 0x3333);
    swap_corners::<S, 1>(&mut rows, [0, 2, 4, 6], 0x5555);

    // Row `n` now has the pixel that was bit `n` of each column, so the last row is the leftmost.
    let (first, second) = out.split_at_mut(BLOCK / 2);
    let (a, e) = bytes(rows[7]).interleave(bytes(rows[3]));
    let (b, f) = bytes(rows[6]).interleave(bytes(rows[2]));
    let (c, g) = bytes(rows[5]).interleave(bytes(rows[1]));
    let (d, h) = bytes(rows[4]).interleave(bytes(rows[0]));
    u8x16::store_four_interleaved([a, b, c, d], first);
    u8x16::store_four_interleaved([e, f, g, h], second);
}

/// In each square of `2 * SIDE` bits each way, swaps the two corners that are off its diagonal.
#[inline(always)]
fn swap_corners<S: Simd, const SIDE: usize>(rows: &mut [u16x8<S>; 8], upper: [usize; 4], low_bits: u16) {
    swap_bits::<S, SIDE>(rows, upper[0], low_bits);
    swap_bits::<S, SIDE>(rows, upper[1], low_bits);
    swap_bits::<S, SIDE>(rows, upper[2], low_bits);
    swap_bits::<S, SIDE>(rows, upper[3], low_bits);
}

/// Swaps the high bits of a row with the low bits of the one `SIDE` below it.
#[inline(always)]
fn swap_bits<S: Simd, const SIDE: usize>(rows: &mut [u16x8<S>; 8], upper: usize, low_bits: u16) {
    let differing = (rows[upper] >> SIDE as u32 ^ rows[upper + SIDE]) & low_bits;
    rows[upper] ^= differing << SIDE as u32;
    rows[upper + SIDE] ^= differing;
}

#[inline(always)]
fn bytes<S: Simd>(row: u16x8<S>) -> u8x16<S> {
    row.bitcast()
}

/// Each index is below 16.
fn look_up(indices: &[u8; BLOCK], palette: &[Rgba; 256], out: &mut [Rgba]) {
    vectorised!(simd => {
        let [red, green, blue, alpha] = u8x16::load_four_interleaved(simd, palette[..16].as_flattened());
        for (indices, pixels) in indices.as_chunks().0.iter().zip(out.chunks_mut(16)) {
            let indices = u8x16::load_array_ref(simd, indices);
            let channels = [
                red.swizzle_dyn(indices),
                green.swizzle_dyn(indices),
                blue.swizzle_dyn(indices),
                alpha.swizzle_dyn(indices),
            ];
            store(channels, pixels);
        }
    });
}

/// Writes the first of sixteen pixels, as many as there is room for.
#[inline(always)]
fn store<S: Simd>(channels: [u8x16<S>; 4], pixels: &mut [Rgba]) {
    if pixels.len() == 16 {
        u8x16::store_four_interleaved(channels, pixels.as_flattened_mut());
    } else {
        let mut block = [CLEAR; 16];
        u8x16::store_four_interleaved(channels, block.as_flattened_mut());
        pixels.copy_from_slice(&block[..pixels.len()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn each_pixel_has_its_bit_of_each_plane_at_any_width() {
        let palette = core::array::from_fn(|index| [index as u8, 1, 2, 255 - index as u8]);
        for count in 1..=8 {
            for width in [1, 15, 16, 17, 127, 128, 129, 300_usize] {
                let stride = width.div_ceil(8);
                let row: Vec<_> = (0..count * stride).map(|at| (at * at * 37 + at * 11 + 5) as u8).collect();
                let bit = |plane: usize, x: usize| (row[plane * stride + x / 8] >> (7 - x % 8) & 1) << plane;
                let expected: Vec<u8> =
                    (0..width).map(|x| (0..count).map(|plane| bit(plane, x)).sum()).collect();

                let planes = BitPlanes { count, stride };
                let mut blocks = vec![[0; BLOCK]; width.div_ceil(BLOCK)];
                planes.unpack(&row, &mut blocks);
                assert_eq!(blocks.as_flattened()[..width], expected);
                if count <= 4 {
                    let mut pixels = vec![CLEAR; width];
                    planes.paint(&row, &palette, &mut pixels);
                    assert!(pixels.into_iter().eq(expected.iter().map(|&index| palette[usize::from(index)])));
                }
            }
        }
    }
}
