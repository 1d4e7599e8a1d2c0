//! An object's geometry as a [`Shaping`] asks for it: morphed, then subdivided, then made into buffers.

use super::{
    attributes,
    carried::Carried,
    maps::{MapIndex, MapName},
    morphs,
    normals::StoredNormals,
};
use crate::{
    formats::lightwave::{block::Projection, object::Object},
    model::{
        Buffer, Extras, Material, MaterialId, Model, Polygon, PolygonKind, PolygonMesh, Shaping,
        SharedPoints, Subdivision, Tessellation,
    },
    prelude::*,
    read::{Detail, Log, Reader},
};

/// What a model is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Its buffers alone.
    Mesh,
    /// Those, a wireframe, and the way back from a vertex to its polygon.
    Inspection,
}

pub struct Shaper<'a> {
    pub object: &'a Object,
    pub maps: &'a MapIndex<'a>,
    pub shaping: &'a Shaping,
    pub purpose: Purpose,
}

impl Shaper<'_> {
    /// A model that wears these materials, which are given their attributes. It has no images.
    pub fn model(&self, file: &[u8], materials: Vec<Material>) -> Model {
        let Self { object, maps, shaping, .. } = *self;
        let log = Log::new("", Detail::Values);
        let file = Reader::new(file, &log);

        let mut model = Model { nodes: object.nodes(), materials, ..Model::default() };
        let morphed = morphs::apply(&object.geometry.mesh, file, maps, &shaping.morphs);
        let mesh = morphed.as_ref().unwrap_or(&object.geometry.mesh);
        let cage = Subdivision::of(mesh, shaping.subdivision);
        let subdivision = cage.as_ref().filter(|cage| cage.levels.shown > 0);
        model.controls.morphs = morphs::names(maps);
        model.controls.subdivision = cage.as_ref().map(|cage| cage.levels);
        model.notes.extend(morphed.as_ref().and_then(morphs::note_on));
        model.notes.extend(cage.as_ref().and_then(|cage| cage.note.clone()));
        if subdivision.is_some() {
            self.note_approximations(&mut model.notes);
        }

        self.add_geometry(&mut model, mesh, subdivision);
        if self.purpose == Purpose::Inspection && morphed.is_none() && subdivision.is_none() {
            let lists = object.geometry.point_lists.clone();
            model.shared_points = SharedPoints { of_vertices: mesh.corners.clone(), lists };
        }
        self.add_attributes(&mut model, file, subdivision);
        match StoredNormals::of(object, file, maps) {
            Some(_) if morphed.is_some() => {
                model.notes.push("Its stored normals are not used while it is morphed.".to_owned());
            }
            Some(stored) => use_stored_normals(&mut model, &stored, mesh, subdivision),
            None => {}
        }
        model
    }

    fn add_geometry(&self, model: &mut Model, mesh: &PolygonMesh, subdivision: Option<&Subdivision>) {
        let surfaces = &self.object.surfaces;
        let angles: Vec<_> = surfaces.iter().map(|surface| surface.smoothing_angle.unwrap_or(0.0)).collect();
        let is_inspected = self.purpose == Purpose::Inspection;
        let extras = Extras { facets: self.has_cubic_projection(), edges: is_inspected };
        let Tessellation { buffers, meshes, note } = match subdivision {
            Some(subdivision) => subdivision.tessellate(model.nodes.len(), &angles, extras),
            None => mesh.tessellate(model.nodes.len(), &angles, extras),
        };
        model.buffers = buffers;
        model.meshes = meshes;
        model.notes.extend(note);
        if is_inspected {
            model.polygons = subdivision.map_or_else(|| mesh.polygons.clone(), Subdivision::polygons);
        }
    }

    fn add_attributes(&self, model: &mut Model, file: Reader, subdivision: Option<&Subdivision>) {
        let carried = Carried::of(self.object, file, self.maps, &mut model.notes);
        for (own, material) in carried.iter().zip(&mut model.materials) {
            own.give_to(material);
        }
        let lists: Vec<_> = carried.iter().map(|own| &*own.names).collect();
        for (position, mut values) in
            attributes::gather(self.object, file, self.maps, &lists).into_iter().enumerate()
        {
            if let Some(subdivision) = subdivision {
                let is_smooth =
                    |list: &&[MapName]| list.get(position).is_some_and(|&name| self.maps.is_smooth(name));
                let by_surface: Vec<_> = lists.iter().map(is_smooth).collect();
                values = subdivision.carry(&values, &|material: MaterialId| by_surface[material.index()]);
            }
            model.buffers.attributes.push(values.into());
        }
    }

    fn has_cubic_projection(&self) -> bool {
        let blocks = self.object.surfaces.iter().flat_map(|surface| &surface.stack);
        blocks.filter_map(|block| block.image()).any(|image| image.projection == Projection::Cubic)
    }

    fn note_approximations(&self, notes: &mut Vec<String>) {
        if self.object.geometry.subpatch_count() > 0 {
            let note =
                "Subpatches are approximate: LightWave's method is unpublished, so Catmull-Clark stands in.";
            notes.push(note.to_owned());
        }
        if !self.maps.names_where(MapName::is_sharpness).is_empty() {
            notes.push("The weights that sharpen its cage are not applied.".to_owned());
        }
    }
}

/// A subdivided cage keeps its own, since the stored ones are those of its flat faces.
fn use_stored_normals(
    model: &mut Model,
    stored: &StoredNormals,
    mesh: &PolygonMesh,
    subdivision: Option<&Subdivision>,
) {
    let normals = Buffer::make_mut(&mut model.buffers.normals);
    let renumbered = subdivision.map(Subdivision::polygons);
    let is_as_stored = |polygon: &Polygon| subdivision.is_none() || polygon.kind != PolygonKind::Cage;
    for (polygon, drawn) in mesh.polygons.iter().zip(renumbered.as_ref().unwrap_or(&mesh.polygons)) {
        if polygon.is_face() && is_as_stored(polygon) {
            stored.apply(polygon, &mut normals[drawn.corners()]);
        }
    }
}
