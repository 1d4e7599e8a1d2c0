//! How two pictures differ.

use crate::{
    base::limits,
    image::{Image, Rgba},
    inspect::error::{Error, Result},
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

impl Difference {
    pub(in crate::inspect) fn of(left: &Image, right: &Image) -> Result<Self> {
        let width = left.width.max(right.width);
        let height = left.height.max(right.height);
        if width.saturating_mul(height) > limits::PIXELS {
            return Err(Error::TooLargeToCompare);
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
        Ok(Self { image: Image { width, height, pixels, complete: true }, changed, greatest })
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
