//! What a gradient measures at a point.

use core::array;

use super::{
    lights,
    num::{Num, ONE},
    point::Point,
    triple::Triple,
};
use crate::model::{GradientInput, Ties};

/// What other layers have made of the point.
#[derive(Clone, Copy)]
pub struct Stacked<'g> {
    /// The value of those beneath.
    pub beneath: Triple<'g>,
    /// That of the bump channel.
    pub height: Num<'g>,
}

pub fn measure<'g>(input: GradientInput, ties: &Ties, point: &Point<'g>, stacked: Stacked<'g>) -> Num<'g> {
    let normal = point.normal;
    match input {
        GradientInput::PreviousLayer => stacked.beneath.brightness(),
        GradientInput::Bump => stacked.height,
        GradientInput::Slope => ONE - elevation(normal.0[1].abs()) / 90.0,
        GradientInput::IncidenceAngle => elevation(normal.dot(point.to_eye()).abs()),
        GradientInput::LightIncidence => elevation(normal.dot(to_light(ties, point)).max(0.0)),
        GradientInput::DistanceToCamera => (point.world.position - point.viewpoint.eye).length(),
        GradientInput::DistanceToItem => from_item(ties, point).length(),
        GradientInput::AxisDistanceToItem(axis) => from_item(ties, point).0[axis as usize].abs(),
        GradientInput::Weight(attribute) => point.attribute(attribute)[0],
    }
}

/// To the layer's light, or else the viewer's.
fn to_light<'g>(ties: &Ties, point: &Point<'g>) -> Triple<'g> {
    let Some((scenery, slot)) = point.cue(ties.item.slot) else { return point.to_light() };
    let source = array::from_fn(|nth| scenery.cued(slot, nth));
    lights::toward(source, point.world.position).normalised()
}

/// From the layer's item, or else the origin.
fn from_item<'g>(ties: &Ties, point: &Point<'g>) -> Triple<'g> {
    let item = point.cue(ties.item.slot).map_or(0.0.into(), |(scenery, slot)| scenery.cued_triple(slot));
    point.world.position - item
}

/// Degrees between a direction and a surface whose normal makes this cosine with it: 0 grazing, 90 facing.
fn elevation(cosine: Num) -> Num {
    let sine = (ONE - cosine * cosine).sqrt();
    cosine.atan2(sine) * 1f32.to_degrees()
}
