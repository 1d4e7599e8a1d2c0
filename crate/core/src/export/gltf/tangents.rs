//! The directions in which a normal map runs over a mesh.

use glam::{Vec2, Vec3};

use super::region::Triangle;
use crate::{model::Buffers, prelude::*};

/// One vertex, in glTF's conventions.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

/// For each vertex, the direction in which u grows, and the sign of the texture's upward direction.
pub fn tangents(vertices: &[Vertex], triangles: &[Triangle]) -> Vec<[f32; 4]> {
    let mut sums = vec![[Vec3::ZERO; 2]; vertices.len()];
    for triangle in triangles {
        let corners = triangle.map(|vertex| vertices[vertex as usize]);
        let steps = Steps::new(corners.map(|corner| corner.position), corners.map(|corner| corner.uv));
        let sign = steps.uvs[0].perp_dot(steps.uvs[1]).signum();
        let rightward = (steps.level_with(1) * sign).normalize_or_zero();
        let upward = (steps.level_with(0) * sign).normalize_or_zero();
        for &vertex in triangle {
            sums[vertex as usize][0] += rightward;
            sums[vertex as usize][1] += upward;
        }
    }
    vertices.iter().zip(sums).map(|(vertex, sums)| tangent(vertex.normal, sums)).collect()
}

fn tangent(normal: Vec3, [rightward, upward]: [Vec3; 2]) -> [f32; 4] {
    let tangent = rightward.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
    let sign = if normal.cross(tangent).dot(upward) < 0.0 { -1.0 } else { 1.0 };
    tangent.extend(sign).into()
}

/// How fast u and v change along the surface, for each metre: their means over its area.
/// `uvs` has three for each triangle.
pub fn uvs_per_metre(buffers: &Buffers, triangles: &[Triangle], uvs: &[Vec2]) -> Vec2 {
    let mut change = Vec2::ZERO;
    let mut area = 0.0;
    for (&triangle, &uvs) in triangles.iter().zip(uvs.as_chunks().0) {
        let steps = Steps::new(buffers.corners(triangle).map(Vec3::from), uvs);
        change += Vec2::new(steps.level_with(0).length(), steps.level_with(1).length());
        area += steps.edges[0].cross(steps.edges[1]).length();
    }
    change / area
}

/// From a triangle's first corner to its other two.
struct Steps {
    edges: [Vec3; 2],
    uvs: [Vec2; 2],
}

impl Steps {
    fn new([a, b, c]: [Vec3; 3], [at_a, at_b, at_c]: [Vec2; 3]) -> Self {
        Self { edges: [b - a, c - a], uvs: [at_b - at_a, at_c - at_a] }
    }

    /// The direction along which u (0) or v (1) stays the same. It is as long as that coordinate's change for each
    /// metre, times twice the triangle's area.
    fn level_with(&self, axis: usize) -> Vec3 {
        self.edges[0] * self.uvs[1][axis] - self.edges[1] * self.uvs[0][axis]
    }
}
