//! How sixteen grey levels get their colours.

use glam::Vec3;

use super::colour::{Rgba, from_unit};
use crate::prelude::*;

/// Components that differ by less than this are the same grey.
const NEUTRAL_WITHIN: f32 = 1e-4;
const WHITE_LEVEL: f32 = 15.0;

/// Evenly spaced colours from dark to light. With fewer than two, it gives no colour.
#[derive(Clone)]
pub(crate) struct ColourRamp(pub Vec<[f32; 3]>);

impl ColourRamp {
    pub fn gives_colours(&self) -> bool {
        self.0.len() >= 2
    }

    /// The colour at `position`, from 0 to 1.
    pub fn at(&self, position: f32) -> Option<[f32; 3]> {
        let stops = &self.0;
        let last_span = stops.len().checked_sub(2)?;
        let scaled = position * (last_span + 1) as f32;
        let below = (scaled as usize).min(last_span);
        let colour = Vec3::from(stops[below]).lerp(stops[below + 1].into(), scaled - below as f32);
        Some(colour.into())
    }

    /// The colour for a 4-bit level.
    pub fn at_level(&self, level: u8) -> Option<[f32; 3]> {
        self.at(f32::from(level) / WHITE_LEVEL)
    }

    pub fn is_neutral(&self) -> bool {
        let is_grey = |[r, g, b]: &[f32; 3]| (r - g).abs().max((g - b).abs()) < NEUTRAL_WITHIN;
        self.0.iter().all(is_grey)
    }
}

/// The colour of each level: through a ramp, and then times a tint.
pub(crate) fn shades(ramp: Option<&ColourRamp>, tint: Option<[f32; 3]>) -> [Rgba; 16] {
    let tint = tint.map_or(Vec3::ONE, Vec3::from);
    core::array::from_fn(|level| {
        let ramped = ramp.and_then(|ramp| ramp.at_level(level as u8));
        let grey = [level as f32 / WHITE_LEVEL; 3];
        let colour = Vec3::from(ramped.unwrap_or(grey));
        from_unit((colour * tint).into())
    })
}
