//! Finding places on a model: along a ray, or nearest to a point.

use glam::Vec3;

use super::{
    buffers::Primitive,
    ids::{LevelId, MaterialId, NodeId},
    tree::Model,
};
use crate::prelude::*;

/// How far from an edge, in weights, rounding may put a ray that runs through it.
const EDGE_WIDTH: f32 = 1e-5;
/// The share by which two distances to one place may differ.
const SAME_DISTANCE: f32 = 1e-4;
/// Faces whose distance differs by less than this share lie in one plane, where the later is on top.
pub(crate) const COPLANAR: f32 = 4e-6;

/// A place in the plane of a triangle.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// The node that draws the triangle.
    pub node: NodeId,
    /// What it is drawn with.
    pub material: MaterialId,
    /// Its vertex numbers.
    pub triangle: [u32; 3],
    /// Each corner's share in the place. Outside the triangle, some are negative.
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

/// Where a ray crosses the plane of a triangle.
#[derive(Clone, Copy)]
struct Crossing {
    /// In lengths of the ray's direction.
    distance: f32,
    weights: [f32; 3],
    is_front: bool,
}

impl Crossing {
    /// By Möller and Trumbore's method.
    fn new(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Self {
        let across = direction.cross(c - a);
        let facing = (b - a).dot(across);
        let from = origin - a;
        let along = from.cross(b - a);
        let v = from.dot(across) / facing;
        let w = direction.dot(along) / facing;
        Self { distance: (c - a).dot(along) / facing, weights: [1.0 - v - w, v, w], is_front: facing >= 0.0 }
    }

    fn is_seen(self, sides: Sides) -> bool {
        let is_inside = self.weights.iter().all(|&weight| weight >= -EDGE_WIDTH);
        is_inside && self.distance > 0.0 && (self.is_front || sides == Sides::Both)
    }

    fn is_on_edge(self) -> bool {
        self.weights.iter().any(|&weight| weight <= EDGE_WIDTH)
    }

    /// Whether they are one place, on an edge that two triangles share.
    fn repeats(self, other: Self) -> bool {
        let is_as_far = (self.distance - other.distance).abs() <= self.distance * SAME_DISTANCE;
        is_as_far && self.is_front == other.is_front && self.is_on_edge() && other.is_on_edge()
    }
}

/// The places that a ray meets, nearest first. Of two that are as near, the one that is drawn later covers the other.
pub struct Hits(Vec<(Crossing, Hit)>);

impl Iterator for Hits {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        let least = self.0.iter().map(|(crossing, _)| crossing.distance).reduce(f32::min)?;
        let as_near = least * (1.0 + COPLANAR);
        let position = self.0.iter().rposition(|(crossing, _)| crossing.distance <= as_near)?;
        let (nearest, hit) = self.0.remove(position);
        self.0.retain(|(crossing, other)| other.material != hit.material || !crossing.repeats(nearest));
        Some(hit)
    }
}

impl Model {
    /// Every triangle that a ray meets on a side that is shown.
    pub fn cast_ray(
        &self,
        level: LevelId,
        origin: [f32; 3],
        direction: [f32; 3],
        sides_of: impl Fn(NodeId, &Primitive) -> Sides,
    ) -> Hits {
        let mut hits = Vec::new();
        for (node, primitive) in self.primitives(level) {
            let sides = sides_of(node, primitive);
            if sides == Sides::Neither {
                continue;
            }
            for &triangle in self.buffers.triangles(primitive) {
                let crossing = Crossing::new(origin.into(), direction.into(), self.corners(triangle));
                if crossing.is_seen(sides) {
                    let hit = Hit { node, material: primitive.material, triangle, weights: crossing.weights };
                    hits.push((crossing, hit));
                }
            }
        }
        Hits(hits)
    }

    /// Where another ray meets the plane of a hit's triangle, as a GPU finds it for the next pixel.
    pub fn beside(&self, hit: Hit, origin: [f32; 3], direction: [f32; 3]) -> Hit {
        let crossing = Crossing::new(origin.into(), direction.into(), self.corners(hit.triangle));
        if crossing.distance.is_finite() { Hit { weights: crossing.weights, ..hit } } else { hit }
    }

    /// Whether an eye sees the back of a hit's triangle.
    pub fn is_seen_from_behind(&self, hit: Hit, eye: [f32; 3]) -> bool {
        let [a, b, c] = self.corners(hit.triangle);
        let front = (b - a).cross(c - a);
        front.dot(Vec3::from(eye) - a) < 0.0
    }

    /// The place nearest to a point, on the triangles that are candidates.
    pub fn nearest(
        &self,
        level: LevelId,
        point: [f32; 3],
        is_candidate: impl Fn(&Primitive, [u32; 3]) -> bool,
    ) -> Option<Hit> {
        let mut least = f32::INFINITY;
        let mut nearest = None;
        for (node, primitive) in self.primitives(level) {
            let triangles = self.buffers.triangles(primitive).iter().copied();
            for triangle in triangles.filter(|&triangle| is_candidate(primitive, triangle)) {
                let weights = weights_near(point.into(), self.corners(triangle));
                let hit = Hit { node, material: primitive.material, triangle, weights };
                let distance =
                    Vec3::from(hit.interpolate(&self.buffers.positions)).distance_squared(point.into());
                if distance < least {
                    least = distance;
                    nearest = Some(hit);
                }
            }
        }
        nearest
    }

    fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        self.buffers.corners(triangle).map(Vec3::from)
    }
}

/// The place in a triangle that a point is over, or one on its border.
fn weights_near(point: Vec3, [a, b, c]: [Vec3; 3]) -> [f32; 3] {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let area = |from: Vec3, to: Vec3| (from - point).cross(to - point).dot(normal).max(0.0);
    let areas = [area(b, c), area(c, a), area(a, b)];
    let total = areas[0] + areas[1] + areas[2];
    areas.map(|area| area / total)
}
