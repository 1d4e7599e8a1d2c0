//! Reading an image as the page's GPU is set to: the nearest pixel at full size, and blended when shrunk.

use alloc::sync::Arc;

use fearless_simd::{i32x16, prelude::*};

use super::{
    functions::{Vector, max, min},
    kernels::Lanes,
};
use crate::{base::vectorised, image::Image, prelude::*};

/// Pixels are blended in shares of this, as a GPU does.
const WHOLE: u32 = 256;

/// An image, and perhaps its ever smaller copies.
#[derive(Debug, Clone)]
pub struct Mipmap<'a> {
    full: &'a Image,
    /// Each half the size of the one before, down to one pixel.
    reduced: Arc<Vec<Image>>,
}

impl<'a> Mipmap<'a> {
    /// The image with all its copies.
    pub fn new(full: &'a Image) -> Self {
        let mut reduced = Vec::new();
        loop {
            let smallest = reduced.last().unwrap_or(full);
            if smallest.pixels.len() <= 1 {
                return Self { full, reduced: Arc::new(reduced) };
            }
            reduced.push(halved(smallest));
        }
    }

    /// As [`Self::new`], with copies that are made only if `kept` does not have them yet.
    pub fn keeping(full: &'a Image, kept: &core::cell::OnceCell<Arc<Vec<Image>>>) -> Self {
        Self { full, reduced: kept.get_or_init(|| Self::new(full).reduced).clone() }
    }

    /// The image alone, which is all that points without neighbours read.
    pub fn full_size_only(full: &'a Image) -> Self {
        Self { full, reduced: Arc::default() }
    }

    /// The image at its full size.
    pub fn full(&self) -> &'a Image {
        self.full
    }

    fn level(&self, level: usize) -> &Image {
        match level.min(self.reduced.len()) {
            0 => self.full,
            level => &self.reduced[level - 1],
        }
    }

    /// Gives each point a number whose bits are its texel's red, green, blue and alpha. `s` and `t` run from 0 to 1,
    /// rightward and downward.
    pub(super) fn fetch(&self, [s, t, level]: [&[Lanes]; 3], out: &mut [Lanes]) {
        vectorised!(simd => {
            for (position, out) in out.iter_mut().enumerate() {
                let is_shrunk = Vector::load_array_ref(simd, &level[position]).simd_gt(0.0);
                if is_shrunk.any_false() {
                    nearest(simd, self.full, [&s[position], &t[position]], out);
                }
                if is_shrunk.any_true() {
                    self.shrunk([&s[position], &t[position], &level[position]], out);
                }
            }
        });
    }

    /// Of the points whose level is above 0.
    fn shrunk(&self, [s, t, level]: [&Lanes; 3], out: &mut Lanes) {
        let coarsest = self.reduced.len() as u32 * WHOLE;
        for (lane, out) in out.iter_mut().enumerate().filter(|&(lane, _)| level[lane] > 0.0) {
            let level = ((level[lane] * WHOLE as f32) as u32).min(coarsest);
            let finer = (level / WHOLE) as usize;
            let fine = blended(self.level(finer), s[lane], t[lane]);
            let coarse = blended(self.level(finer + 1), s[lane], t[lane]);
            let share = u64::from(level % WHOLE);
            let texel = Spread::of_shares(fine.0 * (u64::from(WHOLE) - share) + coarse.0 * share);
            *out = f32::from_bits(texel.packed());
        }
    }
}

/// A pixel with 16 bits for each of its bytes, so that one multiplication scales all four.
#[derive(Clone, Copy)]
struct Spread(u64);

impl Spread {
    const BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    const HALVES: u64 = 0x0080_0080_0080_0080;

    #[inline(always)]
    fn new(pixel: [u8; 4]) -> Self {
        let packed = u64::from(u32::from_le_bytes(pixel));
        Self((packed | packed << 24) & Self::BYTES)
    }

    /// From a sum of pixels times their shares, which make a [`WHOLE`].
    #[inline(always)]
    fn of_shares(sum: u64) -> Self {
        Self((sum + Self::HALVES) >> 8 & Self::BYTES)
    }

    #[inline(always)]
    fn packed(self) -> u32 {
        (self.0 | self.0 >> 24) as u32
    }
}

#[inline(always)]
fn nearest<S: Simd>(simd: S, image: &Image, [s, t]: [&Lanes; 2], out: &mut Lanes) {
    let columns = pixels_along(Vector::load_array_ref(simd, s), image.width);
    let rows = pixels_along(Vector::load_array_ref(simd, t), image.height);
    let positions = rows * image.width as i32 + columns;
    for (out, &position) in out.iter_mut().zip(positions.as_array()) {
        *out = f32::from_le_bytes(image.pixels[position as usize]);
    }
}

/// The pixel that each place from 0 to 1 is in, or the nearest on the edge.
#[inline(always)]
fn pixels_along<S: Simd>(places: Vector<S>, length: usize) -> i32x16<S> {
    let inside = min(max(places, Vector::splat(places.simd, 0.0)), Vector::splat(places.simd, 1.0));
    (inside * length as f32).to_int::<i32x16<S>>().min(length as i32 - 1)
}

/// The two pixels whose centres a place lies between, along one side of an image.
struct Between {
    first: usize,
    second: usize,
    /// The second's, of a [`WHOLE`].
    share: u64,
}

impl Between {
    #[inline(always)]
    fn new(place: f32, length: usize) -> Self {
        let whole = i64::from(WHOLE);
        let last = length as i64 - 1;
        let steps = ((place * length as f32 - 0.5) * WHOLE as f32 + 0.5) as i64;
        let steps = steps.max(0).min(last * whole) as u64;
        let first = (steps / u64::from(WHOLE)) as usize;
        Self { first, second: (first + 1).min(length - 1), share: steps % u64::from(WHOLE) }
    }
}

#[inline(always)]
fn blended(image: &Image, s: f32, t: f32) -> Spread {
    let whole = u64::from(WHOLE);
    let across = Between::new(s, image.width);
    let down = Between::new(t, image.height);
    let pixel = |column: usize, row: usize| Spread::new(image.pixels[row * image.width + column]).0;
    let both = (across.share * down.share + whole / 2) / whole;
    Spread::of_shares(
        pixel(across.first, down.first) * (whole + both - across.share - down.share)
            + pixel(across.second, down.first) * (across.share - both)
            + pixel(across.first, down.second) * (down.share - both)
            + pixel(across.second, down.second) * both,
    )
}

fn halved(image: &Image) -> Image {
    let width = (image.width / 2).max(1);
    let height = (image.height / 2).max(1);
    Image::from_fn(width, height, &|x, y| {
        let s = (x as f32 + 0.5) / width as f32;
        let t = (y as f32 + 0.5) / height as f32;
        blended(image, s, t).packed().to_le_bytes()
    })
}
