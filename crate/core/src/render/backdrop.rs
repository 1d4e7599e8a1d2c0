//! What a scene's picture shows behind its faces.

use core::ops::Range;

use glam::Vec3;

use super::composite::Light;
use crate::{
    prelude::*,
    shade::{Camera, Stage},
};

/// For each pixel in some rows of all that a camera sees.
pub fn rows(stage: &Stage, camera: Camera, [width, height]: [usize; 2], rows: Range<usize>) -> Vec<Light> {
    let top_left = Vec3::from(camera.ray([0.0, 1.0]));
    let across = (Vec3::from(camera.ray([1.0, 1.0])) - top_left) / width as f32;
    let down = (Vec3::from(camera.ray([0.0, 0.0])) - top_left) / height as f32;
    let mut rays = Vec::with_capacity(width * rows.len());
    for y in rows {
        let left = top_left + down * (y as f32 + 0.5);
        rays.extend((0..width).map(|x| (left + across * (x as f32 + 0.5)).to_array()));
    }
    stage
        .backdrop(&rays)
        .into_iter()
        .map(|colour| Light { added: colour.into(), passed: Vec3::ZERO })
        .collect()
}
