//! From an object to a [`Model`]: layers become nodes, surfaces materials, blocks layers, and clips images.

mod attributes;
mod caveats;
mod layer;
mod maps;
mod material;
mod text;

use self::maps::MapIndex;
use super::{block::Projection, geometry::ObjectLayer, links::part_of_clip, object::Object};
use crate::{
    model::{Extras, FlatMesh, LevelId, MeshId, Model, Node, PolygonKind, Tessellation},
    prelude::*,
};

impl Object {
    /// All that the object shows. `file` is what it was read from.
    pub fn to_model(&self, file: &[u8]) -> Model {
        let maps = MapIndex::new(&self.geometry);
        let mut model = self.shape(file, true);
        model.polygons = self.geometry.mesh.polygons.clone();
        model.materials =
            self.surfaces.iter().map(|surface| material::convert(self, surface, &maps)).collect();
        model.images = (0..self.clips.len()).map(part_of_clip).collect();
        model.notes.splice(..0, self.notes());
        model
    }

    /// Its geometry alone, without the cost of its materials or a wireframe.
    pub fn to_flat_mesh(&self, file: &[u8]) -> FlatMesh {
        self.shape(file, false).flatten(LevelId::default())
    }

    /// A model of just nodes, meshes and buffers.
    fn shape(&self, file: &[u8], edges: bool) -> Model {
        let layers = &self.geometry.layers;
        let angles: Vec<_> =
            self.surfaces.iter().map(|surface| surface.smoothing_angle.unwrap_or(0.0)).collect();
        let extras = Extras { facets: self.has_cubic_projection(), edges };
        let Tessellation { mut buffers, meshes, note } =
            self.geometry.mesh.tessellate(layers.len(), &angles, extras);
        buffers.attributes = attributes::gather(self, file);
        let nodes = layers.iter().enumerate().map(|(position, layer)| node(layer, MeshId::new(position)));
        Model { nodes: nodes.collect(), meshes, buffers, notes: Vec::from_iter(note), ..Model::default() }
    }

    fn has_cubic_projection(&self) -> bool {
        let blocks = self.surfaces.iter().flat_map(|surface| &surface.stack);
        blocks.filter_map(|block| block.image()).any(|image| image.projection == Projection::Cubic)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.geometry.count_of(PolygonKind::Cage) > 0 {
            notes.push("Subpatches are drawn as their cage.".to_owned());
        }
        if self.form.has_node_materials() {
            notes.push("Node materials are not evaluated.".to_owned());
        }
        notes
    }
}

fn node(layer: &ObjectLayer, mesh: MeshId) -> Node {
    // Modeler counts layers from 1.
    let title = format!("{} {}", u32::from(layer.number) + 1, layer.name);
    Node {
        name: layer.name.clone(),
        title: title.trim().to_owned(),
        span: layer.span,
        parent: layer.parent,
        pivot: layer.pivot,
        mesh: Some(mesh),
        level: None,
        marked_hidden: layer.hidden,
    }
}
