//! How one texture and its sampler can stand for images over all the UVs that a region has.

use glam::{BVec2, Vec2};

use super::{
    schema::{Sampler, gl},
    space::downward,
};
use crate::{model::Wrap, shade::ImageLayer};

/// How far outside 0 to 1 rounding may put a corner that is meant to be on the border.
const SLACK: f32 = 1e-4;
/// How far inside the border such a corner is put, so that a repeating texture does not show its other edge.
const INSET: f32 = 1e-5;

/// What a texture does beyond its images, along one axis.
#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    Repeat,
    Mirror,
    Clamp,
    /// glTF has no border colour, so the texture gets one more texel at either end, and clamps to that.
    Border,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    beyond: [Beyond; 2],
    blends_pixels: bool,
}

impl Framing {
    /// That of an atlas.
    pub const CLAMPED: Self = Self { beyond: [Beyond::Clamp; 2], blends_pixels: true };

    /// Nothing, if no sampler wraps as the layers do. `turn` is how much u grows from a seam to itself.
    pub fn of(layers: &[ImageLayer], uvs: &[Vec2], turn: Option<f32>) -> Option<Self> {
        let low = uvs.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let high = uvs.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
        let stays_within =
            |axis: usize, end: f32| low[axis] >= end.min(0.0) - SLACK && high[axis] <= end.max(0.0) + SLACK;
        let mut across = beyond(layers, 0, stays_within(0, 1.0));
        if let Some(turn) = turn.filter(|&turn| !stays_within(0, turn)) {
            across = across_seam(across, turn);
        }
        let down = beyond(layers, 1, stays_within(1, 1.0));
        let blends_pixels = layers.iter().any(|layer| layer.source.sampler.blends_pixels);
        Some(Self { beyond: [across?, down?], blends_pixels })
    }

    /// How many texels are added at each end, across and down.
    pub fn border(self) -> [usize; 2] {
        self.beyond.map(|beyond| usize::from(beyond == Beyond::Border))
    }

    pub fn repeats(self) -> [bool; 2] {
        self.beyond.map(|beyond| beyond == Beyond::Repeat)
    }

    /// From a place in the images, with v up, to its place in a texture of this size, border and all.
    pub fn texture_uv(self, uv: Vec2, size: Vec2) -> Vec2 {
        let uv = downward(uv.x, uv.y);
        let inset = uv.clamp(Vec2::splat(INSET), Vec2::splat(1.0 - INSET));
        let uv = Vec2::select((inset - uv).abs().cmple(Vec2::splat(SLACK)), inset, uv);
        let has_border = BVec2::from(self.beyond.map(|beyond| beyond == Beyond::Border));
        Vec2::select(has_border, (uv * (size - 2.0) + 1.0) / size, uv)
    }

    /// The other way, for any place.
    pub fn image_uv(self, uv: Vec2, size: Vec2) -> Vec2 {
        let border = Vec2::from(self.border().map(|texels| texels as f32));
        let place = (uv * size - border) / (size - 2.0 * border);
        downward(place.x, place.y)
    }

    pub fn sampler(self) -> Sampler {
        let [wrap_s, wrap_t] = self.beyond.map(|beyond| match beyond {
            Beyond::Repeat => gl::REPEAT,
            Beyond::Mirror => gl::MIRRORED_REPEAT,
            Beyond::Clamp | Beyond::Border => gl::CLAMP_TO_EDGE,
        });
        let mag_filter = if self.blends_pixels { gl::LINEAR } else { gl::NEAREST };
        Sampler { mag_filter, min_filter: gl::LINEAR_MIPMAP_LINEAR, wrap_s, wrap_t }
    }
}

fn beyond(layers: &[ImageLayer], axis: usize, stays_inside: bool) -> Option<Beyond> {
    let all = |modes: &[Wrap]| layers.iter().all(|layer| modes.contains(&layer.source.sampler.wrap[axis]));
    if all(&[Wrap::Repeat]) {
        Some(Beyond::Repeat)
    } else if all(&[Wrap::Mirror]) {
        Some(Beyond::Mirror)
    } else if stays_inside || all(&[Wrap::Edge]) {
        Some(Beyond::Clamp)
    } else {
        all(&[Wrap::Edge, Wrap::Reset]).then_some(Beyond::Border)
    }
}

/// Triangles go on beyond the seam, so what lies there must be what lies a turn before.
fn across_seam(beyond: Option<Beyond>, turn: f32) -> Option<Beyond> {
    let is_multiple_of = |period: f32| libm::roundf(turn / period) * period == turn;
    match beyond {
        _ if turn == 1.0 => Some(Beyond::Repeat),
        Some(Beyond::Repeat) if is_multiple_of(1.0) => beyond,
        Some(Beyond::Mirror) if is_multiple_of(2.0) => beyond,
        _ => None,
    }
}
