//! All of a model that one material covers.

use alloc::borrow::Cow;

use crate::{
    model::{LevelId, MaterialId, Model, NodeId},
    prelude::*,
};

/// Three vertex numbers.
pub type Triangle = [u32; 3];

pub struct Region<'a> {
    pub material: MaterialId,
    pub parts: Vec<Part<'a>>,
}

/// A region's share of one node.
pub struct Part<'a> {
    pub node: NodeId,
    /// The model's own, unless they have been refined.
    pub triangles: Cow<'a, [Triangle]>,
    /// Pairs of vertex numbers.
    pub lines: &'a [u32],
    pub points: &'a [u32],
}

impl<'a> Region<'a> {
    /// One for each material that draws something at a level.
    pub fn all(model: &'a Model, level: LevelId) -> Vec<Self> {
        let mut regions: Vec<_> =
            model.material_ids().map(|material| Self { material, parts: Vec::new() }).collect();
        let indices = &model.buffers.indices;
        for (node, primitive) in model.primitives(level) {
            regions[primitive.material.index()].parts.push(Part {
                node,
                triangles: model.buffers.triangles(primitive).into(),
                lines: &indices[primitive.lines.clone()],
                points: &indices[primitive.points.clone()],
            });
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
