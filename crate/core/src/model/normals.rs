//! Polygon normals, and their smoothing.

use core::f32::consts::PI;

use glam::Vec3;

use super::polygons::{Polygon, PolygonMesh};
use crate::{base::limits, prelude::*};

/// Each polygon's unit normal, or 0 if it is not a face. `positions` has one for each corner.
pub fn facets(polygons: &[Polygon], positions: &[[f32; 3]]) -> Vec<Vec3> {
    let normal = |polygon: &Polygon| match polygon.is_face() {
        true => facet(&positions[polygon.corners()]),
        false => Vec3::ZERO,
    };
    polygons.iter().map(normal).collect()
}

/// The normal at the first corner, unless that is straight or reflex and so disagrees with the whole area's.
#[inline]
fn facet(corners: &[[f32; 3]]) -> Vec3 {
    let from_first = |corner: [f32; 3]| Vec3::from(corner) - Vec3::from(corners[0]);
    let at_first = from_first(corners[1]).cross(from_first(corners[corners.len() - 1]));
    if corners.len() == 3 {
        return at_first.normalize_or_zero();
    }
    let mut area = Vec3::ZERO;
    for pair in corners[1..].windows(2) {
        area += from_first(pair[0]).cross(from_first(pair[1]));
    }
    let agreement = at_first.dot(area);
    let agrees =
        agreement > 0.0 && agreement * agreement > 0.5 * at_first.length_squared() * area.length_squared();
    let normal = if agrees { at_first } else { area };
    normal.normalize_or_zero()
}

/// A normal for each corner.
pub struct Smoothed {
    pub normals: Vec<[f32; 3]>,
    /// Whether more than [`limits::SMOOTHED_FACES`] met at some point, so that a sample stood for them.
    pub is_sampled: bool,
}

/// A corner's normal is the sum of the faces at its point that share its smoothing group and lie within its
/// material's angle of its own face. `angles` has one for each material, in radians: 0 or less is flat.
pub fn smooth(mesh: &PolygonMesh, facets: &[Vec3], angles: &[f32]) -> Smoothed {
    let least_cosines: Vec<_> = angles.iter().copied().map(least_cosine).collect();
    let is_all_flat = least_cosines.iter().all(Option::is_none);
    let faces = if is_all_flat { FacesByPoint::default() } else { FacesByPoint::new(mesh, facets) };

    let mut normals = Vec::with_capacity(mesh.corners.len());
    let mut is_sampled = false;
    for (polygon, &facet) in mesh.polygons.iter().zip(facets) {
        let Some(least) = least_cosines[polygon.material.index()].filter(|_| polygon.is_face()) else {
            normals.resize(polygon.corners().end, facet.to_array());
            continue;
        };
        let own = Face { facet, smoothing_group: polygon.smoothing_group.into() };
        normals.extend(mesh.corners[polygon.corners()].iter().map(|&point| {
            let around = faces.at(point);
            is_sampled |= around.len() > limits::SMOOTHED_FACES;
            own.smoothed_with(around, least).to_array()
        }));
    }
    Smoothed { normals, is_sampled }
}

fn least_cosine(angle: f32) -> Option<f32> {
    (angle > 0.0).then(|| libm::sincosf(angle.min(PI)).1 - 1e-6)
}

#[derive(Clone, Copy, Default)]
struct Face {
    facet: Vec3,
    smoothing_group: u32,
}

impl Face {
    #[inline]
    fn smoothed_with(self, around: &[Self], least_cosine: f32) -> Vec3 {
        let sum = if around.len() <= limits::SMOOTHED_FACES {
            self.sum_of_joined(around.iter(), least_cosine)
        } else {
            let step = around.len().div_ceil(limits::SMOOTHED_FACES);
            self.sum_of_joined(around.iter().step_by(step), least_cosine)
        };
        sum.normalize_or(self.facet)
    }

    #[inline]
    fn sum_of_joined<'a>(self, others: impl Iterator<Item = &'a Self>, least_cosine: f32) -> Vec3 {
        let mut sum = Vec3::ZERO;
        for other in others {
            let is_near = other.facet.dot(self.facet) >= least_cosine;
            // Without branches, since no predictor can learn which neighbours join.
            let joins = is_near & (other.smoothing_group == self.smoothing_group);
            sum += other.facet * f32::from(joins);
        }
        sum
    }
}

/// The faces at point `p` are `faces[starts[p]..starts[p + 1]]`.
#[derive(Default)]
struct FacesByPoint {
    starts: Vec<u32>,
    faces: Vec<Face>,
}

impl FacesByPoint {
    fn new(mesh: &PolygonMesh, facets: &[Vec3]) -> Self {
        let mut starts = vec![0u32; mesh.points.len() + 1];
        for &point in &mesh.corners {
            starts[point as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut faces = vec![Face::default(); mesh.corners.len()];
        for (polygon, &facet) in mesh.polygons.iter().zip(facets) {
            let face = Face { facet, smoothing_group: polygon.smoothing_group.into() };
            for &point in &mesh.corners[polygon.corners()] {
                // Each point's list fills from its end, which leaves `starts` at the starts.
                starts[point as usize] -= 1;
                faces[starts[point as usize] as usize] = face;
            }
        }
        Self { starts, faces }
    }

    #[inline]
    fn at(&self, point: u32) -> &[Face] {
        let start = self.starts[point as usize] as usize;
        let end = self.starts[point as usize + 1] as usize;
        &self.faces[start..end]
    }
}
