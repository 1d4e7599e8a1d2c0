//! Small copies of images. Each pixel averages up to 4 × 4 of the original's.

use super::{CLEAR, Canvas, Image, Rgba};
use crate::prelude::*;

const MOST_TAPS: usize = 4;

/// How one side of an image shrinks.
struct Axis {
    original: usize,
    shrunk: usize,
    /// How many of the original's rows or columns each new one averages.
    taps: usize,
}

impl Axis {
    /// Across and down, for a copy no larger than `side` either way.
    fn both(width: usize, height: usize, side: usize) -> [Self; 2] {
        let longest = width.max(height);
        let side = side.min(longest);
        let taps = longest.div_ceil(side).min(MOST_TAPS);
        [width, height].map(|original| Self {
            original,
            shrunk: scaled(original, side, longest).max(1),
            taps,
        })
    }

    /// The original rows or columns that are sampled, `taps` for each new one, in order.
    fn samples(&self) -> Vec<usize> {
        let count = self.shrunk * self.taps;
        (0..count).map(|sample| scaled(2 * sample + 1, self.original, 2 * count)).collect()
    }
}

/// The product can pass 32 bits, which is all that `usize` has in wasm.
fn scaled(number: usize, times: usize, over: usize) -> usize {
    (number as u64 * times as u64 / over as u64) as usize
}

impl Image {
    /// A copy no larger than `side` either way.
    pub fn thumbnail(&self, side: usize) -> Self {
        if self.width.max(self.height) <= side {
            return self.clone();
        }
        let [across, down] = Axis::both(self.width, self.height, side);
        Self { complete: self.complete, ..average(&self.pixels, &across, &down, &down.samples()) }
    }

    /// The same thumbnail of an image that is not yet drawn, for which only the sampled rows are.
    pub(crate) fn drawn_small(
        width: usize,
        height: usize,
        side: usize,
        draw: impl FnOnce(&mut Canvas) -> bool,
    ) -> Self {
        let [across, down] = Axis::both(width, height, side);
        let samples = down.samples();
        let mut rows = samples.clone();
        rows.dedup();
        let mut pixels = vec![CLEAR; width * rows.len()];
        let complete = draw(&mut Canvas::of_rows(width, &rows, &mut pixels));

        let position = |&sample: &usize| rows.partition_point(|&row| row < sample);
        let positions: Vec<_> = samples.iter().map(position).collect();
        Self { complete, ..average(&pixels, &across, &down, &positions) }
    }
}

/// `rows` says where in `pixels` each of the samples of `down` is.
fn average(pixels: &[Rgba], across: &Axis, down: &Axis, rows: &[usize]) -> Image {
    let columns = across.samples();
    Image::from_fn(across.shrunk, down.shrunk, &|x, y| {
        let mut sums = [0; 4];
        for row in &rows[y * down.taps..][..down.taps] {
            for column in &columns[x * across.taps..][..across.taps] {
                let pixel = pixels[row * across.original + column];
                sums = core::array::from_fn(|channel| sums[channel] + usize::from(pixel[channel]));
            }
        }
        sums.map(|sum| (sum / (across.taps * down.taps)) as u8)
    })
}
