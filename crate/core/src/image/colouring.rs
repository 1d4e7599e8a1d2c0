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

    pub fn is_neutral(&self) -> bool {
        let is_grey = |[r, g, b]: &[f32; 3]| (r - g).abs().max((g - b).abs()) < NEUTRAL_WITHIN;
        self.0.iter().all(is_grey)
    }
}

/// One level on the way to its colour.
pub(crate) struct Shade {
    /// After the ramp. Without one, it is the grey that makes the last level white.
    pub ramped: [f32; 3],
    /// That times the tint.
    pub tinted: [f32; 3],
}

impl Shade {
    pub fn of(level: u8, ramp: Option<&ColourRamp>, tint: Option<[f32; 3]>) -> Self {
        let position = f32::from(level) / WHITE_LEVEL;
        let ramped = ramp.and_then(|ramp| ramp.at(position)).unwrap_or([position; 3]);
        let tinted = Vec3::from(ramped) * tint.map_or(Vec3::ONE, Vec3::from);
        Self { ramped, tinted: tinted.into() }
    }
}

/// The colour of each level.
pub(crate) fn shades(ramp: Option<&ColourRamp>, tint: Option<[f32; 3]>) -> [Rgba; 16] {
    core::array::from_fn(|level| from_unit(Shade::of(level as u8, ramp, tint).tinted))
}
