//! Where a model is first seen and lit from, in the page and in its picture alike.

use glam::Vec3;

use super::camera::Camera;
use crate::{model::Bounds, prelude::*};

/// A model is seen from a little to the side of its front, and a little above, in radians.
const TURN: f32 = 0.45;
const TILT: f32 = 0.3;
/// The most that the camera looks up or down, in radians.
const STEEPEST: f32 = 1.0;
/// A direction with more of its length than this along Y has no heading to speak of.
const UPRIGHT: f32 = 0.95;
/// The light rides above the viewer, so that every face in sight gets some.
const LIGHT: [f32; 3] = [0.4, 2.2, 4.0];

/// A place on an orbit around a model, and the light that goes round with it.
#[apply(plain_data)]
#[derive(Copy)]
pub struct FirstView {
    /// Radians from -Z toward +X.
    pub yaw: f32,
    /// Radians above the level.
    pub pitch: f32,
    /// From the target to the eye.
    pub distance: f32,
    /// The point in the middle of the picture.
    pub target: [f32; 3],
    /// From the target to the light, in distances: to the viewer's right, upward, and back.
    pub light: [f32; 3],
}

impl FirstView {
    /// All of a model, from the side that it faces.
    pub fn of(bounds: Bounds) -> Self {
        let [x, y, z] = bounds.facing.unwrap_or([0.0, 0.0, -1.0]);
        let heading = if y.abs() > UPRIGHT { 0.0 } else { libm::atan2f(x, -z) };
        let elevation = libm::atan2f(y, libm::sqrtf(x * x + z * z));
        Self {
            yaw: heading + TURN,
            pitch: (elevation + TILT).clamp(-STEEPEST, STEEPEST),
            distance: bounds.distance,
            target: bounds.centre,
            light: LIGHT,
        }
    }

    /// The camera of a square picture.
    pub fn camera(self) -> Camera {
        let (east, south) = libm::sincosf(self.yaw);
        let (rise, run) = libm::sincosf(self.pitch);
        let right = Vec3::new(south, 0.0, east);
        let back = Vec3::new(east * run, rise, -south * run);
        let up = right.cross(back);
        let toward = |direction: Vec3| (Vec3::from(self.target) + direction * self.distance).into();
        let [rightward, upward, backward] = self.light;
        let light = toward(right * rightward + up * upward + back * backward);
        Camera { light, ..Camera::looking(toward(back), self.target) }
    }
}
