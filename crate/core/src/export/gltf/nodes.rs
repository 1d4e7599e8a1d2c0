//! An object's nodes, each standing at its pivot.

use glam::Vec3;

use super::{
    schema::{self, Mesh, Primitive, Root, Scene},
    space::translation,
    surface::NodePrimitives,
    writer::pushed,
};
use crate::{
    model::{LevelId, Model, Node},
    prelude::*,
};

/// Adds the nodes of a level and a scene of them. `primitives` has a list for each of the model's nodes.
pub fn write(root: &mut Root, name: &str, model: &Model, level: LevelId, primitives: Vec<NodePrimitives>) {
    let mut positions = Vec::with_capacity(model.nodes.len());
    for (node, primitives) in model.nodes.iter().zip(primitives) {
        let is_shown = node.level.is_none_or(|own| own == level);
        positions.push(is_shown.then(|| add(root, node, primitives.shared)));
    }

    let mut scene = Scene { name: name.to_owned(), nodes: Vec::new() };
    for (node, &position) in model.nodes.iter().zip(&positions) {
        let Some(position) = position else { continue };
        let mut offset = Vec3::from(node.pivot);
        match node.parent.and_then(|parent| Some((parent, positions[parent.index()]?))) {
            Some((parent, parent_position)) => {
                offset -= Vec3::from(model[parent].pivot);
                root.nodes[parent_position].children.push(position);
            }
            None => scene.nodes.push(position),
        }
        root.nodes[position].translation = (offset != Vec3::ZERO).then(|| translation(offset));
    }
    root.scenes.push(scene);
}

fn add(root: &mut Root, node: &Node, primitives: Vec<Primitive>) -> usize {
    let name = if node.name.is_empty() { &node.title } else { &node.name };
    let mesh = (!primitives.is_empty())
        .then(|| pushed(&mut root.meshes, Mesh { name: name.clone(), primitives, ..Mesh::default() }));
    pushed(&mut root.nodes, schema::Node { name: name.clone(), mesh, ..schema::Node::default() })
}
