//! A model: a tree of nodes, with the meshes that they draw and the materials that those wear.

use core::ops::Index;

use super::{
    buffers::{Buffers, Mesh, Primitive},
    convention::Convention,
    ids::{ImageId, LevelId, MaterialId, MeshId, NodeId, PartHandle, PolygonId},
    material::Material,
    polygons::{Polygon, SharedPoints, StoredVertex},
    scene::Scene,
    shaping::Controls,
};
use crate::{base::Span, prelude::*};

/// Anything that can be drawn in three dimensions.
#[derive(Debug, Clone, Default)]
pub struct Model {
    /// In file order. No node is its own ancestor.
    pub nodes: Vec<Node>,
    /// What the nodes draw.
    pub meshes: Vec<Mesh>,
    /// Its levels of detail; none if it has only one.
    pub levels: Vec<Level>,
    /// The meshes' vertices and indices.
    pub buffers: Buffers,
    /// The polygons that the vertices came from, in file order. A shape that no file stores has none.
    pub polygons: Vec<Polygon>,
    /// For each vertex, where its file has it. Empty unless the file stores whole vertices.
    pub stored_vertices: Vec<StoredVertex>,
    /// The same for a file that stores points. Empty while morphs or subdivision move them.
    pub shared_points: SharedPoints,
    /// How its file's own numbers differ from these.
    pub convention: Convention,
    /// What the meshes wear.
    pub materials: Vec<Material>,
    /// For each image that a material may use, the part of the file that names it.
    pub images: Vec<PartHandle>,
    /// Present if it places other files' objects, and moves them.
    pub scene: Option<Scene>,
    /// What a [`Shaping`](super::Shaping) can change in it.
    pub controls: Controls,
    /// Sentences on what is not shown as its author saw it.
    pub notes: Vec<String>,
}

/// A named piece of a model.
#[derive(Debug, Clone, Default)]
pub struct Node {
    /// What its file calls it, which may be nothing.
    pub name: String,
    /// What a list calls it.
    pub title: String,
    /// The number by which a scene loads it.
    pub number: Option<u32>,
    /// The bytes that define it.
    pub span: Span,
    /// The node that it moves with.
    pub parent: Option<NodeId>,
    /// The point that it turns about, unless a pose says otherwise. Its vertices are not relative to this.
    pub pivot: [f32; 3],
    /// What it draws.
    pub mesh: Option<MeshId>,
    /// The one level of detail that it belongs to, or none if it belongs to all.
    pub level: Option<LevelId>,
    /// Whether the file marks it as hidden.
    pub marked_hidden: bool,
    /// Whether it stands for an object that could not be had, in which case its mesh is a box.
    pub is_missing: bool,
    /// Whether its file asks something of it that is not applied.
    pub has_unapplied: bool,
}

/// A level of detail.
#[derive(Debug, Clone, Default)]
pub struct Level {
    /// The bytes that define it.
    pub span: Span,
    /// The least and the greatest distance from which it is seen, in metres.
    pub distances: [f32; 2],
}

impl Model {
    /// All that is drawn at a level of detail, each with its node.
    pub fn primitives(&self, level: LevelId) -> Vec<(NodeId, &Primitive)> {
        let mut primitives = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(mesh) = node.mesh
                && node.level.is_none_or(|own| own == level)
            {
                primitives
                    .extend(self[mesh].primitives.iter().map(|primitive| (NodeId::new(index), primitive)));
            }
        }
        primitives
    }

    /// What one node draws.
    pub fn primitives_of(&self, node: &Node) -> &[Primitive] {
        node.mesh.map_or(&[], |mesh| &self[mesh].primitives)
    }

    /// The id of each material.
    pub fn material_ids(&self) -> impl Iterator<Item = MaterialId> + use<> {
        (0..self.materials.len()).map(MaterialId::new)
    }

    /// The polygon that a vertex is a corner of.
    pub fn polygon_of(&self, vertex: u32) -> Option<PolygonId> {
        let index = self.polygons.partition_point(|polygon| polygon.corners().end <= vertex as usize);
        (index < self.polygons.len()).then_some(PolygonId::new(index))
    }

    /// Where the file has a vertex, or its point.
    pub fn stored_vertex(&self, vertex: usize) -> Option<StoredVertex> {
        self.stored_vertices.get(vertex).cloned().or_else(|| self.shared_points.of_vertex(vertex))
    }
}

macro_rules! indexed {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}

indexed! {
    NodeId => nodes: Node,
    MeshId => meshes: Mesh,
    PolygonId => polygons: Polygon,
    MaterialId => materials: Material,
    ImageId => images: PartHandle
}
