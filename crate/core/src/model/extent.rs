//! Boxes along the axes, each as its least and its greatest corner.

use glam::Vec3;

/// The box around some points.
pub fn extent(positions: &[[f32; 3]]) -> [Vec3; 2] {
    let points = || positions.iter().copied().map(Vec3::from);
    [points().reduce(Vec3::min), points().reduce(Vec3::max)].map(Option::unwrap_or_default)
}

/// Bits 0, 1 and 2 of a corner's position say whether its x, y and z are the greater.
pub fn box_corners(extent: [Vec3; 2]) -> [Vec3; 8] {
    core::array::from_fn(|corner| Vec3::from([0, 1, 2].map(|axis| extent[corner >> axis & 1][axis])))
}
