//! Polygon normals, and their smoothing.

use core::f32::consts::PI;

use fearless_simd::{f32x4, prelude::*, u32x4};
use glam::Vec3;

use super::{
    four_vectors::FourVectors,
    polygons::{Polygon, PolygonMesh},
};
use crate::{
    base::{limits, vectorised},
    prelude::*,
};

/// The least cosine of a face that is smoothed with no other.
const FLAT: f32 = f32::INFINITY;

/// Each polygon's unit normal, or 0 if it is not a face. `positions` has one for each corner.
pub fn facets(polygons: &[Polygon], positions: &[[f32; 3]]) -> Vec<Vec3> {
    let direction = |polygon: &Polygon| match polygon.is_face() {
        true => direction(&positions[polygon.corners()]),
        false => Vec3::ZERO,
    };
    let mut facets: Vec<_> = polygons.iter().map(direction).collect();
    facets.resize(polygons.len().next_multiple_of(4), Vec3::ZERO);
    vectorised!(simd => {
        let zero = FourVectors::splat(simd, Vec3::ZERO);
        for four in facets.as_chunks_mut().0 {
            *four = FourVectors::new(simd, *four).normalize_or(zero).split();
        }
    });
    facets.truncate(polygons.len());
    facets
}

/// The normal at the first corner, unless that is straight or reflex and so disagrees with the whole area's.
#[inline(always)]
fn direction(corners: &[[f32; 3]]) -> Vec3 {
    let from_first = |corner: [f32; 3]| Vec3::from(corner) - Vec3::from(corners[0]);
    let at_first = from_first(corners[1]).cross(from_first(corners[corners.len() - 1]));
    if corners.len() == 3 {
        return at_first;
    }
    let mut area = Vec3::ZERO;
    for pair in corners[1..].windows(2) {
        area += from_first(pair[0]).cross(from_first(pair[1]));
    }
    let agreement = at_first.dot(area);
    let agrees =
        agreement > 0.0 && agreement * agreement > 0.5 * at_first.length_squared() * area.length_squared();
    if agrees { at_first } else { area }
}

/// Each polygon's normal, at each of its corners.
pub fn unsmoothed(mesh: &PolygonMesh, facets: &[Vec3]) -> Vec<[f32; 3]> {
    let mut normals = vec![[0.0; 3]; mesh.corners.len()];
    for (polygon, facet) in mesh.polygons.iter().zip(facets) {
        for normal in &mut normals[polygon.corners()] {
            *normal = facet.to_array();
        }
    }
    normals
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
    if least_cosines.iter().all(|&least| least == FLAT) {
        return Smoothed { normals: unsmoothed(mesh, facets), is_sampled: false };
    }
    let face = |(polygon, &facet)| Face::new(polygon, facet, &least_cosines);
    let faces: Vec<_> = mesh.polygons.iter().zip(facets).map(face).collect();
    let by_point = CornersByPoint::new(mesh, &faces);
    let mut normals = vec![[0.0; 3]; mesh.corners.len()];
    let mut is_sampled = false;
    vectorised!(simd => {
        for corners in by_point.lists() {
            if corners.len() <= limits::SMOOTHED_FACES {
                smooth_point(simd, corners, corners, &mut normals);
            } else {
                is_sampled |= smooth_crowded_point(corners, &mut normals);
            }
        }
    });
    Smoothed { normals, is_sampled }
}

fn least_cosine(angle: f32) -> f32 {
    if angle > 0.0 { libm::sincosf(angle.min(PI)).1 - 1e-6 } else { FLAT }
}

/// An even sample of the faces stands for them all. Returns whether any of them is smoothed.
#[cold]
#[inline(never)]
fn smooth_crowded_point(corners: &[Corner], normals: &mut [[f32; 3]]) -> bool {
    let step = corners.len().div_ceil(limits::SMOOTHED_FACES);
    let sample: Vec<_> = corners.iter().step_by(step).copied().collect();
    vectorised!(simd => smooth_point(simd, corners, &sample, normals));
    corners.iter().any(|corner| corner.face.least_cosine != FLAT)
}

/// Sets the normals of the `corners` at one point, from the faces `around` it.
#[inline(always)]
fn smooth_point<S: Simd>(simd: S, corners: &[Corner], around: &[Corner], normals: &mut [[f32; 3]]) {
    for four in corners.chunks(4) {
        smooth_corners(simd, four, around, normals);
    }
}

/// Up to four corners, each in a lane of its own.
#[inline(always)]
fn smooth_corners<S: Simd>(simd: S, corners: &[Corner], around: &[Corner], normals: &mut [[f32; 3]]) {
    // The last corner fills the spare lanes.
    let lane = |lane: usize| corners[lane.min(corners.len() - 1)];
    let [a, b, c, d] = [lane(0), lane(1), lane(2), lane(3)];
    let smoothed = smoothed(simd, [a.face, b.face, c.face, d.face], around);
    normals[a.number] = smoothed[0].into();
    normals[b.number] = smoothed[1].into();
    normals[c.number] = smoothed[2].into();
    normals[d.number] = smoothed[3].into();
}

/// The normal that each of four faces has at a point.
#[inline(always)]
fn smoothed<S: Simd>(simd: S, [a, b, c, d]: [&Face; 4], around: &[Corner]) -> [Vec3; 4] {
    let facets = FourVectors::new(simd, [a.facet, b.facet, c.facet, d.facet]);
    let groups = u32x4::load_array(simd, [a.group, b.group, c.group, d.group]);
    let least = f32x4::load_array(simd, [a.least_cosine, b.least_cosine, c.least_cosine, d.least_cosine]);
    let mut sums = FourVectors::splat(simd, Vec3::ZERO);
    for Corner { face, .. } in around {
        let other = FourVectors::splat(simd, face.facet);
        let joins = other.dot(facets).simd_ge(least) & groups.simd_eq(face.group);
        sums.add_where(joins, other);
    }
    sums.normalize_or(facets).split()
}

struct Face {
    facet: Vec3,
    /// Of the angle within which it is smoothed with another face.
    least_cosine: f32,
    group: u32,
}

impl Face {
    const NONE: Self = Self { facet: Vec3::ZERO, least_cosine: FLAT, group: 0 };

    #[inline(always)]
    fn new(polygon: &Polygon, facet: Vec3, least_cosines: &[f32]) -> Self {
        let least_cosine = if polygon.is_face() { least_cosines[polygon.material.index()] } else { FLAT };
        Self { facet, least_cosine, group: polygon.smoothing_group.into() }
    }
}

#[derive(Clone, Copy)]
struct Corner<'a> {
    number: usize,
    face: &'a Face,
}

/// The corners at point `p` are `corners[starts[p]..starts[p + 1]]`.
struct CornersByPoint<'a> {
    starts: Vec<u32>,
    corners: Vec<Corner<'a>>,
}

impl<'a> CornersByPoint<'a> {
    #[inline(never)]
    fn new(mesh: &PolygonMesh, faces: &'a [Face]) -> Self {
        let mut starts = vec![0u32; mesh.points.len() + 1];
        for &point in &mesh.corners {
            starts[point as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut corners = vec![Corner { number: 0, face: &Face::NONE }; mesh.corners.len()];
        for (polygon, face) in mesh.polygons.iter().zip(faces) {
            for (number, &point) in polygon.corners().zip(&mesh.corners[polygon.corners()]) {
                // Each point's list fills from its end, which leaves `starts` at the starts.
                let start = &mut starts[point as usize];
                *start -= 1;
                corners[*start as usize] = Corner { number, face };
            }
        }
        Self { starts, corners }
    }

    #[inline(always)]
    fn lists(&self) -> impl Iterator<Item = &[Corner<'a>]> {
        self.starts.windows(2).map(|ends| &self.corners[ends[0] as usize..ends[1] as usize])
    }
}
