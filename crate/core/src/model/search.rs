//! Finding places on a model: along a ray, or nearest to a point.

use glam::Vec3;

use super::{
    buffers::Primitive,
    ids::{MaterialId, NodeId},
    tree::Model,
    world::World,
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

    /// The same for a vector that is worked out for each vertex.
    pub fn mix(&self, of_vertex: impl Fn(u32) -> Vec3) -> Vec3 {
        let [a, b, c] = self.triangle.map(of_vertex);
        let [u, v, w] = self.weights;
        a * u + b * v + c * w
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
    fn new(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3], is_mirrored: bool) -> Self {
        let across = direction.cross(c - a);
        let facing = (b - a).dot(across);
        let from = origin - a;
        let along = from.cross(b - a);
        let v = from.dot(across) / facing;
        let w = direction.dot(along) / facing;
        let is_front = (facing >= 0.0) != is_mirrored;
        Self { distance: (c - a).dot(along) / facing, weights: [1.0 - v - w, v, w], is_front }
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
        self.0.retain(|(crossing, other)| {
            (other.node, other.material) != (hit.node, hit.material) || !crossing.repeats(nearest)
        });
        Some(hit)
    }
}

impl World {
    /// Every triangle that a ray meets on a side that is shown.
    pub fn cast_ray(
        &self,
        shown: &[(NodeId, &Primitive, Sides)],
        origin: [f32; 3],
        direction: [f32; 3],
    ) -> Hits {
        let mut hits = Vec::new();
        for &(node, primitive, sides) in shown {
            for &triangle in self.stored.triangles(primitive) {
                let crossing = self.crossing(node, triangle, origin, direction);
                if crossing.is_seen(sides) {
                    let hit = Hit { node, material: primitive.material, triangle, weights: crossing.weights };
                    hits.push((crossing, hit));
                }
            }
        }
        Hits(hits)
    }

    /// Where a hit is.
    pub fn place_of(&self, hit: Hit) -> Vec3 {
        hit.mix(|vertex| self.position(hit.node, vertex))
    }

    /// Where another ray meets the plane of a hit's triangle, as a GPU finds it for the next pixel.
    pub fn beside(&self, hit: Hit, origin: [f32; 3], direction: [f32; 3]) -> Hit {
        let crossing = self.crossing(hit.node, hit.triangle, origin, direction);
        if crossing.distance.is_finite() { Hit { weights: crossing.weights, ..hit } } else { hit }
    }

    /// Whether an eye sees the back of a hit's triangle.
    pub fn is_seen_from_behind(&self, hit: Hit, eye: [f32; 3]) -> bool {
        let toward = self.position(hit.node, hit.triangle[0]) - Vec3::from(eye);
        !self.crossing(hit.node, hit.triangle, eye, toward.into()).is_front
    }

    fn crossing(&self, node: NodeId, triangle: [u32; 3], origin: [f32; 3], direction: [f32; 3]) -> Crossing {
        let corners = triangle.map(|vertex| self.position(node, vertex));
        Crossing::new(origin.into(), direction.into(), corners, self.is_mirrored(node))
    }
}

impl Model {
    /// The place nearest to a point, on the triangles that are candidates. Both are as their object has them.
    pub fn nearest(
        &self,
        among: &[(NodeId, &Primitive)],
        point: [f32; 3],
        is_candidate: &dyn Fn([u32; 3]) -> bool,
    ) -> Option<Hit> {
        let mut least = f32::INFINITY;
        let mut nearest = None;
        for &(node, primitive) in among {
            let triangles = self.buffers.triangles(primitive).iter().copied();
            for triangle in triangles.filter(|&triangle| is_candidate(triangle)) {
                let weights = weights_near(point.into(), self.buffers.corners(triangle).map(Vec3::from));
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
}

/// The place in a triangle that a point is over, or one on its border.
fn weights_near(point: Vec3, [a, b, c]: [Vec3; 3]) -> [f32; 3] {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let area = |from: Vec3, to: Vec3| (from - point).cross(to - point).dot(normal).max(0.0);
    let areas = [area(b, c), area(c, a), area(a, b)];
    let total = areas[0] + areas[1] + areas[2];
    areas.map(|area| area / total)
}
