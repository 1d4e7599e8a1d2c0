//! Stored normals, which take the place of smoothed ones wherever a NORM map has a value.

use glam::Vec3;

use super::{
    attributes, coverage,
    maps::{MapIndex, MapName},
};
use crate::{
    base::limits,
    formats::lightwave::object::Object,
    model::{Polygon, PolygonMesh},
    prelude::*,
    read::{Reader, iff::Id},
};

const NORMALS: Id = *b"NORM";

/// For each corner: a unit normal, or 0 where none is stored.
pub struct StoredNormals(Vec<Vec3>);

impl StoredNormals {
    /// Nothing for an object that has none.
    pub fn of<'a>(object: &'a Object, file: Reader<'a>, maps: &MapIndex<'a>) -> Option<Self> {
        let chosen = map_of_each_surface(object, file, maps);
        let lists: Vec<_> = chosen.iter().map(Option::as_slice).collect();
        let values = attributes::gather(object, file, maps, &lists).pop()?;
        let mut normals =
            Self(values.iter().map(|value| Vec3::from_slice(value).normalize_or_zero()).collect());
        if normals.agreement_in_z(&object.geometry.mesh) < 0.0 {
            for normal in &mut normals.0 {
                normal.z = -normal.z;
            }
        }
        Some(normals)
    }

    /// Modo writes z with the opposite sign, and nothing but the faces tells its files from LightWave's.
    fn agreement_in_z(&self, mesh: &PolygonMesh) -> f64 {
        let mut agreement = 0.0;
        for (polygon, facet) in mesh.polygons.iter().zip(mesh.facets()) {
            for normal in &self.0[polygon.corners()] {
                agreement += f64::from(normal.z * facet.z);
            }
        }
        agreement
    }

    /// Gives a face's stored normals to the vertices that are its corners.
    pub fn apply(&self, face: &Polygon, vertices: &mut [[f32; 3]]) {
        for (vertex, &stored) in vertices.iter_mut().zip(&self.0[face.corners()]) {
            if stored != Vec3::ZERO {
                *vertex = stored.into();
            }
        }
    }
}

/// The map that a surface names. Modo names none, so failing that it is the first with values on the surface.
fn map_of_each_surface<'a>(
    object: &'a Object,
    file: Reader,
    maps: &MapIndex<'a>,
) -> Vec<Option<MapName<'a>>> {
    let mut chosen = Vec::new();
    for surface in &object.surfaces {
        let named = surface.normal_map.as_deref().map(|name| MapName::new(NORMALS, name));
        chosen.push(named.filter(|&name| !maps.chunks(name).is_empty()));
    }
    let mut names = maps.names_where(|map| map.kind == NORMALS);
    names.truncate(limits::UNREAD_MAPS);
    coverage::find(object, file, maps, &names, &mut |surface, name| {
        chosen[surface].get_or_insert(name);
    });
    chosen
}
