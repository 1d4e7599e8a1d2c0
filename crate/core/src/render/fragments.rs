//! Points on a model's triangles, gathered to be shaded together.

use core::ops::Range;

use crate::{
    model::Buffers,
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
    buffers: &'a Buffers,
    groups: Vec<Group>,
    /// For each point, the weights of its triangle's second and third corners.
    weights: Vec<[f32; 2]>,
}

/// Successive points on one triangle, whose corners are looked up once.
#[derive(Debug)]
struct Group {
    triangle: [u32; 3],
    side: Side,
    points: Range<usize>,
}

impl<'a> Fragments<'a> {
    /// An empty batch.
    pub fn new(buffers: &'a Buffers) -> Self {
        Self { buffers, groups: Vec::new(), weights: Vec::with_capacity(Evaluator::BATCH) }
    }

    /// Adds the point in which the vertices of `triangle` have these shares, which add up to 1.
    #[inline]
    pub fn push(&mut self, triangle: [u32; 3], side: Side, [_, second, third]: [f32; 3]) {
        let point = self.weights.len();
        self.weights.push([second, third]);
        match self.groups.last_mut() {
            Some(group) if group.triangle == triangle && group.side == side => group.points.end += 1,
            _ => self.groups.push(Group { triangle, side, points: point..point + 1 }),
        }
    }

    /// How many points it has.
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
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
    pub fn supply(&self, input: Input, values: &mut [f32]) {
        let buffers = self.buffers;
        match input {
            Input::Position(axis) | Input::WorldPosition(axis) => {
                self.interpolate(buffers.positions.as_flattened(), 3, axis, values);
            }
            Input::Normal(axis) | Input::WorldNormal(axis) => {
                self.interpolate(buffers.normals.as_flattened(), 3, axis, values);
            }
            Input::Facet(axis) | Input::WorldFacet(axis) => {
                self.interpolate(buffers.facets.as_flattened(), 3, axis, values);
            }
            Input::Attribute(attribute, component) => match buffers.attributes.get(attribute.index()) {
                Some(buffer) => self.interpolate(buffer.as_flattened(), 4, component, values),
                None => values.fill(0.0),
            },
            Input::Opacity => values.fill(1.0),
            Input::Side => {
                for group in &self.groups {
                    values[group.points.clone()].fill(if group.side == Side::Front { 1.0 } else { -1.0 });
                }
            }
        }
    }

    /// `buffer` has `stride` numbers for each vertex, of which the one at `component` is wanted.
    fn interpolate(&self, buffer: &[f32], stride: usize, component: usize, values: &mut [f32]) {
        let at = |vertex: u32| buffer.get(vertex as usize * stride + component).copied().unwrap_or(0.0);
        for Group { triangle, points, .. } in &self.groups {
            // As steps from the first corner, so that a value which all three share comes out exactly.
            let first = at(triangle[0]);
            let to_second = at(triangle[1]) - first;
            let to_third = at(triangle[2]) - first;
            let weights = &self.weights[points.clone()];
            for (value, [second, third]) in values[points.clone()].iter_mut().zip(weights) {
                *value = first + to_second * second + to_third * third;
            }
        }
    }
}
