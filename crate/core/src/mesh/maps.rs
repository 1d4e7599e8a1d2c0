//! Vertex maps, as values at polygon corners: a corner's VMAD value, else its point's VMAP value, else 0.

use hashbrown::HashMap;

use crate::{
    base::{limits, order},
    formats::lightwave::{
        Object,
        block::{Projection, Source},
        geometry::{Geometry, MapChunk},
        surface::Surface,
    },
    prelude::*,
    read::{Detail, Endian, Log, Reader},
    shade::gradient::Input,
};

/// A VMAD record searches a polygon of up to this many corners. Larger ones look their records up.
const FEW_CORNERS: u16 = 16;

/// A vertex map is known by its type and its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MapName<'a> {
    pub kind: [u8; 4],
    pub name: &'a str,
}

impl<'a> MapName<'a> {
    pub fn uv(name: &'a str) -> Self {
        Self { kind: *b"TXUV", name }
    }

    pub fn weights(name: &'a str) -> Self {
        Self { kind: *b"WGHT", name }
    }

    pub fn is_uv(self) -> bool {
        self == Self::uv(self.name)
    }

    fn of(chunk: &'a MapChunk) -> Self {
        Self { kind: chunk.kind, name: &chunk.name }
    }

    /// The positions of its chunks, in file order.
    pub fn chunks(self, geometry: &Geometry) -> &[usize] {
        let name = |&position: &usize| MapName::of(&geometry.maps[position]);
        let from =
            &geometry.maps_by_name[geometry.maps_by_name.partition_point(|chunk| name(chunk) < self)..];
        &from[..from.partition_point(|chunk| name(chunk) == self)]
    }

    /// The maps that a surface reads, in the order of their slots.
    pub fn used_by(surface: &'a Surface) -> Vec<Self> {
        let of_layers = surface.stack.iter().filter_map(|block| match &block.source {
            Source::Image(image) if image.projection == Projection::Uv => Some(Self::uv(&image.uv_map)),
            Source::Gradient(gradient) if Input::of(gradient) == Some(Input::WeightMap) => {
                Some(Self::weights(&gradient.item))
            }
            _ => None,
        });
        let colours =
            surface.vertex_colours.as_ref().map(|colours| Self { kind: colours.kind, name: &colours.name });
        let mut names = Vec::new();
        for name in colours.into_iter().chain(of_layers) {
            if names.len() < limits::SURFACE_MAPS && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

/// Each corner's values, by slot.
pub fn gather(object: &Object, file: &[u8]) -> Vec<Vec<[f32; 4]>> {
    let geometry = &object.geometry;
    let used: Vec<_> = object.surfaces.iter().map(MapName::used_by).collect();
    let mut slots =
        vec![vec![[0.0; 4]; geometry.corners.len()]; used.iter().map(Vec::len).max().unwrap_or(0)];
    if slots.is_empty() {
        return slots;
    }
    let mut polygons_of = vec![Vec::new(); used.len()];
    for polygon in geometry.polygons.iter().filter(|polygon| !used[usize::from(polygon.surface)].is_empty()) {
        polygons_of[usize::from(polygon.surface)].push(polygon);
    }
    let uses = used.iter().enumerate().flat_map(|(surface, names)| {
        names.iter().enumerate().map(move |(slot, &name)| (name, surface, slot))
    });
    let uses = order::sorted(uses.collect(), |a, b| a.0.cmp(&b.0));

    // Work stays in proportion to the file: each map visits only its own records and its users' corners.
    let mut by_point = vec![[0.0; 4]; geometry.points.len()];
    let mut slot_of = vec![None; used.len()];
    for users in uses.chunk_by(|a, b| a.0 == b.0) {
        let name = users[0].0;
        let own = |per_polygon: bool| {
            let chunks = name.chunks(geometry).iter().map(|&position| &geometry.maps[position]);
            chunks.filter(move |chunk| chunk.per_polygon == per_polygon)
        };
        own(false)
            .for_each(|chunk| records(geometry, chunk, file, &mut |point, _, value| by_point[point] = value));
        for &(_, surface, slot) in users {
            for corner in polygons_of[surface].iter().flat_map(|polygon| polygon.corners()) {
                slots[slot][corner] = by_point[geometry.corners[corner] as usize];
            }
        }
        users.iter().for_each(|&(_, surface, slot)| slot_of[surface] = Some(slot));
        let mut by_corner = HashMap::new();
        for chunk in own(true) {
            records(geometry, chunk, file, &mut |point, position, value| {
                let Some(polygon) = geometry.polygons.get(position) else { return };
                let Some(slot) = slot_of[usize::from(polygon.surface)] else { return };
                if polygon.corner_count > FEW_CORNERS {
                    by_corner.insert((polygon.first_corner, point), value);
                    return;
                }
                for corner in polygon.corners().filter(|&corner| geometry.corners[corner] as usize == point) {
                    slots[slot][corner] = value;
                }
            });
        }
        for &(_, surface, slot) in users {
            slot_of[surface] = None;
            for polygon in polygons_of[surface].iter().filter(|polygon| polygon.corner_count > FEW_CORNERS) {
                for corner in polygon.corners() {
                    if let Some(value) =
                        by_corner.get(&(polygon.first_corner, geometry.corners[corner] as usize))
                    {
                        slots[slot][corner] = *value;
                    }
                }
            }
        }
        if uses.last().is_some_and(|last| last.0 != name) {
            own(false).for_each(|chunk| {
                records(geometry, chunk, file, &mut |point, _, _| by_point[point] = [0.0; 4]);
            });
        }
    }
    slots
}

/// Visits each record's point, polygon and value. The fourth number is 1 where the map gives none,
/// so that colours are opaque where they are mapped and absent elsewhere.
fn records(
    geometry: &Geometry,
    chunk: &MapChunk,
    file: &[u8],
    visit: &mut dyn FnMut(usize, usize, [f32; 4]),
) {
    let log = Log::new("", Detail::Values);
    let mut list = Reader::new(file, &log).within(chunk.records);
    list.endian = Endian::Big;
    while let Some(point) = list.next_index()
        && let Some(polygon) = if chunk.per_polygon { list.next_index() } else { Some(0) }
        && list.rest().len() >= chunk.dimension * 4
    {
        let mut value = [0.0, 0.0, 0.0, 1.0];
        for (component, stored) in value.iter_mut().zip(list.split(chunk.dimension * 4).rest().as_chunks().0)
        {
            *component = Some(f32::from_be_bytes(*stored)).filter(|number| number.is_finite()).unwrap_or(0.0);
        }
        if chunk.first_point + (point as usize) < geometry.points.len() {
            visit(chunk.first_point + point as usize, chunk.first_polygon + polygon as usize, value);
        }
    }
}
