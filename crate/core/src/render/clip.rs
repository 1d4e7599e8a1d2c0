//! The part of a face that is beyond the near plane, and near enough to the picture to be scanned.

use glam::{DVec3, DVec4, Vec3Swizzles};

use super::scan::Scan;
use crate::prelude::*;

/// Far outside any picture, and well within what a scan takes.
const GUARD: f64 = Scan::REACH as f64 / 8.0;
/// A point is kept where its product with each of these is not negative.
const BOUNDARIES: [DVec4; 5] = [
    DVec4::new(0.0, 0.0, 1.0, -1.0),
    DVec4::new(1.0, 0.0, GUARD, 0.0),
    DVec4::new(-1.0, 0.0, GUARD, 0.0),
    DVec4::new(0.0, 1.0, GUARD, 0.0),
    DVec4::new(0.0, -1.0, GUARD, 0.0),
];

/// Visits the triangles, in pixels, that are left of one with these homogeneous corners.
pub fn triangles(corners: &[DVec3; 3], visit: &mut dyn FnMut([[f32; 2]; 3])) {
    if corners.iter().all(is_kept) {
        return fan(corners, visit);
    }
    let mut outline = corners.to_vec();
    for boundary in BOUNDARIES {
        outline = cut(&outline, boundary);
    }
    fan(&outline, visit);
}

#[inline]
fn is_kept(point: &DVec3) -> bool {
    point.z >= 1.0 && point.x.abs() <= GUARD * point.z && point.y.abs() <= GUARD * point.z
}

fn fan(outline: &[DVec3], visit: &mut dyn FnMut([[f32; 2]; 3])) {
    let pixel = |corner: usize| (outline[corner].xy() / outline[corner].z).as_vec2().to_array();
    for last in 2..outline.len() {
        visit([pixel(0), pixel(last - 1), pixel(last)]);
    }
}

fn cut(outline: &[DVec3], boundary: DVec4) -> Vec<DVec3> {
    let height = |point: DVec3| boundary.dot(point.extend(1.0));
    // Always from the inside, so that two faces cut the edge that they share at the very same place.
    let crossing =
        |inside: DVec3, outside| inside.lerp(outside, height(inside) / (height(inside) - height(outside)));
    let mut kept = Vec::new();
    for (position, &from) in outline.iter().enumerate() {
        let to = outline[(position + 1) % outline.len()];
        match (height(from) >= 0.0, height(to) >= 0.0) {
            (true, true) => kept.push(from),
            (true, false) => kept.extend_from_slice(&[from, crossing(from, to)]),
            (false, true) => kept.push(crossing(to, from)),
            (false, false) => {}
        }
    }
    kept
}
