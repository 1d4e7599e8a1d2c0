//! A scene's nodes. Each stands at its pivot, so that its transform is a translation, a rotation and a scale.

use glam::{Quat, Vec3};

use super::recording::Recording;
use crate::{
    export::gltf::{
        schema::{Node, Root, Scene},
        space::{rotation, scale, translation},
    },
    model::NodeId,
    prelude::*,
};

pub fn write(root: &mut Root, name: &str, recording: &Recording) {
    let Recording { model, rest, .. } = recording;
    for (index, (node, posed)) in model.nodes.iter().zip(&rest.nodes).enumerate() {
        let offset = posed.local.position - origin_of(recording, NodeId::new(index));
        root.nodes.push(Node {
            name: node.name.clone(),
            translation: (offset != Vec3::ZERO).then(|| translation(offset)),
            rotation: (posed.local.rotation != Quat::IDENTITY).then(|| rotation(posed.local.rotation).into()),
            scale: (posed.local.scale != Vec3::ONE).then(|| scale(posed.local.scale)),
            ..Node::default()
        });
    }

    let mut scene = Scene { name: name.to_owned(), nodes: Vec::new() };
    for (index, node) in model.nodes.iter().enumerate() {
        match node.parent {
            Some(parent) => root.nodes[parent.index()].children.push(index),
            None => scene.nodes.push(index),
        }
    }
    root.scenes.push(scene);
}

/// The point that a node's translation is measured from, which is its parent's pivot.
pub fn origin_of(recording: &Recording, node: NodeId) -> Vec3 {
    recording.model[node].parent.map_or(Vec3::ZERO, |parent| recording.rest[parent].local.pivot)
}
