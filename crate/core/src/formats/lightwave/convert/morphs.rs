//! Morph maps: MORF holds offsets, and SPOT positions.

use glam::Vec3;

use super::{
    maps::{MapIndex, MapName},
    records::Records,
};
use crate::{
    base::{
        limits::FARTHEST,
        words::{counted, grouped},
    },
    model::{Morph, PolygonMesh},
    prelude::*,
    read::{Reader, iff::Id},
};

const OFFSETS: Id = *b"MORF";
const POSITIONS: Id = *b"SPOT";

/// In file order. A MORF and a SPOT of one name count as one.
pub fn names(maps: &MapIndex) -> Vec<String> {
    let has_namesake = |map: &MapName| !maps.chunks(MapName::new(OFFSETS, map.name)).is_empty();
    let mut morphs = maps.names_where(|map| matches!(map.kind, OFFSETS | POSITIONS));
    morphs.retain(|map| map.kind == OFFSETS || !has_namesake(map));
    morphs.iter().map(|map| map.name.to_owned()).collect()
}

/// Nothing if the morphs move no point.
pub fn apply(mesh: &PolygonMesh, file: Reader, maps: &MapIndex, morphs: &[Morph]) -> Option<PolygonMesh> {
    let mut moved = None;
    for morph in morphs.iter().filter(|morph| morph.amount.is_normal()) {
        for kind in [OFFSETS, POSITIONS] {
            let chunks = maps.chunks(MapName::new(kind, &morph.name));
            for chunk in chunks.iter().filter(|chunk| !chunk.per_polygon) {
                let points = moved.get_or_insert_with(|| mesh.points.clone());
                for record in Records::of(chunk, file) {
                    let Some(point) = points.get_mut(record.point) else { continue };
                    let mut offset = Vec3::from_slice(&record.value());
                    if kind == POSITIONS {
                        offset -= Vec3::from(mesh.points[record.point]);
                    }
                    *point = within_reach(Vec3::from(*point) + offset * morph.amount);
                }
            }
        }
    }
    Some(PolygonMesh { points: moved?, corners: mesh.corners.clone(), polygons: mesh.polygons.clone() })
}

/// A sentence on the points of a morphed mesh that were stopped at the limit, if any were.
pub fn note_on(morphed: &PolygonMesh) -> Option<String> {
    let is_held = |point: &&[f32; 3]| point.iter().any(|coordinate| coordinate.abs() == FARTHEST);
    let count = morphed.points.iter().filter(is_held).count();
    let limit = grouped(FARTHEST as usize);
    (count > 0).then(|| {
        format!("Its morphs take {} as far as {limit} m, which is the limit.", counted(count, "point"))
    })
}

fn within_reach(point: Vec3) -> [f32; 3] {
    point.to_array().map(|coordinate| coordinate.clamp(-FARTHEST, FARTHEST))
}
