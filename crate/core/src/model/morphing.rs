//! Meshes that take on other meshes' shapes.

use core::ops::Range;

use glam::Vec3;
use hashbrown::HashMap;

use super::{buffers::MorphTarget, scene::Pose, tree::Model};
use crate::prelude::*;

/// One mesh's vertices, as a pose has them. They are still in its own coordinates.
#[derive(Debug, Clone, PartialEq)]
pub struct Morphed {
    /// Which of the model's they are.
    pub vertices: Range<usize>,
    /// Where each is.
    pub positions: Vec<[f32; 3]>,
    /// Its normal, which may not be of length 1.
    pub normals: Vec<[f32; 3]>,
}

/// Successive vertices of a model.
#[derive(Clone)]
pub(super) struct Stretch<'a> {
    pub model: &'a Model,
    pub vertices: Range<usize>,
}

impl Model {
    /// One for each mesh that has morph targets. Such a mesh is drawn by one node alone.
    pub fn morphed(&self, pose: &Pose) -> Vec<Morphed> {
        let mut all = Vec::new();
        for (node, posed) in self.nodes.iter().zip(&pose.nodes) {
            let targets = node.mesh.map_or(&[][..], |mesh| &self[mesh].targets);
            let Some(first) = targets.first() else { continue };
            let vertices = first.first_vertex..first.first_vertex + first.positions.len();
            let mut positions = self.buffers.positions[vertices.clone()].to_vec();
            let mut normals = self.buffers.normals[vertices.clone()].to_vec();
            for (target, &weight) in targets.iter().zip(&posed.weights) {
                add(&mut positions, &target.positions, weight);
                add(&mut normals, &target.normals, weight);
            }
            all.push(Morphed { vertices, positions, normals });
        }
        all
    }
}

fn add(vectors: &mut [[f32; 3]], moves: &[[f32; 3]], weight: f32) {
    for (number, step) in vectors.as_flattened_mut().iter_mut().zip(moves.as_flattened()) {
        *number += step * weight;
    }
}

impl MorphTarget {
    /// Each vertex goes to the point of `shape` that has its own point's number, if there is one.
    pub(super) fn between(own: &Stretch, shape: &Stretch) -> Self {
        let counterparts = own.counterparts_in(shape);
        let moves = |from: &[[f32; 3]], to: &[[f32; 3]]| -> Vec<[f32; 3]> {
            let step = |(vertex, other): (usize, &Option<usize>)| {
                other.map_or(Vec3::ZERO, |other| Vec3::from(to[other]) - Vec3::from(from[vertex])).into()
            };
            own.vertices.clone().zip(&counterparts).map(step).collect()
        };
        Self {
            positions: moves(&own.model.buffers.positions, &shape.model.buffers.positions).into(),
            normals: moves(&own.model.buffers.normals, &shape.model.buffers.normals).into(),
            ..Self::default()
        }
    }
}

impl Stretch<'_> {
    /// A subdivided cage has none.
    fn point_numbers(&self) -> impl Iterator<Item = Option<usize>> {
        self.vertices.clone().map(|vertex| Some(self.model.stored_vertex(vertex)?.number as usize))
    }

    fn counterparts_in(&self, other: &Stretch) -> Vec<Option<usize>> {
        if self.point_numbers().eq(other.point_numbers()) {
            return other.vertices.clone().map(Some).collect();
        }
        let numbered = other.point_numbers().zip(other.vertices.clone());
        let by_number: HashMap<usize, usize> =
            numbered.filter_map(|(number, vertex)| Some((number?, vertex))).collect();
        self.point_numbers().map(|number| by_number.get(&number?).copied()).collect()
    }
}
