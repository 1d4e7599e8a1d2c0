//! Smooth lines, for gauges as PNGs and thumbnails.

use core::ops::Range;

use glam::Vec2;

use super::{Image, Rgba};

/// Draws a line `width` pixels wide with round ends, over an opaque image.
pub fn stroke(image: &mut Image, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
    let along = to - from;
    let reach = width / 2.0 + 0.5;
    // Walking the longer axis visits a band around the line, not its whole bounding box.
    let major = usize::from(along.x.abs() < along.y.abs());
    let minor = 1 - major;
    let half_band = reach * core::f32::consts::SQRT_2;
    let sides = [image.width, image.height];
    let first = from[major].min(to[major]) - reach;
    let last = from[major].max(to[major]) + reach;
    for step in pixels_between(first, last, sides[major]) {
        let centre = from[minor] + along[minor] * share(step as f32 + 0.5 - from[major], along[major]);
        for across in pixels_between(centre - half_band, centre + half_band, sides[minor]) {
            let [x, y] = if major == 0 { [step, across] } else { [across, step] };
            let offset = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - from;
            let nearest = along * share(offset.dot(along), along.length_squared());
            let cover = reach - offset.distance(nearest);
            if cover > 0.0 {
                blend(&mut image.pixels[y * image.width + x], colour, cover.min(1.0));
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

fn blend(pixel: &mut Rgba, colour: Rgba, cover: f32) {
    for (channel, over) in pixel.iter_mut().zip(colour) {
        let under = f32::from(*channel);
        *channel = (under + (f32::from(over) - under) * cover + 0.5) as u8;
    }
}
