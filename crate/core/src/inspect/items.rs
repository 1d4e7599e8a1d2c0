//! A scene as its view lists it: its frames, its cameras and its tree of items.

use glam::Vec3;

use super::{look::Look, open_model::OpenModel};
use crate::{
    asset::Kind,
    catalog::{Graph, Target},
    model::{Frames, MaterialId, Model, Node, NodeId, Scene},
    prelude::*,
};

/// What the view of a scene has beyond an object's.
#[apply(plain_data)]
pub struct SceneView {
    /// The frames that it plays.
    pub frames: Frames,
    /// The one that the view's facts are given at.
    pub frame: i32,
    /// Above 0.
    pub frames_per_second: f32,
    /// The names of its cameras, in file order.
    pub cameras: Vec<String>,
    /// The position of the one that it is seen through, unless a look chooses another.
    pub current_camera: usize,
    /// The position of the selected item among its [`ItemView`]s.
    pub selected: Option<usize>,
    /// The positions of the surfaces that it wears, or without one, of all.
    pub worn: Vec<usize>,
}

/// One of a scene's nodes: an item, or one of several layers that an item loads.
#[apply(plain_data)]
pub struct ItemView {
    /// What a list calls it.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// The part of the scene's file that opens it. A layer has its item's.
    pub part: String,
    /// The position of the node that it moves with.
    pub parent: Option<usize>,
    /// The least and the greatest coordinates of what it draws, before it is placed.
    pub extent: Option<[[f32; 3]; 2]>,
    /// Whether its object could not be had.
    pub is_missing: bool,
    /// Whether the file asks something of it that is not applied.
    pub has_unapplied: bool,
}

impl SceneView {
    pub(super) fn of(open: &OpenModel, scene: &Scene, selected: Option<NodeId>) -> Self {
        let pose = open.pose();
        Self {
            frames: scene.frames,
            frame: pose.frame,
            frames_per_second: scene.frames_per_second,
            cameras: pose.cameras.iter().map(|camera| open.model[camera.node].title.clone()).collect(),
            current_camera: if pose.current_camera < pose.cameras.len() { pose.current_camera } else { 0 },
            selected: selected.map(NodeId::index),
            worn: worn_by(&open.model, selected),
        }
    }

    /// The look's surface if it is worn, or else the first that has layers, or else the very first.
    pub(super) fn surface(&self, model: &Model, look: &Look) -> Option<MaterialId> {
        let chosen = look.surface.filter(|surface| self.worn.contains(surface));
        let textured =
            || self.worn.iter().copied().find(|&surface| !model.materials[surface].layers.is_empty());
        chosen.or_else(textured).or(self.worn.first().copied()).map(MaterialId::new)
    }
}

/// One for each node of a scene, in the model's order. Any other model has none.
pub(super) fn list(graph: &Graph, open: &OpenModel) -> Vec<ItemView> {
    let model = &open.model;
    let Some(scene) = &model.scene else { return Vec::new() };
    let parts = graph.targets_in(open.file).filter(|part| !part.is_whole_file());
    let mut views = Vec::new();
    for (node, part) in model.nodes.iter().zip(parts) {
        views.push(ItemView::of(model, node, graph.kind(part), graph.address(part).part));
    }
    for layer in &model.nodes[scene.item_count..] {
        let item = &mut views[layer.parent.unwrap_or_default().index()];
        let view = ItemView::of(model, layer, Kind::Layer, item.part.clone());
        item.extent = item.extent.into_iter().chain(view.extent).reduce(union);
        views.push(ItemView { has_unapplied: false, ..view });
    }
    views
}

impl ItemView {
    fn of(model: &Model, node: &Node, kind: Kind, part: String) -> Self {
        let origin = node.mesh.and_then(|mesh| model.origin_of(mesh));
        Self {
            name: node.title.clone(),
            kind,
            part,
            parent: node.parent.map(NodeId::index),
            extent: origin.map(|origin| origin.extent.map(Into::into)),
            is_missing: node.is_missing,
            has_unapplied: node.has_unapplied,
        }
    }
}

fn union([low, high]: [[f32; 3]; 2], [other_low, other_high]: [[f32; 3]; 2]) -> [[f32; 3]; 2] {
    [Vec3::from(low).min(other_low.into()).into(), Vec3::from(high).max(other_high.into()).into()]
}

/// The item that a part of a scene's file is.
pub(super) fn item_at(graph: &Graph, target: Target) -> Option<NodeId> {
    (!target.is_whole_file()).then(|| NodeId::new(graph.part(target).index))
}

/// On all of an item's layers, in the model's order.
fn worn_by(model: &Model, item: Option<NodeId>) -> Vec<usize> {
    let mut is_worn = vec![item.is_none(); model.materials.len()];
    for (index, node) in model.nodes.iter().enumerate() {
        if model.item_of(NodeId::new(index)) == item {
            model.primitives_of(node).iter().for_each(|primitive| is_worn[primitive.material.index()] = true);
        }
    }
    (0..is_worn.len()).filter(|&surface| is_worn[surface]).collect()
}
