//! Polygon normals, and their smoothing.

use glam::Vec3;

use crate::{
    base::limits,
    formats::lightwave::{Object, geometry::Geometry},
    prelude::*,
};

/// Whether more faces meet at some point than are smoothed together.
pub fn is_sampled(object: &Object) -> bool {
    let geometry = &object.geometry;
    let mut counts = vec![0; geometry.points.len()];
    geometry.corners.iter().for_each(|&point| counts[point as usize] += 1);
    let is_smooth = |surface: u16| object.surfaces[usize::from(surface)].smoothing_angle > Some(0.0);
    let faces = geometry.polygons.iter().filter(|polygon| polygon.is_face() && is_smooth(polygon.surface));
    let mut points = faces.flat_map(|face| &geometry.corners[face.corners()]);
    points.any(|&point| counts[point as usize] > limits::SMOOTHED_FACES)
}

/// Each polygon's unit normal, or 0 if it is not a face.
pub fn facets(geometry: &Geometry, positions: &[[f32; 3]]) -> Vec<Vec3> {
    let facet = |corners: &[[f32; 3]]| {
        let from_first = |corner: &[f32; 3]| Vec3::from(*corner) - Vec3::from(corners[0]);
        let stated = from_first(&corners[1]).cross(from_first(&corners[corners.len() - 1]));
        // LightWave takes the normal at the first corner, which fails if that is straight or reflex.
        let area: Vec3 =
            corners[1..].windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum();
        let agreement = stated.dot(area);
        let agrees =
            agreement > 0.0 && agreement * agreement > 0.5 * stated.length_squared() * area.length_squared();
        if agrees { stated } else { area }.normalize_or_zero()
    };
    geometry
        .polygons
        .iter()
        .map(|polygon| if polygon.is_face() { facet(&positions[polygon.corners()]) } else { Vec3::ZERO })
        .collect()
}

#[derive(Clone, Copy, Default)]
struct Neighbour {
    facet: Vec3,
    smoothing_group: u32,
}

/// Each corner's normal: the sum of the faces at its point that share its smoothing group and lie
/// within its surface's smoothing angle of its own face.
pub fn smoothed(object: &Object, facets: &[Vec3]) -> Vec<[f32; 3]> {
    let geometry = &object.geometry;
    let cosine = |angle: f32| libm::sincosf(angle.min(core::f32::consts::PI)).1 - 1e-6;
    let least_cosines: Vec<_> = object
        .surfaces
        .iter()
        .map(|surface| surface.smoothing_angle.filter(|&angle| angle > 0.0).map(cosine))
        .collect();
    let (starts, neighbours) = if least_cosines.iter().any(Option::is_some) {
        faces_by_point(geometry, facets)
    } else {
        Default::default()
    };

    let mut normals = Vec::with_capacity(geometry.corners.len());
    for (polygon, &facet) in geometry.polygons.iter().zip(facets) {
        let Some(least) = least_cosines[usize::from(polygon.surface)].filter(|_| polygon.is_face()) else {
            normals.resize(polygon.corners().end, facet.to_array());
            continue;
        };
        for &point in &geometry.corners[polygon.corners()] {
            let around = &neighbours[starts[point as usize] as usize..starts[point as usize + 1] as usize];
            let (mut sum, mut at, step) = (Vec3::ZERO, 0, around.len().div_ceil(limits::SMOOTHED_FACES));
            while let Some(other) = around.get(at) {
                let joins = (other.smoothing_group == u32::from(polygon.smoothing_group))
                    & (other.facet.dot(facet) >= least);
                sum += other.facet * f32::from(joins);
                at += step;
            }
            normals.push(sum.normalize_or(facet).to_array());
        }
    }
    normals
}

/// The faces at point `p` are `neighbours[starts[p]..starts[p + 1]]`.
fn faces_by_point(geometry: &Geometry, facets: &[Vec3]) -> (Vec<u32>, Vec<Neighbour>) {
    let mut starts = vec![0u32; geometry.points.len() + 1];
    geometry.corners.iter().for_each(|&point| starts[point as usize] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut neighbours = vec![Neighbour::default(); geometry.corners.len()];
    for (polygon, &facet) in geometry.polygons.iter().zip(facets) {
        for &point in &geometry.corners[polygon.corners()] {
            // Each point's list fills from its end, which leaves `starts` at the starts.
            starts[point as usize] -= 1;
            neighbours[starts[point as usize] as usize] =
                Neighbour { facet, smoothing_group: polygon.smoothing_group.into() };
        }
    }
    (starts, neighbours)
}
