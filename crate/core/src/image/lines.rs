//! Smooth lines, for gauges as PNGs and thumbnails.

use glam::Vec2;

use super::{Image, Rgba};

/// Draws a line `width` pixels wide with round ends, over an opaque image.
pub fn stroke(image: &mut Image, from: Vec2, to: Vec2, width: f32, colour: Rgba) {
    let (along, reach) = (to - from, width / 2.0 + 0.5);
    // Walking the longer axis visits a band around the line, not its whole bounding box.
    let (major, minor) = if along.x.abs() >= along.y.abs() { (0, 1) } else { (1, 0) };
    let sizes = [image.width, image.height];
    let band =
        |low: f32, high: f32, axis: usize| low as usize..(high as usize).saturating_add(1).min(sizes[axis]);
    let share = |part: f32, whole: f32| if whole == 0.0 { 0.0 } else { (part / whole).clamp(0.0, 1.0) };
    for step in band(from[major].min(to[major]) - reach, from[major].max(to[major]) + reach, major) {
        let centre = from[minor] + along[minor] * share(step as f32 + 0.5 - from[major], along[major]);
        for across in band(centre - 2.0 * reach, centre + 2.0 * reach, minor) {
            let (x, y) = if major == 0 { (step, across) } else { (across, step) };
            let offset = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - from;
            let distance = (offset - along * share(offset.dot(along), along.length_squared())).length();
            let cover = (reach - distance).clamp(0.0, 1.0);
            for (under, over) in image.pixels[y * image.width + x].iter_mut().zip(colour) {
                *under = (f32::from(*under) + (f32::from(over) - f32::from(*under)) * cover + 0.5) as u8;
            }
        }
    }
}
