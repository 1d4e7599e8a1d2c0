//! Which of a scene's instances can wear the same baked maps.

use crate::{
    base::{limits, words::grouped},
    model::{Model, NodeId, Primitive},
    prelude::*,
};

/// What a material's maps cost beside its polygons, in triangles.
const MAPS_COST: usize = 1000;

/// For whom one material is baked.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Once, since it is the same wherever it is worn.
    Everyone,
    /// It depends on its place in the world.
    EachInstance,
    /// So does this, but the limit has room only for the first instance of each mesh.
    EachMesh,
}

/// A primitive, with a node that draws it.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub node: NodeId,
    pub primitive: &'a Primitive,
    /// Whether an earlier node of a scene draws it too.
    pub is_repeat: bool,
}

impl<'a> Instance<'a> {
    pub fn all(model: &Model, drawn: &[(NodeId, &'a Primitive)]) -> Vec<Self> {
        let mut first_nodes = vec![None; model.meshes.len()];
        let instance = |&(node, primitive): &(NodeId, &'a Primitive)| {
            let mesh = model[node].mesh.unwrap_or_default();
            let first = *first_nodes[mesh.index()].get_or_insert(node);
            Self { node, primitive, is_repeat: model.scene.is_some() && node != first }
        };
        drawn.iter().map(instance).collect()
    }
}

impl Sharing {
    /// For each material, given whether it depends on its place.
    pub fn of(instances: &[Instance], depends_on_place: &[bool]) -> Vec<Self> {
        let mut costs = vec![0; depends_on_place.len()];
        for Instance { primitive, .. } in instances.iter().filter(|instance| instance.is_repeat) {
            costs[primitive.material.index()] += MAPS_COST + primitive.triangles.len() / 3;
        }
        let mut spare = limits::REPEATED_TRIANGLES;
        let share = |(&depends_on_place, cost): (&bool, usize)| {
            if !depends_on_place {
                Self::Everyone
            } else if cost <= spare {
                spare -= cost;
                Self::EachInstance
            } else {
                Self::EachMesh
            }
        };
        depends_on_place.iter().zip(costs).map(share).collect()
    }

    pub fn note(self, frame: i32) -> Option<String> {
        match self {
            Self::Everyone => None,
            Self::EachInstance => Some(format!("It is baked where the scene has it at frame {frame}.")),
            Self::EachMesh => Some(format!(
                "All instances wear it as the first has it at frame {frame}: baking it for each would repeat more \
                 than {} triangles, which is the limit.",
                grouped(limits::REPEATED_TRIANGLES)
            )),
        }
    }
}
