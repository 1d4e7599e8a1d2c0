//! A model at a frame.

use glam::Vec3;

use super::{
    extent::box_corners,
    ids::{MeshId, NodeId},
    scene::{MeshOrigin, Pose, PosedNode, Transform},
    tree::{Model, Node},
};
use crate::{
    base::{limits::FARTHEST, words::grouped},
    prelude::*,
};

impl Model {
    /// Where everything is at a frame, which is a scene's first by default. Any other model stands still.
    pub fn pose(&self, frame: Option<i32>) -> Pose {
        let Some(scene) = &self.scene else {
            return Pose { nodes: vec![PosedNode::default(); self.nodes.len()], ..Pose::default() };
        };
        let mut pose = scene.animation.pose(frame.unwrap_or(scene.frames.first));
        for layer in &self.nodes[scene.item_count..] {
            let item = &pose[layer.parent.unwrap_or_default()];
            pose.nodes.push(PosedNode { local: Transform::IDENTITY, ..item.clone() });
        }
        pose
    }

    /// The item that a node of a scene is, or is a layer of.
    pub fn item_of(&self, node: NodeId) -> Option<NodeId> {
        let is_item = node.index() < self.scene.as_ref()?.item_count;
        if is_item { Some(node) } else { self[node].parent }
    }

    /// Where a scene has a mesh from.
    pub fn origin_of(&self, mesh: MeshId) -> Option<&MeshOrigin> {
        self.scene.as_ref()?.origins.meshes.get(mesh.index())
    }

    /// A sentence on the first object of a scene that a pose moves, scales or morphs out of reach, if it does so to any.
    pub fn note_on(&self, pose: &Pose) -> Option<String> {
        let is_near = |number: &f32| number.abs() <= FARTHEST;
        let is_lost = |(node, posed): &(&Node, &PosedNode)| {
            let numbers = posed.world.to_cols_array();
            node.mesh.is_some() && posed.opacity > 0.0 && !numbers.iter().chain(&posed.weights).all(is_near)
        };
        let (node, _) = self.nodes.iter().zip(&pose.nodes).find(is_lost)?;
        let limit = grouped(FARTHEST as usize);
        Some(format!(
            "At frame {}, \"{}\" has a position, a scale or a morph beyond {limit}, and may not show.",
            pose.frame, node.name
        ))
    }

    /// The corners of a box around each mesh that a scene shows in a pose, in the world.
    pub(super) fn corners_in_world(&self, pose: &Pose) -> Vec<[f32; 3]> {
        let mut corners = Vec::new();
        for (node, posed) in self.nodes.iter().zip(&pose.nodes).filter(|(_, posed)| posed.is_visible()) {
            let Some(origin) = node.mesh.and_then(|mesh| self.origin_of(mesh)) else { continue };
            let in_world = box_corners(origin.extent).map(|corner| posed.world.transform_point3(corner));
            corners.extend(in_world.iter().filter(|corner| corner.is_finite()).map(Vec3::to_array));
        }
        corners
    }
}
