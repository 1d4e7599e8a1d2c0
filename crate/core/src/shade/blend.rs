//! What a layer has at a point, and how that joins the layers beneath it.

use super::{
    num::{Num, ONE},
    triple::Triple,
};
use crate::{model::Blend, prelude::*};

/// What a layer has at a point.
#[derive(Clone)]
pub struct Sample<'g> {
    /// What it was looked up by: u and v, a point in the pattern, or a gradient's input.
    pub coordinates: Vec<Num<'g>>,
    pub value: Triple<'g>,
    /// How much it covers the layers beneath.
    pub opacity: Num<'g>,
    /// The layer's opacity, times falloff: `opacity` without the coverage of its source.
    pub strength: Num<'g>,
    /// How much it lets the material cover what is behind.
    pub alpha: Num<'g>,
}

impl<'g> Sample<'g> {
    pub fn new(coordinates: &[Num<'g>], value: Triple<'g>, opacity: Num<'g>) -> Self {
        Self { coordinates: coordinates.to_vec(), value, opacity, strength: ONE, alpha: ONE }
    }
}

/// `start` is the channel's value before any layer.
pub fn blend<'g>(mode: Blend, start: Triple<'g>, beneath: Triple<'g>, sample: &Sample<'g>) -> Triple<'g> {
    let Sample { value, opacity, strength, .. } = *sample;
    let toward = |result| beneath.mix(result, opacity);
    match mode {
        Blend::Normal => toward(value),
        Blend::Subtractive => beneath - value * opacity,
        Blend::Difference => toward((beneath - value).map(Num::abs)),
        Blend::Multiply => toward(beneath * value),
        Blend::Divide => toward(beneath.zip(value, &guarded_quotient)),
        Blend::Alpha => start.mix(beneath, ONE - strength + value.brightness() * opacity),
        Blend::Displacement => beneath,
        Blend::Additive => beneath + value * opacity,
    }
}

/// Dividing by black changes nothing.
fn guarded_quotient<'g>(dividend: Num<'g>, divisor: Num<'g>) -> Num<'g> {
    divisor.abs().above(1e-6).select(dividend / divisor, dividend)
}
