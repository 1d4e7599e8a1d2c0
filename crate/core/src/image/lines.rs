//! Smooth lines, for gauges as PNGs and thumbnails.

use core::ops::Range;

use glam::Vec2;

use super::{Image, Rgba};

/// A straight line with round ends, in pixels.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    pub width: f32,
}

impl Segment {
    /// How far from its middle it still tints a pixel.
    fn reach(self) -> f32 {
        self.width / 2.0 + 0.5
    }

    /// How much of the pixel at `x`, `y` it covers, if any.
    pub fn cover(self, x: usize, y: usize) -> Option<f32> {
        let along = self.to - self.from;
        let offset = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - self.from;
        let nearest = along * share(offset.dot(along), along.length_squared());
        let cover = self.reach() - offset.distance(nearest);
        (cover > 0.0).then(|| cover.min(1.0))
    }

    /// Draws it over an opaque image.
    pub fn draw(self, image: &mut Image, colour: Rgba) {
        let Self { from, to, .. } = self;
        let along = to - from;
        // Walking the longer axis visits a band around the line, not its whole bounding box.
        let major = usize::from(along.x.abs() < along.y.abs());
        let minor = 1 - major;
        let half_band = self.reach() * core::f32::consts::SQRT_2;
        let sides = [image.width, image.height];
        let first = from[major].min(to[major]) - self.reach();
        let last = from[major].max(to[major]) + self.reach();
        for step in pixels_between(first, last, sides[major]) {
            let centre = from[minor] + along[minor] * share(step as f32 + 0.5 - from[major], along[major]);
            for across in pixels_between(centre - half_band, centre + half_band, sides[minor]) {
                let [x, y] = if major == 0 { [step, across] } else { [across, step] };
                if let Some(cover) = self.cover(x, y) {
                    let pixel = &mut image.pixels[y * image.width + x];
                    *pixel = blended(*pixel, colour, cover);
                }
            }
        }
    }
}

fn pixels_between(low: f32, high: f32, side: usize) -> Range<usize> {
    let end = (high as usize).saturating_add(1);
    low as usize..end.min(side)
}

/// `part / whole`, from 0 to 1.
fn share(part: f32, whole: f32) -> f32 {
    if whole == 0.0 { 0.0 } else { (part / whole).clamp(0.0, 1.0) }
}

/// A pixel of which a colour covers some share.
pub fn blended(pixel: Rgba, colour: Rgba, cover: f32) -> Rgba {
    core::array::from_fn(|channel| {
        let under = f32::from(pixel[channel]);
        let over = f32::from(colour[channel]);
        (under + (over - under) * cover + 0.5) as u8
    })
}
