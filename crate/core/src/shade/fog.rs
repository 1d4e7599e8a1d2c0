//! Fog: a colour that things take on with their distance from the eye.

use super::{
    num::{Num, ONE},
    scenery::{FOG, FOG_NUMBERS, Scenery},
    triple::Triple,
};
use crate::model::{Fog, FogCurve};

/// The fog that starts and ends at one distance is this deep, in metres.
const LEAST_DEPTH: f32 = 1e-6;

pub fn numbers(fog: Option<Fog>) -> [f32; FOG_NUMBERS] {
    let Some(fog) = fog else { return [0.0; FOG_NUMBERS] };
    let [red, green, blue] = fog.colour;
    let [near, far] = fog.distances;
    let [least, most] = fog.amounts;
    // LightWave's two curves are unpublished. Like haze, ours thicken fastest at first.
    let power = match fog.curve {
        FogCurve::Linear => 1.0,
        FogCurve::Nonlinear1 => 2.0,
        FogCurve::Nonlinear2 => 4.0,
    };
    let depth = if far == near { LEAST_DEPTH } else { far - near };
    [red, green, blue, near, depth, power, least, most]
}

pub fn colour(scenery: Scenery) -> Triple {
    scenery.triple(FOG)
}

/// The share of its colour at a distance.
pub fn share<'g>(scenery: Scenery<'g>, distance: Num<'g>) -> Num<'g> {
    let [near, depth, power, least, most] = [3, 4, 5, 6, 7].map(|nth| scenery.number(FOG + nth));
    let clear = (ONE - (distance - near) / depth).saturate();
    most.mix(least, clear.powf(power)).saturate()
}
