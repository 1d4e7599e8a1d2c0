//! RGBA images, and the vector loops that fill them.

mod canvas;
mod colour;
pub(crate) mod convert;
pub(crate) mod lines;
pub(crate) mod runs;
mod thumbnail;

pub(crate) use self::canvas::Canvas;
pub use self::colour::Colour;
use crate::prelude::*;

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

/// What stands where a file has no pixels left.
pub(crate) const CLEAR: Rgba = [0; 4];

/// Runs the body with the widest vector instructions at hand: SIMD128 in wasm.
macro_rules! vectorised {
    ($simd:ident => $body:expr) => {{
        let level = fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline());
        fearless_simd::dispatch!(level, $simd => $body)
    }};
}
pub(crate) use vectorised;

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
        let pixels = self.pixels.iter().map(|pixel| grey(pixel[channel % 4])).collect();
        Self { pixels, ..*self }
    }
}

pub(crate) const fn grey(level: u8) -> Rgba {
    [level, level, level, 255]
}

/// An opaque pixel from components that run from 0 to 1.
pub(crate) fn from_unit(colour: [f32; 3]) -> Rgba {
    let [r, g, b] = colour.map(|component| (component * 255.0 + 0.5) as u8);
    [r, g, b, 255]
}

/// `#RRGGBB`, with alpha added where it is not opaque.
pub(crate) fn css(pixel: Rgba) -> String {
    Colour(pixel).to_string()
}
