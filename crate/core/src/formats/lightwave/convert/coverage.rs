//! Which vertex maps have values on which surfaces.

use super::{
    maps::{MapIndex, MapName},
    records::Records,
};
use crate::{formats::lightwave::object::Object, prelude::*, read::Reader};

/// One bit for each map of a batch, so that one pass over the corners serves them all.
type MapSet = u64;

/// Calls `found` with each surface's position and each of the maps that has a value on it, in the maps' order.
pub fn find<'a>(
    object: &Object,
    file: Reader,
    maps: &MapIndex<'a>,
    names: &[MapName<'a>],
    found: &mut dyn FnMut(usize, MapName<'a>),
) {
    for batch in names.chunks(MapSet::BITS as usize) {
        for (surface, set) in sets_by_surface(object, file, maps, batch).into_iter().enumerate() {
            for (bit, &name) in batch.iter().enumerate() {
                if set >> bit & 1 != 0 {
                    found(surface, name);
                }
            }
        }
    }
}

fn sets_by_surface<'a>(
    object: &Object,
    file: Reader,
    maps: &MapIndex<'a>,
    batch: &[MapName<'a>],
) -> Vec<MapSet> {
    let mesh = &object.geometry.mesh;
    let mut by_point: Vec<MapSet> = vec![0; mesh.points.len()];
    let mut by_surface = vec![0; object.surfaces.len()];
    for (bit, &name) in batch.iter().enumerate() {
        for chunk in maps.chunks(name) {
            for record in Records::of(chunk, file) {
                let set = if chunk.per_polygon {
                    let polygon = mesh.polygons.get(record.polygon);
                    polygon.map(|polygon| &mut by_surface[polygon.material.index()])
                } else {
                    by_point.get_mut(record.point)
                };
                if let Some(set) = set {
                    *set |= 1 << bit;
                }
            }
        }
    }
    for run in &object.geometry.runs {
        let points = mesh.corners[run.corners.clone()].iter();
        by_surface[run.surface.index()] |= points.fold(0, |set, &point| set | by_point[point as usize]);
    }
    by_surface
}
