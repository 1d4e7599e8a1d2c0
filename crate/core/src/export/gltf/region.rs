//! All of a model that one material covers.

use alloc::borrow::Cow;

use crate::{
    model::{MaterialId, Model, NodeId, Primitive},
    prelude::*,
};

/// Three vertex numbers.
pub type Triangle = [u32; 3];

pub struct Region<'a> {
    pub material: MaterialId,
    /// Present if the material depends on where in a scene it is worn, so that each instance has a region.
    pub instance: Option<NodeId>,
    pub parts: Vec<Part<'a>>,
}

/// A region's share of one node, which stands for all the instances of its mesh that have none of their own.
pub struct Part<'a> {
    pub node: NodeId,
    /// The model's own, unless they have been refined.
    pub triangles: Cow<'a, [Triangle]>,
    /// What refining has done to them, in turn.
    pub cuts: Vec<Cut>,
    /// Pairs of vertex numbers.
    pub lines: &'a [u32],
    pub points: &'a [u32],
}

/// An edge that has been halved at a new vertex.
pub struct Cut {
    pub ends: [u32; 2],
    pub middle: u32,
}

impl<'a> Part<'a> {
    fn new(model: &'a Model, node: NodeId, primitive: &Primitive) -> Self {
        let indices = &model.buffers.indices;
        Self {
            node,
            triangles: model.buffers.triangles(primitive).into(),
            cuts: Vec::new(),
            lines: &indices[primitive.lines.clone()],
            points: &indices[primitive.points.clone()],
        }
    }
}

impl<'a> Region<'a> {
    /// Those that draw something. `depends_on_place` has a value for each material.
    pub fn all(model: &'a Model, drawn: &[(NodeId, &Primitive)], depends_on_place: &[bool]) -> Vec<Self> {
        let empty = |material| Self { material, instance: None, parts: Vec::new() };
        let mut regions: Vec<_> = model.material_ids().map(empty).collect();
        let mut first_instances = vec![None; model.meshes.len()];
        for &(node, primitive) in drawn {
            let Primitive { material, .. } = *primitive;
            let part = Part::new(model, node, primitive);
            let mesh = model[node].mesh.unwrap_or_default();
            let is_first = *first_instances[mesh.index()].get_or_insert(node) == node;
            if depends_on_place[material.index()] {
                regions.push(Self { material, instance: Some(node), parts: vec![part] });
            } else if is_first || model.scene.is_none() {
                regions[material.index()].parts.push(part);
            }
        }
        regions.retain(|region| region.has_triangles() || region.has_lines_or_points());
        regions
    }

    pub fn has_triangles(&self) -> bool {
        self.parts.iter().any(|part| !part.triangles.is_empty())
    }

    pub fn has_lines_or_points(&self) -> bool {
        self.parts.iter().any(|part| !part.lines.is_empty() || !part.points.is_empty())
    }

    /// Those of all its parts, in turn.
    pub fn triangles(&self) -> Vec<Triangle> {
        self.parts.iter().flat_map(|part| part.triangles.iter().copied()).collect()
    }
}
