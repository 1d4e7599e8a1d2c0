//! From an object to a [`Model`]: layers become nodes, surfaces materials, blocks layers, and clips images.

mod attributes;
mod carried;
mod caveats;
mod coverage;
mod layer;
mod maps;
mod material;
mod morphs;
mod normals;
mod records;
mod shape;
mod text;

use self::{
    maps::MapIndex,
    shape::{Purpose, Shaper},
};
use super::{geometry::ObjectLayer, links::part_of_clip, object::Object};
use crate::{
    model::{FlatMesh, LevelId, Material, MeshId, Model, Node, Shaping},
    prelude::*,
};

impl Object {
    /// All that the object shows. `file` is what it was read from.
    pub fn to_model(&self, file: &[u8], shaping: &Shaping) -> Model {
        let maps = &MapIndex::new(&self.geometry);
        let materials =
            self.surfaces.iter().map(|surface| material::convert(self, surface, maps, file)).collect();
        let shaper = Shaper { object: self, maps, shaping, purpose: Purpose::Inspection };
        let mut model = shaper.model(file, materials);
        model.images = (0..self.clips.len()).map(part_of_clip).collect();
        for (surface, material) in self.surfaces.iter().zip(&mut model.materials) {
            if let Some(remainder) = &surface.remainder {
                remainder.give_to(material);
            }
        }
        model
    }

    /// Its geometry alone, without the cost of its materials or a wireframe.
    pub fn to_flat_mesh(&self, file: &[u8], shaping: &Shaping) -> FlatMesh {
        let maps = &MapIndex::new(&self.geometry);
        let plain = self.surfaces.iter().map(|surface| Material::new(&surface.name, surface.span)).collect();
        let shaper = Shaper { object: self, maps, shaping, purpose: Purpose::Mesh };
        shaper.model(file, plain).flatten(LevelId::default())
    }

    /// One for each layer.
    pub fn nodes(&self) -> Vec<Node> {
        let layers = self.geometry.layers.iter().enumerate();
        layers.map(|(position, layer)| node(layer, MeshId::new(position))).collect()
    }
}

fn node(layer: &ObjectLayer, mesh: MeshId) -> Node {
    let number = layer.number_in_modeler();
    let title = format!("{number} {}", layer.name);
    Node {
        name: layer.name.clone(),
        title: title.trim().to_owned(),
        number: Some(number),
        span: layer.span,
        parent: layer.parent,
        pivot: layer.pivot,
        mesh: Some(mesh),
        marked_hidden: layer.hidden,
        ..Node::default()
    }
}
