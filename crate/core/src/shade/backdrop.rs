//! What a scene shows where nothing is drawn, and in its mirrors.

use super::{
    num::Num,
    scenery::{BACKDROP, BACKDROP_NUMBERS, Scenery},
    triple::Triple,
};
use crate::model::Backdrop;

pub fn numbers(backdrop: Backdrop) -> [f32; BACKDROP_NUMBERS] {
    let colours = match backdrop {
        Backdrop::Solid(colour) => [colour; 4],
        Backdrop::Gradient { zenith, sky, ground, nadir } => [zenith, sky, ground, nadir],
    };
    core::array::from_fn(|at| colours.as_flattened()[at])
}

/// In a direction of length 1. LightWave's curve is unpublished; ours goes by the height of the direction.
pub fn colour<'g>(scenery: Scenery<'g>, direction: Triple<'g>) -> Triple<'g> {
    let [zenith, sky, ground, nadir] = [0, 3, 6, 9].map(|nth| scenery.triple(BACKDROP + nth));
    let height = direction.0[1];
    let above = sky.mix(zenith, height);
    let below = ground.mix(nadir, -height);
    below.mix(above, height.above(0.0))
}

/// Along a ray of any length, as far as a screen can show it.
pub fn seen<'g>(scenery: Scenery<'g>, ray: Triple<'g>) -> Triple<'g> {
    colour(scenery, ray.normalised()).map(Num::saturate)
}
