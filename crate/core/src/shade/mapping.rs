//! From a point on a model to a place in a texture: placement, falloff and the projections.

use core::f32::consts::{PI, TAU};

use super::{
    num::{Num, ONE, ZERO},
    point::{Place, Point},
    triple::Triple,
};
use crate::model::{Axis, Falloff, Layer, Placement, Setting, Ties};

/// Keeps a face at exactly 45 degrees from flickering between two axes of a cubic projection.
const CUBIC_MARGIN: f32 = 1e-4;

/// A place in an image, with v pointing up.
#[derive(Clone, Copy)]
pub struct Uv<'g> {
    pub u: Num<'g>,
    pub v: Num<'g>,
    /// By how much u jumps where a wrapped projection meets itself, or 0.
    pub seam: Num<'g>,
}

impl<'g> Uv<'g> {
    pub fn new(u: Num<'g>, v: Num<'g>) -> Self {
        Self { u, v, seam: ZERO }
    }
}

/// A layer's [`Placement`], as a scene may drive it.
pub struct Frame<'g> {
    centre: Triple<'g>,
    pub size: Triple<'g>,
    rotation: Triple<'g>,
    falloff: Falloff,
    falloff_rates: Triple<'g>,
}

impl<'g> Frame<'g> {
    pub fn of(layer: &Layer, point: &Point<'g>) -> Self {
        let Placement { centre, size, rotation, falloff, falloff_rates } = layer.placement;
        let driven =
            |setting, stored: [f32; 3]| point.driven_triple(&layer.ties.tracks, setting, stored.into());
        Self {
            centre: driven(Setting::Centre, centre),
            size: driven(Setting::Size, size),
            rotation: driven(Setting::Rotation, rotation),
            falloff,
            falloff_rates: driven(Setting::Falloff, falloff_rates),
        }
    }

    /// A place relative to its centre and axes, in metres.
    pub fn locate(&self, Place { position, facet }: Place<'g>) -> Place<'g> {
        Place { position: self.rotate(position - self.centre), facet: self.rotate(facet) }
    }

    /// Applies bank, heading and pitch, in that order.
    fn rotate(&self, Triple([x, y, z]): Triple<'g>) -> Triple<'g> {
        let [heading, pitch, bank] = self.rotation.0;
        let [x, y] = turn(x, y, bank);
        let [x, z] = turn(x, z, heading);
        let [y, z] = turn(y, z, pitch);
        Triple([x, y, z])
    }

    /// An offset in units of its size.
    pub fn scaled(&self, offset: Triple<'g>) -> Triple<'g> {
        offset * self.size.map(|size| size.abs().above(1e-20).select(ONE / size, ZERO))
    }

    /// The share of a layer's opacity that is left at an offset.
    pub fn falloff(&self, offset: Triple<'g>) -> Num<'g> {
        let losses = offset.map(Num::abs) * self.falloff_rates;
        let left = |loss: Num<'g>| (ONE - loss).max(0.0);
        match self.falloff {
            Falloff::Cubic => {
                let [x, y, z] = losses.0.map(left);
                x * y * z
            }
            Falloff::Spherical => left(losses.length()),
            Falloff::Linear(axis) => left(losses.0[axis as usize]),
        }
    }

    pub fn planar(&self, offset: Triple<'g>, axis: Axis) -> Uv<'g> {
        let [x, y, z] = (self.scaled(offset) + 0.5).0;
        match axis {
            Axis::X => Uv::new(z, y),
            Axis::Y => Uv::new(x, z),
            Axis::Z => Uv::new(x, y),
        }
    }

    /// Planar along the axis nearest to the polygon's normal, with opposite faces not mirrored.
    pub fn cubic(&self, place: Place<'g>) -> Uv<'g> {
        let [x, y, z] = place.facet.map(Num::abs).0;
        let y_beats_x = y.above(x + CUBIC_MARGIN);
        let z_beats_both = z.above(x.max(y) + CUBIC_MARGIN);
        let choose = |x, y, z| z_beats_both.select(z, y_beats_x.select(y, x));
        let [on_x, on_y, on_z] = [Axis::X, Axis::Y, Axis::Z].map(|axis| self.planar(place.position, axis));
        Uv::new(choose(on_x.u, on_y.u, on_z.u), choose(on_x.v, on_y.v, on_z.v))
    }

    pub fn cylindrical(&self, offset: Triple<'g>, axis: Axis, [around, up]: [Num<'g>; 2]) -> Uv<'g> {
        let height = self.scaled(offset).0[axis as usize];
        Uv { u: longitude(offset, axis) * around, v: (height + 0.5) * up, seam: around }
    }
}

/// A point in the coordinates that a layer is laid in: its object's or the world's, and then its reference's.
pub fn place_for<'g>(ties: &Ties, point: &Point<'g>) -> Place<'g> {
    let place = if ties.in_world { point.world } else { point.own };
    let Some((scenery, slot)) = point.cue(ties.reference.slot) else { return place };
    let matrix = scenery.cued_matrix(slot);
    Place { position: matrix.point(place.position), facet: matrix.vector(place.facet).normalised() }
}

fn turn<'g>(a: Num<'g>, b: Num<'g>, angle: Num<'g>) -> [Num<'g>; 2] {
    let [sin, cos] = angle.sin_cos();
    [a * cos + b * sin, b * cos - a * sin]
}

pub fn spherical<'g>(offset: Triple<'g>, axis: Axis, [around, down]: [Num<'g>; 2]) -> Uv<'g> {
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
