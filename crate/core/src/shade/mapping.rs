//! From a point on the object to a place in a texture: TMAP, falloff and the projections.

use core::f32::consts::{PI, TAU};

use super::num::{Num, ONE, Triple, ZERO};
use crate::formats::lightwave::block::{Falloff, Mapping};

/// A place in an image, with v pointing up.
#[derive(Clone, Copy)]
pub struct Uv<'p> {
    pub uv: [Num<'p>; 2],
    /// By how much u jumps where a wrapped projection meets itself, or 0.
    pub seam: f32,
}

impl<'p> From<[Num<'p>; 2]> for Uv<'p> {
    fn from(uv: [Num<'p>; 2]) -> Self {
        Self { uv, seam: 0.0 }
    }
}

impl Mapping {
    /// Applies bank, heading and pitch, in that order.
    pub fn rotate<'p>(&self, Triple([x, y, z]): Triple<'p>) -> Triple<'p> {
        let turn = |a: Num<'p>, b: Num<'p>, angle: f32| {
            let (sin, cos) = libm::sincosf(angle);
            (a * cos + b * sin, b * cos - a * sin)
        };
        let [heading, pitch, bank] = self.rotation;
        let (x, y) = turn(x, y, bank);
        let (x, z) = turn(x, z, heading);
        let (y, z) = turn(y, z, pitch);
        Triple([x, y, z])
    }

    /// A point relative to the texture's centre and axes, before SIZE.
    pub fn offset<'p>(&self, position: Triple<'p>) -> Triple<'p> {
        self.rotate(position - self.centre)
    }

    /// An offset in units of SIZE, which may be 0 on an unused axis.
    pub fn scaled<'p>(&self, offset: Triple<'p>) -> Triple<'p> {
        offset * self.size.map(|size| if size.abs() < 1e-20 { 0.0 } else { 1.0 / size })
    }

    /// The share of a layer's opacity that is left at an offset.
    pub fn falloff<'p>(&self, offset: Triple<'p>) -> Num<'p> {
        let distances = offset.map(&Num::abs) * self.falloff_rates;
        let left = |distance: Num<'p>| (ONE - distance).max(0.0);
        match self.falloff {
            Falloff::Cubic => distances.0.into_iter().fold(ONE, |product, distance| product * left(distance)),
            Falloff::Spherical => left(distances.length()),
            Falloff::Linear(axis) => left(distances.0[axis]),
        }
    }

    pub fn planar<'p>(&self, offset: Triple<'p>, axis: usize) -> [Num<'p>; 2] {
        let [x, y, z] = (self.scaled(offset) + 0.5).0;
        [[z, y], [x, z], [x, y]][axis]
    }

    pub fn cylindrical<'p>(&self, offset: Triple<'p>, axis: usize, repeats: f32) -> Uv<'p> {
        Uv { uv: [longitude(offset, axis) * repeats, self.scaled(offset).0[axis] + 0.5], seam: repeats }
    }

    /// Planar along the axis nearest to the polygon's normal, with opposite faces not mirrored.
    pub fn cubic<'p>(&self, offset: Triple<'p>, facet: Triple<'p>) -> [Num<'p>; 2] {
        let [x, y, z] = self.rotate(facet).map(&Num::abs).0;
        // The margin keeps a face at exactly 45 degrees from flickering between two axes.
        let (y_beats_x, z_beats_both) = (y.above(x + 1e-4), z.above(x.max(y) + 1e-4));
        let [along_x, along_y, along_z] = [0, 1, 2].map(|axis| self.planar(offset, axis));
        [0, 1].map(|at| z_beats_both.select(along_z[at], y_beats_x.select(along_y[at], along_x[at])))
    }
}

/// The two components across an axis.
fn across(Triple([x, y, z]): Triple, axis: usize) -> [Num; 2] {
    [[ZERO - z, y], [x, ZERO - z], [x, y]][axis]
}

fn longitude(offset: Triple, axis: usize) -> Num {
    let [a, b] = across(offset, axis);
    a.atan2(b) / TAU + 0.5
}

pub fn spherical(offset: Triple, axis: usize, [across_repeats, down_repeats]: [f32; 2]) -> Uv {
    let [a, b] = across(offset, axis);
    let latitude = offset.0[axis].atan2((a * a + b * b).sqrt()) / PI + 0.5;
    Uv { uv: [longitude(offset, axis) * across_repeats, latitude * down_repeats], seam: across_repeats }
}
