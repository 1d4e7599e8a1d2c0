//! From a point on a model to a place in a texture: placement, falloff and the projections.

use core::f32::consts::{PI, TAU};

use super::{
    num::{Num, ONE},
    triple::Triple,
};
use crate::model::{Axis, Falloff, Placement};

/// Keeps a face at exactly 45 degrees from flickering between two axes of a cubic projection.
const CUBIC_MARGIN: f32 = 1e-4;

/// A place in an image, with v pointing up.
#[derive(Clone, Copy)]
pub struct Uv<'g> {
    pub u: Num<'g>,
    pub v: Num<'g>,
    /// By how much u jumps where a wrapped projection meets itself, or 0.
    pub seam: f32,
}

impl<'g> Uv<'g> {
    pub fn new(u: Num<'g>, v: Num<'g>) -> Self {
        Self { u, v, seam: 0.0 }
    }
}

/// A point relative to a texture's centre and axes, in metres.
pub fn offset<'g>(placement: &Placement, position: Triple<'g>) -> Triple<'g> {
    rotate(placement, position - placement.centre)
}

/// Applies bank, heading and pitch, in that order.
fn rotate<'g>(placement: &Placement, Triple([x, y, z]): Triple<'g>) -> Triple<'g> {
    let [heading, pitch, bank] = placement.rotation;
    let [x, y] = turn(x, y, bank);
    let [x, z] = turn(x, z, heading);
    let [y, z] = turn(y, z, pitch);
    Triple([x, y, z])
}

fn turn<'g>(a: Num<'g>, b: Num<'g>, angle: f32) -> [Num<'g>; 2] {
    let (sin, cos) = libm::sincosf(angle);
    [a * cos + b * sin, b * cos - a * sin]
}

/// An offset in units of the texture's size.
pub fn scaled<'g>(placement: &Placement, offset: Triple<'g>) -> Triple<'g> {
    let inverse = |size: f32| if size.abs() < 1e-20 { 0.0 } else { 1.0 / size };
    offset * placement.size.map(inverse)
}

/// The share of a layer's opacity that is left at an offset.
pub fn falloff<'g>(placement: &Placement, offset: Triple<'g>) -> Num<'g> {
    let losses = offset.map(Num::abs) * placement.falloff_rates;
    let left = |loss: Num<'g>| (ONE - loss).max(0.0);
    match placement.falloff {
        Falloff::Cubic => {
            let [x, y, z] = losses.0.map(left);
            x * y * z
        }
        Falloff::Spherical => left(losses.length()),
        Falloff::Linear(axis) => left(losses.0[axis as usize]),
    }
}

pub fn planar<'g>(placement: &Placement, offset: Triple<'g>, axis: Axis) -> Uv<'g> {
    let [x, y, z] = (scaled(placement, offset) + 0.5).0;
    match axis {
        Axis::X => Uv::new(z, y),
        Axis::Y => Uv::new(x, z),
        Axis::Z => Uv::new(x, y),
    }
}

/// Planar along the axis nearest to the polygon's normal, with opposite faces not mirrored.
pub fn cubic<'g>(placement: &Placement, offset: Triple<'g>, facet: Triple<'g>) -> Uv<'g> {
    let [x, y, z] = rotate(placement, facet).map(Num::abs).0;
    let y_beats_x = y.above(x + CUBIC_MARGIN);
    let z_beats_both = z.above(x.max(y) + CUBIC_MARGIN);
    let choose = |x, y, z| z_beats_both.select(z, y_beats_x.select(y, x));
    let [on_x, on_y, on_z] = [Axis::X, Axis::Y, Axis::Z].map(|axis| planar(placement, offset, axis));
    Uv::new(choose(on_x.u, on_y.u, on_z.u), choose(on_x.v, on_y.v, on_z.v))
}

pub fn cylindrical<'g>(
    placement: &Placement,
    offset: Triple<'g>,
    axis: Axis,
    [around, up]: [f32; 2],
) -> Uv<'g> {
    let height = scaled(placement, offset).0[axis as usize];
    Uv { u: longitude(offset, axis) * around, v: (height + 0.5) * up, seam: around }
}

pub fn spherical(offset: Triple, axis: Axis, [around, down]: [f32; 2]) -> Uv {
    let [a, b] = across(offset, axis);
    let from_axis = (a * a + b * b).sqrt();
    let latitude = offset.0[axis as usize].atan2(from_axis) / PI + 0.5;
    Uv { u: longitude(offset, axis) * around, v: latitude * down, seam: around }
}

fn longitude(offset: Triple, axis: Axis) -> Num {
    let [a, b] = across(offset, axis);
    a.atan2(b) / TAU + 0.5
}

/// The two components across an axis.
fn across(Triple([x, y, z]): Triple, axis: Axis) -> [Num; 2] {
    match axis {
        Axis::X => [-z, y],
        Axis::Y => [x, -z],
        Axis::Z => [x, y],
    }
}
