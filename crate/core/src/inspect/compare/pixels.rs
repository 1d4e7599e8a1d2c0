//! How two pictures differ.

use crate::{
    base::{limits, words::grouped},
    catalog::Address,
    image::{Image, Rgba},
    inspect::{Inspector, Look},
    prelude::*,
};

/// Two pictures laid over each other at their top left corners.
pub struct Difference {
    /// Black where they agree, and never darker than a quarter where they do not, so that no change hides.
    pub image: Image,
    /// How many pixels differ, counting those that only one has.
    pub changed: usize,
    /// The largest difference in any channel.
    pub greatest: u8,
}

impl Inspector<'_> {
    /// Compares two pictures, pixel by pixel. Equal pixels do not make equal files: see [`Self::compare`].
    pub fn difference(self, left: &Address, right: &Address) -> Result<Difference, String> {
        let left = self.picture(left, &Look::default())?;
        let right = self.picture(right, &Look::default())?;
        let width = left.width.max(right.width);
        let height = left.height.max(right.height);
        if width.saturating_mul(height) > limits::PIXELS {
            let limit = grouped(limits::PIXELS);
            return Err(format!(
                "Laid over each other, these have more than {limit} pixels, which is the limit."
            ));
        }
        let mut pixels = Vec::with_capacity(width * height);
        let mut changed = 0;
        let mut greatest = 0;
        for y in 0..height {
            for x in 0..width {
                let gaps = gaps(left.get(x, y), right.get(x, y));
                let widest = gaps.into_iter().fold(0, u8::max);
                changed += usize::from(widest > 0);
                greatest = greatest.max(widest);
                pixels.push(highlight(gaps));
            }
        }
        Ok(Difference { image: Image { width, height, pixels, complete: true }, changed, greatest })
    }
}

/// How far apart two pixels are in each channel.
fn gaps(left: Option<Rgba>, right: Option<Rgba>) -> [u8; 4] {
    match (left, right) {
        (Some(left), Some(right)) => core::array::from_fn(|channel| left[channel].abs_diff(right[channel])),
        (None, None) => [0; 4],
        _ => [255; 4],
    }
}

/// A gap in alpha shows in all three colours.
fn highlight([red, green, blue, alpha]: [u8; 4]) -> Rgba {
    let brightened = |own: u8| match own.max(alpha) {
        0 => 0,
        gap => (gap - gap / 4).saturating_add(64),
    };
    [brightened(red), brightened(green), brightened(blue), 255]
}
