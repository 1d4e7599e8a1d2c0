//! All of a model that one material covers.

use alloc::borrow::Cow;

use super::sharing::{Instance, Sharing};
use crate::{
    model::{MaterialId, Model, NodeId, Primitive},
    prelude::*,
};

/// Three vertex numbers.
pub type Triangle = [u32; 3];

pub struct Region<'a> {
    pub material: MaterialId,
    pub sharing: Sharing,
    /// Only one, if the material depends on its place in a scene.
    pub parts: Vec<Part<'a>>,
}

/// A region's share of one node. Unless each instance has its own, it serves all that have the node's mesh.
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
    /// Those that draw something. `sharing` has a value for each material.
    pub fn all(model: &'a Model, instances: &[Instance], sharing: &[Sharing]) -> Vec<Self> {
        let new = |material: MaterialId, parts| Self { material, sharing: sharing[material.index()], parts };
        let mut regions: Vec<_> = model.material_ids().map(|material| new(material, Vec::new())).collect();
        for &Instance { node, primitive, is_repeat } in instances {
            let part = Part::new(model, node, primitive);
            let material = primitive.material;
            match sharing[material.index()] {
                Sharing::Everyone | Sharing::EachMesh if is_repeat => {}
                Sharing::Everyone => regions[material.index()].parts.push(part),
                Sharing::EachInstance | Sharing::EachMesh => regions.push(new(material, vec![part])),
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
