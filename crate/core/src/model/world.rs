//! A model's vertices, where a pose puts them.

use glam::{Affine3A, Mat3A, Vec3};

use super::{
    buffers::{Buffer, Buffers},
    ids::NodeId,
    scene::{Pose, PosedNode},
    tree::Model,
};
use crate::prelude::*;

/// What each node draws, in the world. Instances share their vertices, which are placed as they are asked for.
#[derive(Debug, Clone, Default)]
pub struct World {
    /// As the objects store them, which is where textures lie.
    pub stored: Buffers,
    morphed: Buffers,
    /// For each node. Empty unless the model is a scene.
    instances: Vec<Instance>,
}

#[derive(Debug, Clone, Copy)]
struct Instance {
    of_points: Affine3A,
    of_normals: Mat3A,
    is_mirrored: bool,
    opacity: f32,
}

impl Instance {
    fn of(posed: &PosedNode) -> Self {
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = posed.world.matrix3;
        let is_mirrored = posed.world.matrix3.determinant() < 0.0;
        // Cofactors turn normals as the inverse transpose does, and still do where a scale is 0.
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        Self {
            of_points: posed.world,
            of_normals: if is_mirrored { -cofactors } else { cofactors },
            is_mirrored,
            opacity: posed.opacity,
        }
    }
}

impl Model {
    /// Its vertices in a pose.
    pub fn world(&self, pose: &Pose) -> World {
        let mut morphed = self.buffers.clone();
        for mesh in self.morphed(pose) {
            Buffer::make_mut(&mut morphed.positions)[mesh.vertices.clone()].copy_from_slice(&mesh.positions);
            Buffer::make_mut(&mut morphed.normals)[mesh.vertices].copy_from_slice(&mesh.normals);
        }
        let placed = if self.scene.is_some() { &pose.nodes[..] } else { &[] };
        World { stored: self.buffers.clone(), morphed, instances: placed.iter().map(Instance::of).collect() }
    }
}

impl World {
    /// Where a vertex is in its own object, once it is morphed.
    pub fn morphed(&self, vertex: u32) -> Vec3 {
        self.morphed.positions[vertex as usize].into()
    }

    /// Where a node puts a vertex.
    #[inline]
    pub fn position(&self, node: NodeId, vertex: u32) -> Vec3 {
        let own = self.morphed(vertex);
        self.instance(node).map_or(own, |instance| instance.of_points.transform_point3(own))
    }

    /// Its smoothed normal there.
    pub fn normal(&self, node: NodeId, vertex: u32) -> Vec3 {
        self.turned(node, self.morphed.normals[vertex as usize].into())
    }

    /// Its polygon's normal there, if the model has those.
    pub fn facet(&self, node: NodeId, vertex: u32) -> Vec3 {
        self.turned(node, self.stored.facets.get(vertex as usize).copied().unwrap_or_default().into())
    }

    /// A normal of a node's own, in the world. It is of length 1, or 0.
    pub fn turned(&self, node: NodeId, normal: Vec3) -> Vec3 {
        self.instance(node).map_or(normal, |instance| (instance.of_normals * normal).normalize_or_zero())
    }

    /// Whether a node's fronts wind the other way in the world.
    #[inline]
    pub fn is_mirrored(&self, node: NodeId) -> bool {
        self.instance(node).is_some_and(|instance| instance.is_mirrored)
    }

    /// From 0 to 1.
    pub fn opacity(&self, node: NodeId) -> f32 {
        self.instance(node).map_or(1.0, |instance| instance.opacity)
    }

    #[inline]
    fn instance(&self, node: NodeId) -> Option<&Instance> {
        self.instances.get(node.index())
    }
}
