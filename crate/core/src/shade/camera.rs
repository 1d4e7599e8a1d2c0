//! The viewer's camera and light. Everything stays in LightWave's left-handed coordinates
//! (+X right, +Y up, +Z away), so nothing is ever mirrored to be drawn.

use super::{
    num::{Num, ONE, Triple, ZERO},
    program::Program,
};
use crate::prelude::*;

/// The tangent of half the field of view, across the shorter side of the picture.
const LENS: f32 = 0.3;
/// How many radii away a sphere just fits the picture.
pub const FITTING_DISTANCE: f32 = 3.6;

/// Where the viewer and its light stand.
#[apply(options)]
#[derive(Copy, serde::Serialize)]
pub struct Camera {
    /// The camera's position.
    pub eye: [f32; 3],
    /// The point in the middle of the picture.
    pub target: [f32; 3],
    /// The light's position.
    pub light: [f32; 3],
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Camera {
    /// A square picture of `target`, lit from the eye.
    pub fn looking(eye: [f32; 3], target: [f32; 3]) -> Self {
        Self { eye, target, light: eye, aspect: 1.0 }
    }
}

#[derive(Clone, Copy)]
pub struct Viewpoint<'p> {
    pub eye: Triple<'p>,
    pub light: Triple<'p>,
    target: Triple<'p>,
    aspect: Num<'p>,
}

impl From<Camera> for Viewpoint<'_> {
    fn from(Camera { eye, target, light, aspect }: Camera) -> Self {
        let aspect = if aspect > 0.0 { aspect } else { 1.0 };
        Self { eye: eye.into(), light: light.into(), target: target.into(), aspect: aspect.into() }
    }
}

impl<'p> Viewpoint<'p> {
    pub fn uniform(program: &'p Program) -> Self {
        let [eye, light, target] = ["u_eye", "u_light", "u_target"].map(|name| program.triple(name));
        Self { eye, light, target, aspect: program.input("u_aspect") }
    }

    /// Right, up and forward, and the picture's half width and half height at distance 1.
    fn frame(&self) -> ([Triple<'p>; 3], [Num<'p>; 2]) {
        let forward = (self.target - self.eye).normalised();
        // Leaning a hair toward +Z keeps "up" defined when looking straight down.
        let right = Triple::from([0.0, 1.0, 1e-6]).cross(forward).normalised();
        (
            [right, forward.cross(right), forward],
            [self.aspect, ONE / self.aspect].map(|ratio| ratio.max(1.0) * LENS),
        )
    }

    /// Homogeneous clip coordinates, with no far plane.
    pub fn clip(&self, position: Triple<'p>) -> [Num<'p>; 4] {
        let ((axes, [wide, high]), offset) = (self.frame(), position - self.eye);
        let [x, y, depth] = axes.map(|axis| offset.dot(axis));
        let near = (self.target - self.eye).length() * 0.02;
        [x / wide, y / high, depth - near * 2.0, depth]
    }

    /// Where a point falls in the picture, from 0 to 1 rightward and upward.
    pub fn screen(&self, position: Triple<'p>) -> [Num<'p>; 2] {
        let [x, y, _, depth] = self.clip(position);
        [x, y].map(|clip| depth.above(1e-12).select(clip / depth, ZERO) * 0.5 + 0.5)
    }

    /// The direction that [`Self::screen`] maps to `u`, `v`.
    pub fn ray(&self, u: f32, v: f32) -> Triple<'p> {
        let ([right, up, forward], [wide, high]) = self.frame();
        forward + right * (wide * (2.0 * u - 1.0)) + up * (high * (2.0 * v - 1.0))
    }
}
