//! Finding a place on a mesh: under the pointer, or nearest to a point.

use glam::Vec3;

use super::{Mesh, MeshPart};

/// A place within a triangle.
#[derive(Clone, Copy)]
pub struct Place {
    pub surface: usize,
    pub triangle: [u32; 3],
    /// Each corner's share.
    weights: [f32; 3],
}

impl Place {
    /// The value here of something that each vertex has; 0 if the mesh has none of it.
    pub fn of<const N: usize>(&self, values: &[[f32; N]]) -> [f32; N] {
        let share = |corner: usize, at: usize| {
            values.get(self.triangle[corner] as usize).map_or(0.0, |value| value[at]) * self.weights[corner]
        };
        core::array::from_fn(|at| share(0, at) + share(1, at) + share(2, at))
    }
}

/// A place's score, and each corner's share in it.
type Scored = (f32, [f32; 3]);

impl Mesh {
    /// The place with the least score, of those that `score` gives one.
    fn best(&self, score: &dyn Fn(&MeshPart, [u32; 3]) -> Option<Scored>) -> Option<Place> {
        let (mut least, mut best) = (f32::INFINITY, None);
        for part in &self.parts {
            for &triangle in self.triangles(part) {
                if let Some((score, weights)) = score(part, triangle).filter(|(score, _)| *score < least) {
                    (least, best) = (score, Some(Place { surface: part.surface, triangle, weights }));
                }
            }
        }
        best
    }

    /// The first triangle that a ray meets. `sides` says whether a part's fronts and backs are on show.
    pub(crate) fn hit(
        &self,
        origin: Vec3,
        direction: Vec3,
        sides: &dyn Fn(&MeshPart) -> [bool; 2],
    ) -> Option<Place> {
        self.best(&|part, triangle| {
            let [a, b, c] = self.corners(triangle);
            let (across, from) = (direction.cross(c - a), origin - a);
            let (facing, along) = ((b - a).dot(across), from.cross(b - a));
            let [v, w, distance] =
                [from.dot(across), direction.dot(along), (c - a).dot(along)].map(|part| part / facing);
            let is_inside = v >= 0.0 && w >= 0.0 && v + w <= 1.0 && distance > 0.0;
            (is_inside && sides(part)[usize::from(facing < 0.0)]).then_some((distance, [1.0 - v - w, v, w]))
        })
    }

    /// The place nearest to a point, on the triangles that pass `test`.
    pub(crate) fn nearest(&self, point: Vec3, test: &dyn Fn(&MeshPart, [u32; 3]) -> bool) -> Option<Place> {
        self.best(&|part, triangle| {
            let [a, b, c] = test(part, triangle).then(|| self.corners(triangle))?;
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let areas =
                [(b, c), (c, a), (a, b)].map(|(p, q)| (p - point).cross(q - point).dot(normal).max(0.0));
            let weights = areas.map(|area| area / (areas[0] + areas[1] + areas[2]));
            Some((point.distance_squared(a * weights[0] + b * weights[1] + c * weights[2]), weights))
        })
    }
}
