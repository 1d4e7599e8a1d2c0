//! A model seen from straight above, to lay a gauge over.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    error::{Error, Result},
    files::Files,
    look::Look,
    models,
    portrait::{Portrait, Shot},
};
use crate::{catalog::Target, image::Image, model::extent, render::Framing, shade::Camera};

const SIDE: usize = 1024;
/// From this many times as far away as the picture needs, perspective moves nothing by a pixel.
const REMOTENESS: u16 = 1000;
/// The clear border, as a share of the model's width or depth.
const MARGIN: f32 = 0.04;

/// A square picture of a model, in the plane of a [`crate::Drawing`].
#[derive(Debug, Clone)]
pub struct TopView {
    /// Its left, top, width and height in that plane.
    pub frame: [f32; 4],
    /// The pixels, on a clear background.
    pub image: Image,
}

impl TopView {
    pub(super) fn of(files: Files, target: Target, look: &Look) -> Result<Self> {
        let portrait = Portrait::of(files, target, look);
        let portrait = portrait.ok_or_else(|| Error::NoPicture(files.graph.title(target)))?;
        let [low, high] = extent(&models::of_part(files, target, look)?.model.buffers.positions);
        let middle = low.midpoint(high);
        let half = (high - low).xz().max_element() * (0.5 + MARGIN);
        let camera = Some(above(middle, half));
        let image = portrait.draw(Shot { side: SIDE, camera, framing: Framing::Magnified(REMOTENESS) })?;
        // A drawing's second axis runs down the picture, where a model's z runs up it.
        let corner = Vec2::new(middle.x, -middle.z) - half;
        Ok(Self { frame: [corner.x, corner.y, 2.0 * half, 2.0 * half], image })
    }
}

/// Magnified, its picture reaches `half` to each side of `middle`.
fn above(middle: Vec3, half: f32) -> Camera {
    let [spread, ..] = Camera::looking([0.0; 3], [0.0, 0.0, 1.0]).ray([1.0, 0.5]);
    let height = half / spread * f32::from(REMOTENESS);
    let light = middle + Vec3::new(-0.4, 1.0, 0.5) * height;
    Camera { light: light.into(), ..Camera::looking((middle + Vec3::Y * height).into(), middle.into()) }
}
