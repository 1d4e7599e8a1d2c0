//! All that a formula may ask about the point being shaded.

use super::{
    camera::Viewpoint,
    graph::Graph,
    num::{Num, ZERO},
    program::{Input, Op},
    triple::Triple,
};
use crate::model::{AttributeId, Channels};

pub struct Point<'g> {
    pub graph: &'g Graph,
    pub position: Triple<'g>,
    /// The smoothed normal: of length 1 and on the side that is seen, or 0 on a line.
    pub normal: Triple<'g>,
    /// The polygon's own normal.
    pub facet: Triple<'g>,
    /// The material's own value of each channel.
    pub values: Channels<Triple<'g>>,
    pub viewpoint: Viewpoint<'g>,
}

impl<'g> Point<'g> {
    /// Any point of a program.
    pub fn new(graph: &'g Graph, values: Channels<Triple<'g>>, viewpoint: Viewpoint<'g>) -> Self {
        let side = Num::of(graph, Op::Input(Input::Side));
        Self {
            graph,
            position: vector(graph, Input::Position),
            normal: vector(graph, Input::Normal).normalised() * side,
            facet: vector(graph, Input::Facet),
            values,
            viewpoint,
        }
    }

    /// For points whose normal is not interpolated, and so needs no mending.
    pub fn with_normal_as_given(self) -> Self {
        Self { normal: vector(self.graph, Input::Normal), ..self }
    }

    /// A vertex attribute's four numbers, which are 0 if there is no such attribute.
    pub fn attribute(&self, attribute: Option<AttributeId>) -> [Num<'g>; 4] {
        let Some(attribute) = attribute else { return [ZERO; 4] };
        core::array::from_fn(|component| {
            Num::of(self.graph, Op::Input(Input::Attribute(attribute, component)))
        })
    }

    pub fn to_eye(&self) -> Triple<'g> {
        (self.viewpoint.eye - self.position).normalised()
    }

    pub fn to_light(&self) -> Triple<'g> {
        (self.viewpoint.light - self.position).normalised()
    }
}

/// An input's x, y and z.
pub fn vector(graph: &Graph, input: fn(usize) -> Input) -> Triple<'_> {
    Triple::from_fn(|axis| Num::of(graph, Op::Input(input(axis))))
}
