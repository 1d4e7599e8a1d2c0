//! Points on a model's triangles, gathered to be shaded together.

use core::ops::Range;

use glam::Vec3;

use crate::{
    model::{Buffers, NodeId, World},
    prelude::*,
    shade::{Evaluator, Input},
};

/// The side of a triangle that is seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// Where its corners run clockwise.
    Front,
    /// The other.
    Back,
}

/// A batch of points for an [`Evaluator`].
#[derive(Debug)]
pub struct Fragments<'a> {
    /// The node that draws the points which are added next.
    pub node: NodeId,
    buffers: &'a Buffers,
    /// Without one, the points stay where their object has them.
    world: Option<&'a World>,
    groups: Vec<Group>,
    /// For each point, the weights of its triangle's second and third corners.
    weights: Vec<[f32; 2]>,
}

/// Successive points on one triangle, whose corners are looked up once.
#[derive(Debug)]
struct Group {
    node: NodeId,
    triangle: [u32; 3],
    side: Side,
    points: Range<usize>,
}

impl<'a> Fragments<'a> {
    /// An empty batch.
    pub fn new(buffers: &'a Buffers) -> Self {
        let weights = Vec::with_capacity(Evaluator::BATCH);
        Self { node: NodeId::default(), buffers, world: None, groups: Vec::new(), weights }
    }

    /// An empty batch of points that nodes place.
    pub fn in_world(world: &'a World) -> Self {
        Self { world: Some(world), ..Self::new(&world.stored) }
    }

    /// Adds the point in which the vertices of `triangle` have these shares, which add up to 1.
    #[inline]
    pub fn push(&mut self, triangle: [u32; 3], side: Side, [_, second, third]: [f32; 3]) {
        let node = self.node;
        let point = self.weights.len();
        self.weights.push([second, third]);
        match self.groups.last_mut() {
            Some(group) if group.triangle == triangle && group.side == side && group.node == node => {
                group.points.end += 1;
            }
            _ => self.groups.push(Group { node, triangle, side, points: point..point + 1 }),
        }
    }

    /// How many points it has.
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// Whether it has as many as an evaluator is best given at once.
    pub fn is_full(&self) -> bool {
        self.len() >= Evaluator::BATCH
    }

    /// Forgets its points.
    pub fn clear(&mut self) {
        self.groups.clear();
        self.weights.clear();
    }

    /// Runs an evaluator, whose outputs then have a value for each point, in the order in which they were added.
    pub fn evaluate(&self, evaluator: &mut Evaluator) {
        evaluator.run(self.len(), &mut |input, values| self.supply(input, values));
    }

    /// Fills in an input's value at each point. What the model lacks is 0.
    fn supply(&self, input: Input, values: &mut [f32]) {
        let buffers = self.buffers;
        match (input, self.world) {
            (Input::WorldPosition(axis), Some(world)) => self.placed(world, World::position, axis, values),
            (Input::WorldNormal(axis), Some(world)) => self.placed(world, World::normal, axis, values),
            (Input::WorldFacet(axis), Some(world)) => self.placed(world, World::facet, axis, values),
            (Input::Position(axis) | Input::WorldPosition(axis), _) => {
                self.stored(&buffers.positions, axis, values);
            }
            (Input::Normal(axis) | Input::WorldNormal(axis), _) => {
                self.stored(&buffers.normals, axis, values);
            }
            (Input::Facet(axis) | Input::WorldFacet(axis), _) => self.stored(&buffers.facets, axis, values),
            (Input::Attribute(attribute, component), _) => {
                let buffer = buffers.attributes.get(attribute.index()).map_or(&[][..], |buffer| buffer);
                self.stored(buffer, component, values);
            }
            (Input::Opacity, world) => {
                self.fill(values, |group| world.map_or(1.0, |world| world.opacity(group.node)));
            }
            (Input::Side, _) => self.fill(values, |group| if group.side == Side::Front { 1.0 } else { -1.0 }),
        }
    }

    fn stored<const N: usize>(&self, buffer: &[[f32; N]], component: usize, values: &mut [f32]) {
        for group in &self.groups {
            let corners =
                group.triangle.map(|vertex| buffer.get(vertex as usize).map_or(0.0, |own| own[component]));
            self.interpolate(group, corners, values);
        }
    }

    fn placed(
        &self,
        world: &World,
        vector: fn(&World, NodeId, u32) -> Vec3,
        axis: usize,
        values: &mut [f32],
    ) {
        for group in &self.groups {
            let corners = group.triangle.map(|vertex| vector(world, group.node, vertex)[axis]);
            self.interpolate(group, corners, values);
        }
    }

    fn fill(&self, values: &mut [f32], value_of: impl Fn(&Group) -> f32) {
        for group in &self.groups {
            values[group.points.clone()].fill(value_of(group));
        }
    }

    /// As steps from the first corner, so that a value which all three share comes out exactly.
    #[inline]
    fn interpolate(&self, group: &Group, [first, second, third]: [f32; 3], values: &mut [f32]) {
        let to_second = second - first;
        let to_third = third - first;
        let values = &mut values[group.points.clone()];
        let weights = &self.weights[group.points.clone()];
        for (value, [of_second, of_third]) in values.iter_mut().zip(weights) {
            *value = first + to_second * of_second + to_third * of_third;
        }
    }
}
