//! Gives each node its mesh. Instances share one, and a dissolved instance shares at least its vertices.

use glam::Vec3;
use hashbrown::HashMap;

use super::recording::Recording;
use crate::{
    base::finite_or_zero,
    export::gltf::{
        error::Result,
        schema::{Extras, Mesh, Node, Primitive, Root},
        space::translation,
        surface::NodePrimitives,
        writer::{Writer, pushed},
    },
    model::{MeshId, NodeId},
    prelude::*,
};

/// Opacities are rounded up to so many steps, so that those which look alike share their materials.
const OPAQUE: usize = 255;
/// About what the JSON of a primitive and its material takes.
const PRIMITIVE_BYTES: usize = 1024;

pub struct Meshes<'a> {
    recording: &'a Recording<'a>,
    /// For each of the model's meshes.
    shared: Vec<Vec<Primitive>>,
    /// For each node.
    own: Vec<Vec<Primitive>>,
    /// The file's meshes that instances share, by the model's mesh and an opacity.
    meshes: Variants,
    /// The file's see-through materials, by the solid one and an opacity.
    materials: Variants,
}

/// Positions in one of the file's lists.
type Variants = HashMap<usize, usize>;

fn variant(original: usize, opacity: usize) -> usize {
    original * (OPAQUE + 1) + opacity
}

impl<'a> Meshes<'a> {
    pub fn new(recording: &'a Recording, primitives: Vec<NodePrimitives>) -> Self {
        let mut shared = vec![Vec::new(); recording.model.meshes.len()];
        let mut own = Vec::new();
        for (node, mut primitives) in recording.model.nodes.iter().zip(primitives) {
            if let Some(mesh) = node.mesh {
                shared[mesh.index()].append(&mut primitives.shared);
            }
            own.push(primitives.own);
        }
        Self { recording, shared, own, meshes: Variants::new(), materials: Variants::new() }
    }

    /// Returns, for each of the model's nodes, the node of the file that holds its mesh.
    pub fn write(mut self, writer: &mut Writer) -> Result<Vec<Option<usize>>> {
        let mut holders = Vec::new();
        for node in (0..self.own.len()).map(NodeId::new) {
            let mesh = self.mesh_of(writer, node)?;
            holders.push(mesh.map(|mesh| hold(&mut writer.root, self.recording, node, mesh)));
        }
        Ok(holders)
    }

    fn mesh_of(&mut self, writer: &mut Writer, node: NodeId) -> Result<Option<usize>> {
        let Some(mesh) = self.recording.model[node].mesh else { return Ok(None) };
        let shared = &self.shared[mesh.index()];
        let own = &self.own[node.index()];
        if !self.recording.draws(node) || (shared.is_empty() && own.is_empty()) {
            return Ok(None);
        }
        let opacity = libm::ceilf(self.recording.opacity(node) * OPAQUE as f32) as usize;
        let key = own.is_empty().then(|| variant(mesh.index(), opacity));
        if let Some(&known) = key.and_then(|key| self.meshes.get(&key)) {
            return Ok(Some(known));
        }

        writer.set_aside((shared.len() + own.len()) * PRIMITIVE_BYTES)?;
        let mut primitives = [&shared[..], own].concat();
        if opacity < OPAQUE {
            for primitive in &mut primitives {
                primitive.material = self.see_through(&mut writer.root, primitive.material, opacity);
            }
        }
        let position = pushed(&mut writer.root.meshes, Mesh { primitives, ..self.described(node, mesh) });
        self.meshes.extend(key.map(|key| (key, position)));
        Ok(Some(position))
    }

    /// All of a mesh but its primitives.
    fn described(&self, node: NodeId, mesh: MeshId) -> Mesh {
        let Recording { model, rest, .. } = self.recording;
        let target_names: Vec<_> = model[mesh].targets.iter().map(|target| target.name.clone()).collect();
        let weights = rest[node].weights.iter().take(target_names.len());
        Mesh {
            name: model[node].name.clone(),
            primitives: Vec::new(),
            weights: weights.copied().map(finite_or_zero).collect(),
            extras: (!target_names.is_empty()).then(|| Extras { target_names, ..Extras::default() }),
        }
    }

    fn see_through(&mut self, root: &mut Root, solid: usize, opacity: usize) -> usize {
        *self.materials.entry(variant(solid, opacity)).or_insert_with(|| {
            let mut material = root.materials[solid].clone();
            material.pbr_metallic_roughness.base_color_factor[3] *= opacity as f32 / OPAQUE as f32;
            material.alpha_mode = "BLEND";
            pushed(&mut root.materials, material)
        })
    }
}

/// A mesh has an inner node where it has a pivot, or where it must vanish without its node's children.
fn hold(root: &mut Root, recording: &Recording, node: NodeId, mesh: usize) -> usize {
    let posed = &recording.rest[node];
    let has_pivot = posed.local.pivot != Vec3::ZERO;
    if !has_pivot && recording.visibility(node).all(|is_seen| is_seen) && posed.opacity > 0.0 {
        root.nodes[node.index()].mesh = Some(mesh);
        return node.index();
    }
    let inner = Node {
        name: format!("{} mesh", recording.model[node].name),
        translation: has_pivot.then(|| translation(-posed.local.pivot)),
        scale: (posed.opacity == 0.0).then_some([0.0; 3]),
        mesh: Some(mesh),
        ..Node::default()
    };
    let position = pushed(&mut root.nodes, inner);
    root.nodes[node.index()].children.push(position);
    position
}
