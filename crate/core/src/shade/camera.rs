//! The viewer's camera and light. Everything stays in the model's left-handed coordinates, so nothing is ever
//! mirrored to be drawn.

use super::{
    graph::Graph,
    num::{Num, ONE, ZERO},
    program::{Op, Uniform},
    triple::Triple,
};
use crate::{model::PosedCamera, prelude::*};

/// The viewer's own lens, whose frame is square.
const LENS: f32 = 0.3;
/// The distance of the near plane, as a share of the distance to the target.
const NEAR_PLANE: f32 = 0.02;
/// The same for a camera with a lens of its own, as a scene's has, which may see things at any distance.
const CLOSE_NEAR_PLANE: f32 = 0.001;
/// How many metres ahead of a scene's camera its target is put. It then sees from a centimetre on.
const REACH: f32 = 10.0;
/// Leaning a hair toward +Z keeps "up" defined when looking straight down.
const UP: [f32; 3] = [0.0, 1.0, 1e-6];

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
    /// The direction that is upward in the picture. Without one, the camera is level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub up: Option<[f32; 3]>,
    /// Half the width and half the height of the camera's frame, at a distance of 1. The frame is fitted into the
    /// middle of the picture, which shows more to its sides, or above and below, if it has another shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub lens: Option<[f32; 2]>,
}

impl Camera {
    /// A square picture of `target`, lit from the eye.
    pub const fn looking(eye: [f32; 3], target: [f32; 3]) -> Self {
        Self { eye, target, light: eye, aspect: 1.0, up: None, lens: None }
    }

    /// One of a scene's cameras, whose picture has the shape of its frame.
    pub fn of(posed: &PosedCamera) -> Self {
        let level = Self::looking(posed.eye.into(), (posed.eye + posed.forward * REACH).into());
        Self { up: Some(posed.up.into()), ..level }.zoomed(posed.zoom, posed.aspect)
    }

    /// With a frame of its own, which the picture then has the shape of. `zoom` is 1 over the tangent of half the
    /// view from top to bottom, and `aspect` the frame's width over its height.
    pub fn zoomed(self, zoom: f32, aspect: f32) -> Self {
        Self { lens: Some([aspect / zoom, 1.0 / zoom]), aspect, ..self }
    }

    /// The direction from the eye through `u`, `v` of the picture, each from 0 to 1, rightward and upward.
    pub fn ray(self, [u, v]: [f32; 2]) -> [f32; 3] {
        Viewpoint::from(self).ray([u, v].map(|share| (2.0 * share - 1.0).into())).known()
    }

    /// Where a point falls in the picture, as [`Self::ray`] takes it.
    pub fn place_of(self, point: [f32; 3]) -> [f32; 2] {
        Viewpoint::from(self).screen(point.into()).map(Num::known)
    }

    pub(crate) fn frustum(self) -> Frustum {
        let viewpoint = Viewpoint::from(self);
        Frustum { axes: viewpoint.clip_axes().map(Triple::known), near: viewpoint.near().known() }
    }
}

/// What a camera sees, as plain numbers.
pub struct Frustum {
    /// An offset from the eye, times each of these, is its clip coordinates x, y and w.
    pub axes: [[f32; 3]; 3],
    /// The least w that is seen.
    pub near: f32,
}

/// A camera, as formulas see it.
#[derive(Clone, Copy)]
pub struct Viewpoint<'g> {
    pub eye: Triple<'g>,
    pub light: Triple<'g>,
    target: Triple<'g>,
    aspect: Num<'g>,
    /// This and the lens are 0 where the camera has none, so that a GPU need not be told what stands in.
    up: Triple<'g>,
    lens: [Num<'g>; 2],
}

/// A camera's axes, and the size of its picture at distance 1.
struct Frame<'g> {
    right: Triple<'g>,
    up: Triple<'g>,
    forward: Triple<'g>,
    half_width: Num<'g>,
    half_height: Num<'g>,
}

impl From<Camera> for Viewpoint<'_> {
    fn from(Camera { eye, target, light, aspect, up, lens }: Camera) -> Self {
        let aspect = if aspect > 0.0 { aspect } else { 1.0 };
        Self {
            eye: eye.into(),
            light: light.into(),
            target: target.into(),
            aspect: aspect.into(),
            up: up.unwrap_or_default().into(),
            lens: lens.unwrap_or_default().map(Num::Known),
        }
    }
}

impl<'g> Viewpoint<'g> {
    /// Whichever camera a GPU is given.
    pub fn uniform(graph: &'g Graph) -> Self {
        let given = |uniform| Num::of(graph, Op::Uniform(uniform));
        Self {
            eye: Triple::from_fn(|axis| given(Uniform::Eye(axis))),
            light: Triple::from_fn(|axis| given(Uniform::Light(axis))),
            target: Triple::from_fn(|axis| given(Uniform::Target(axis))),
            aspect: given(Uniform::Aspect),
            up: Triple::from_fn(|axis| given(Uniform::Up(axis))),
            lens: [0, 1].map(|side| given(Uniform::Lens(side))),
        }
    }

    fn frame(&self) -> Frame<'g> {
        let forward = (self.target - self.eye).normalised();
        let upward = Triple::from(UP).mix(self.up, self.up.length().above(0.0));
        let right = upward.cross(forward).normalised();
        let [width, height] = self.lens.map(|half| half.above(0.0).select(half, LENS.into()));
        Frame {
            right,
            up: forward.cross(right),
            forward,
            half_width: width.max(height * self.aspect),
            half_height: height.max(width * (ONE / self.aspect)),
        }
    }

    /// The direction through a place in the picture, from -1 to 1 rightward and upward.
    pub fn ray(&self, [x, y]: [Num<'g>; 2]) -> Triple<'g> {
        let Frame { right, up, forward, half_width, half_height } = self.frame();
        forward + right * (half_width * x) + up * (half_height * y)
    }

    fn clip_axes(&self) -> [Triple<'g>; 3] {
        let Frame { right, up, forward, half_width, half_height } = self.frame();
        [right / half_width, up / half_height, forward]
    }

    fn near(&self) -> Num<'g> {
        let share = self.lens[0].above(0.0).select(CLOSE_NEAR_PLANE.into(), NEAR_PLANE.into());
        (self.target - self.eye).length() * share
    }

    /// Homogeneous clip coordinates, with no far plane. Depths run from 1 at the near plane down to 0, where
    /// floats are finest.
    pub fn clip(&self, position: Triple<'g>) -> [Num<'g>; 4] {
        let offset = position - self.eye;
        let [x, y, depth] = self.clip_axes().map(|axis| offset.dot(axis));
        [x, y, self.near(), depth]
    }

    /// Where a point falls in the picture, from 0 to 1 rightward and upward.
    pub fn screen(&self, position: Triple<'g>) -> [Num<'g>; 2] {
        let [x, y, _, depth] = self.clip(position);
        in_picture(Triple([x, y, depth]))
    }
}

/// From clip coordinates x, y and w to a place in the picture, from 0 to 1 rightward and upward.
pub fn in_picture(Triple([x, y, depth]): Triple) -> [Num; 2] {
    let is_ahead = depth.above(1e-12);
    [x, y].map(|clip| is_ahead.select(clip / depth, ZERO) * 0.5 + 0.5)
}
