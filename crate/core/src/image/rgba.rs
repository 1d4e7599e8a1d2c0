//! A picture in memory.

use super::colour::{Rgba, channel_alone};
use crate::prelude::*;

/// Pixels, top row first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Image {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// `width * height` pixels.
    pub pixels: Vec<Rgba>,
    /// Whether the file held every pixel. Those that it lacked are transparent black.
    pub complete: bool,
}

impl Image {
    /// An image whose pixel at `x`, `y` is `pixel(x, y)`.
    pub fn from_fn(width: usize, height: usize, pixel: &dyn Fn(usize, usize) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels, complete: true }
    }

    /// The pixels as bytes.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The pixel at `x`, `y`, if that is inside.
    pub fn get(&self, x: usize, y: usize) -> Option<Rgba> {
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Whether any pixel is less than opaque.
    pub fn has_alpha(&self) -> bool {
        self.pixels.iter().any(|pixel| pixel[3] != 255)
    }

    /// One channel, as opaque grey.
    pub fn channel(&self, channel: usize) -> Self {
        let pixels = self.pixels.iter().map(|&pixel| channel_alone(pixel, channel)).collect();
        Self { pixels, ..*self }
    }
}
