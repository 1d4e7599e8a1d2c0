//! All that a formula may ask about the point being shaded.

use glam::{Affine3A, Mat4};

use super::{
    camera::Viewpoint,
    graph::Graph,
    num::{Num, ZERO},
    program::{Input, Op},
    scenery::{Matrix, Scenery},
    triple::Triple,
};
use crate::model::{AttributeId, Channels, Setting, Slot, Tracks, rows_of};

pub struct Point<'g> {
    pub graph: &'g Graph,
    /// In its object's coordinates.
    pub own: Place<'g>,
    /// In the world's, which are the same without a scene.
    pub world: Place<'g>,
    /// The smoothed normal in the world: of length 1 and on the side that is seen, or 0 on a line.
    pub normal: Triple<'g>,
    /// The material's stored value of each channel.
    pub values: Channels<Triple<'g>>,
    pub viewpoint: Viewpoint<'g>,
    pub scenery: Option<Scenery<'g>>,
}

/// A point in one system of coordinates.
#[derive(Clone, Copy)]
pub struct Place<'g> {
    pub position: Triple<'g>,
    /// The polygon's own normal.
    pub facet: Triple<'g>,
}

impl<'g> Point<'g> {
    /// Any point of a program.
    pub fn new(
        graph: &'g Graph,
        values: Channels<Triple<'g>>,
        viewpoint: Viewpoint<'g>,
        scenery: Option<Scenery<'g>>,
    ) -> Self {
        let side = Num::of(graph, Op::Input(Input::Side));
        let own = Place { position: vector(graph, Input::Position), facet: vector(graph, Input::Facet) };
        let world = scenery.map_or(own, |_| Place {
            position: vector(graph, Input::WorldPosition),
            facet: vector(graph, Input::WorldFacet).normalised(),
        });
        let normal = given_normal(graph, scenery).normalised() * side;
        Self { graph, own, world, normal, values, viewpoint, scenery }
    }

    /// For points whose normal is not interpolated, and so needs no mending.
    pub fn with_normal_as_given(self) -> Self {
        Self { normal: given_normal(self.graph, self.scenery), ..self }
    }

    /// For the fronts of a mesh that is given in its own coordinates, and that a known matrix puts in the world.
    pub fn placed_by(self, matrix: Affine3A) -> Self {
        let of_points = Matrix::from(rows_of(matrix.into()));
        let of_normals = Matrix::from(rows_of(Mat4::from(matrix.inverse()).transpose()));
        let world = Place {
            position: of_points.point(self.own.position),
            facet: of_normals.vector(self.own.facet).normalised(),
        };
        let normal = of_normals.vector(vector(self.graph, Input::Normal)).normalised();
        Self { world, normal, ..self }
    }

    /// The scenery and a slot in it, if there are both.
    pub fn cue(&self, slot: Option<Slot>) -> Option<(Scenery<'g>, Slot)> {
        self.scenery.zip(slot)
    }

    /// A setting of one number, as a scene drives it or else as it is stored.
    pub fn driven(&self, tracks: &Tracks, setting: Setting, stored: f32) -> Num<'g> {
        self.driven_triple(tracks, setting, stored.into()).first()
    }

    /// The same for any setting. A single number is given three times.
    pub fn driven_triple(&self, tracks: &Tracks, setting: Setting, stored: Triple<'g>) -> Triple<'g> {
        Triple::from_fn(|axis| match self.cue(tracks.slot(setting, axis % setting.width())) {
            Some((scenery, slot)) => scenery.cued(slot, 0),
            None => stored.0[axis],
        })
    }

    /// A vertex attribute's four numbers, which are 0 if there is no such attribute.
    pub fn attribute(&self, attribute: Option<AttributeId>) -> [Num<'g>; 4] {
        let Some(attribute) = attribute else { return [ZERO; 4] };
        core::array::from_fn(|component| {
            Num::of(self.graph, Op::Input(Input::Attribute(attribute, component)))
        })
    }

    pub fn to_eye(&self) -> Triple<'g> {
        (self.viewpoint.eye - self.world.position).normalised()
    }

    /// To the viewer's own.
    pub fn to_light(&self) -> Triple<'g> {
        (self.viewpoint.light - self.world.position).normalised()
    }
}

fn given_normal<'g>(graph: &'g Graph, scenery: Option<Scenery>) -> Triple<'g> {
    vector(graph, if scenery.is_some() { Input::WorldNormal } else { Input::Normal })
}

/// An input's x, y and z.
pub fn vector(graph: &Graph, input: fn(usize) -> Input) -> Triple<'_> {
    Triple::from_fn(|axis| Num::of(graph, Op::Input(input(axis))))
}
