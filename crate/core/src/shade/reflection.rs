//! What a mirror shows: an image wrapped around the model, or else a neutral studio of our own.

use core::f32::consts::{PI, TAU};

use super::{mapping::Uv, num::Num, point::Point, sampling::Texture, triple::Triple};
use crate::model::{Sampler, Wrap};

const SAMPLER: Sampler = Sampler { wrap: [Wrap::Repeat, Wrap::Edge], blends_pixels: true, antialiasing: 0.0 };

/// A round, soft lamp in the studio.
struct Lamp {
    /// Of length 1.
    direction: [f32; 3],
    /// The cosines of the angles from its middle at which it starts, and at which it is fully bright.
    rim: [f32; 2],
    brightness: f32,
}

/// Some are low, so that a flat face seen from above has something to show.
const LAMPS: [Lamp; 4] = [
    Lamp { direction: [-0.6, 0.64, -0.48], rim: [0.86, 0.93], brightness: 0.55 },
    Lamp { direction: [0.48, 0.6, 0.64], rim: [0.8, 0.95], brightness: 0.35 },
    Lamp { direction: [0.8, -0.36, -0.48], rim: [0.7, 1.0], brightness: 0.3 },
    Lamp { direction: [-0.8, -0.48, 0.36], rim: [0.7, 1.0], brightness: 0.2 },
];

/// The colour in the mirror direction. `seam` is the heading of the image's edges.
pub fn mirrored<'g>(point: &Point<'g>, normal: Triple<'g>, image: Option<Texture>, seam: f32) -> Triple<'g> {
    let to_eye = point.to_eye();
    let direction = normal * (normal.dot(to_eye) * 2.0) - to_eye;
    match image {
        Some(image) => image.sample(point.graph, panorama(direction, seam), SAMPLER).colour,
        None => studio(direction).into(),
    }
}

/// Seen from within, the image reads from left to right.
fn panorama(Triple([x, y, z]): Triple, seam: f32) -> Uv {
    let heading = x.atan2(z);
    let pitch = y.atan2((x * x + z * z).sqrt());
    Uv::new((heading - seam) / TAU, pitch / PI + 0.5)
}

/// Grey, so that it tints nothing. The eye knows chrome by its horizon: a bright sky on a dark floor.
fn studio(direction: Triple) -> Num {
    let height = direction.0[1];
    let floor = Num::from(0.16).mix(0.4.into(), (-height).smoothstep(0.0, 0.8));
    let sky = Num::from(0.8).mix(0.35.into(), height.smoothstep(0.0, 0.7));
    let mut brightness = floor.mix(sky, height.smoothstep(-0.05, 0.03));
    for Lamp { direction: toward, rim: [outer, inner], brightness: own } in LAMPS {
        brightness = brightness + direction.dot(toward.into()).smoothstep(outer, inner) * own;
    }
    brightness
}
