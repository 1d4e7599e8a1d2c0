//! Reading an image as the page's GPU is set to: the nearest pixel at full size, and blended when shrunk.

use alloc::sync::Arc;

use glam::Vec4;

use crate::{image::Image, prelude::*};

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

    /// Red, green, blue and alpha from 0 to 1. `s` and `t` run from 0 to 1, rightward and downward.
    #[inline]
    pub(super) fn texel(&self, s: f32, t: f32, level: f32) -> [f32; 4] {
        let bytes = if level > 0.0 { self.shrunk(s, t, level) } else { nearest(self.full, s, t) };
        (bytes / 255.0).into()
    }

    fn shrunk(&self, s: f32, t: f32, level: f32) -> Vec4 {
        let level = level.min(self.reduced.len() as f32);
        let finer = level as usize;
        let fine = blended(self.level(finer), s, t);
        let coarse = blended(self.level(finer + 1), s, t);
        fine.lerp(coarse, level - finer as f32)
    }
}

/// The pixel at `x`, `y`, or the nearest on the edge.
#[inline]
fn pixel(image: &Image, x: usize, y: usize) -> Vec4 {
    let column = x.min(image.width - 1);
    let row = y.min(image.height - 1);
    image.pixels[row * image.width + column].map(f32::from).into()
}

#[inline]
fn nearest(image: &Image, s: f32, t: f32) -> Vec4 {
    pixel(image, (s * image.width as f32) as usize, (t * image.height as f32) as usize)
}

fn blended(image: &Image, s: f32, t: f32) -> Vec4 {
    let x = (s * image.width as f32 - 0.5).max(0.0);
    let y = (t * image.height as f32 - 0.5).max(0.0);
    let left = x as usize;
    let top = y as usize;
    let along = |row| pixel(image, left, row).lerp(pixel(image, left + 1, row), x - left as f32);
    along(top).lerp(along(top + 1), y - top as f32)
}

fn halved(image: &Image) -> Image {
    let width = (image.width / 2).max(1);
    let height = (image.height / 2).max(1);
    Image::from_fn(width, height, &|x, y| {
        let s = (x as f32 + 0.5) / width as f32;
        let t = (y as f32 + 0.5) / height as f32;
        blended(image, s, t).to_array().map(|level| (level + 0.5) as u8)
    })
}
