//! From heights to the normals that they tilt.

use glam::{Vec2, Vec3};

use crate::{
    image::{Image, from_unit},
    prelude::*,
};

/// A height in metres for each texel, top row first.
pub struct Relief {
    pub heights: Vec<f32>,
    pub width: usize,
    /// How many texels a metre of the surface crosses, rightward and downward.
    pub texels_per_metre: Vec2,
    /// Whether each pair of opposite edges meets.
    pub repeats: [bool; 2],
}

/// Normals in tangent space: red rightward, green upward and blue outward.
pub fn normal_map(relief: &Relief) -> Image {
    let &Relief { ref heights, width, texels_per_metre, repeats } = relief;
    let height = heights.len() / width;
    Image::from_fn(width, height, &|x, y| {
        let [left, right] = neighbours(x, width, repeats[0]);
        let [above, below] = neighbours(y, height, repeats[1]);
        let rightward = heights[y * width + right] - heights[y * width + left];
        let upward = heights[above * width + x] - heights[below * width + x];
        let slope = Vec2::new(rightward, upward) / 2.0 * texels_per_metre;
        let normal = (-slope).extend(1.0).normalize_or(Vec3::Z);
        from_unit((normal * 0.5 + 0.5).into())
    })
}

fn neighbours(at: usize, length: usize, repeats: bool) -> [usize; 2] {
    let last = length - 1;
    let before = at.checked_sub(1).unwrap_or(if repeats { last } else { 0 });
    let after = if repeats && at == last { 0 } else { last.min(at + 1) };
    [before, after]
}
