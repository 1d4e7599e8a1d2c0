//! Finding a place on a model: along a ray, or nearest to a point.

use glam::Vec3;

use super::{
    buffers::Primitive,
    ids::{LevelId, MaterialId, NodeId},
    tree::Model,
};

/// A place within a triangle.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// What the triangle is drawn with.
    pub material: MaterialId,
    /// Its vertex numbers.
    pub triangle: [u32; 3],
    /// Each corner's share in the place.
    pub weights: [f32; 3],
}

/// The sides of a primitive's triangles that are on show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sides {
    /// It is hidden.
    Neither,
    /// Its backs are culled.
    Front,
    /// It is double-sided.
    Both,
}

impl Hit {
    /// The value here of something that each vertex has; 0 if the buffer is empty.
    pub fn interpolate<const N: usize>(&self, buffer: &[[f32; N]]) -> [f32; N] {
        let [a, b, c] = self.triangle.map(|vertex| buffer.get(vertex as usize).unwrap_or(&[0.0; N]));
        let [u, v, w] = self.weights;
        core::array::from_fn(|component| a[component] * u + b[component] * v + c[component] * w)
    }
}

/// How well one triangle answers a search.
struct Approach {
    /// Less is better.
    distance: f32,
    weights: [f32; 3],
}

impl Model {
    /// The first triangle that a ray meets.
    pub fn cast_ray(
        &self,
        level: LevelId,
        origin: [f32; 3],
        direction: [f32; 3],
        sides: impl Fn(NodeId, &Primitive) -> Sides,
    ) -> Option<Hit> {
        self.closest(level, |node, primitive, triangle| {
            meet(origin.into(), direction.into(), self.corners(triangle), sides(node, primitive))
        })
    }

    /// The place nearest to a point, on the triangles that are candidates.
    pub fn nearest(
        &self,
        level: LevelId,
        point: [f32; 3],
        is_candidate: impl Fn(&Primitive, [u32; 3]) -> bool,
    ) -> Option<Hit> {
        self.closest(level, |_, primitive, triangle| {
            is_candidate(primitive, triangle).then(|| approach(point.into(), self.corners(triangle)))
        })
    }

    fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        self.buffers.corners(triangle).map(Vec3::from)
    }

    fn closest(
        &self,
        level: LevelId,
        measure: impl Fn(NodeId, &Primitive, [u32; 3]) -> Option<Approach>,
    ) -> Option<Hit> {
        let mut least = f32::INFINITY;
        let mut best = None;
        for (node, primitive) in self.primitives(level) {
            for &triangle in self.buffers.triangles(primitive) {
                if let Some(Approach { distance, weights }) = measure(node, primitive, triangle)
                    && distance < least
                {
                    least = distance;
                    best = Some(Hit { material: primitive.material, triangle, weights });
                }
            }
        }
        best
    }
}

/// Möller and Trumbore's test.
fn meet(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3], sides: Sides) -> Option<Approach> {
    let across = direction.cross(c - a);
    let facing = (b - a).dot(across);
    let from = origin - a;
    let along = from.cross(b - a);
    let v = from.dot(across) / facing;
    let w = direction.dot(along) / facing;
    let distance = (c - a).dot(along) / facing;
    let is_inside = v >= 0.0 && w >= 0.0 && v + w <= 1.0 && distance > 0.0;
    let is_shown = sides == Sides::Both || (sides == Sides::Front && facing >= 0.0);
    (is_inside && is_shown).then_some(Approach { distance, weights: [1.0 - v - w, v, w] })
}

fn approach(point: Vec3, [a, b, c]: [Vec3; 3]) -> Approach {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let area = |from: Vec3, to: Vec3| (from - point).cross(to - point).dot(normal).max(0.0);
    let areas = [area(b, c), area(c, a), area(a, b)];
    let total = areas[0] + areas[1] + areas[2];
    let weights = areas.map(|area| area / total);
    let place = a * weights[0] + b * weights[1] + c * weights[2];
    Approach { distance: point.distance_squared(place), weights }
}
