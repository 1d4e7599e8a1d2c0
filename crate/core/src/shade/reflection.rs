//! What a mirror shows: an image wrapped around the model, a scene's backdrop, or else a neutral studio of our own.

use core::f32::consts::{PI, TAU};

use super::{
    backdrop,
    mapping::Uv,
    num::{Num, ONE, ZERO},
    point::Point,
    sampling::Texture,
    triple::Triple,
};
use crate::model::{Channel, Material, Sampler, Setting, Wrap};

const SAMPLER: Sampler = Sampler { wrap: [Wrap::Repeat, Wrap::Edge], blends_pixels: true, antialiasing: 0.0 };

/// A round, soft lamp in the studio.
struct Lamp {
    /// Of length 1.
    direction: [f32; 3],
    /// The cosines of the angles from its middle at which it starts, and at which it is fully bright.
    rim: [f32; 2],
    brightness: f32,
}

/// Two are low and wide, so that a flat face seen from above has something to show.
const LAMPS: [Lamp; 3] = [
    Lamp { direction: [-0.6, 0.64, -0.48], rim: [0.78, 0.95], brightness: 0.6 },
    Lamp { direction: [0.8, -0.48, 0.36], rim: [0.3, 1.0], brightness: 0.25 },
    Lamp { direction: [-0.8, -0.48, -0.36], rim: [0.3, 1.0], brightness: 0.15 },
];

/// The reflection that is left to a surface whose own colour is as bright as can be.
const LEAST_ROOM: f32 = 0.15;

/// What a surface mirrors, and how strongly.
pub struct Mirror<'a, 'g> {
    pub material: &'a Material,
    /// The material's image, if it could be had.
    pub image: Option<Texture<'a>>,
    /// The reflection channel.
    pub strength: Num<'g>,
    /// How bright the surface is in full light, without its shine.
    pub own_brightness: Num<'g>,
}

impl<'g> Mirror<'_, 'g> {
    /// The light that comes from the mirror direction.
    pub fn light(&self, point: &Point<'g>, normal: Triple<'g>) -> Triple<'g> {
        let Self { material, image, strength, own_brightness } = *self;
        // The channel's own value may be a uniform, which would keep the mirror in every shader.
        if !material.uses(Channel::Reflection) {
            return ZERO.into();
        }
        let to_eye = point.to_eye();
        let direction = normal * (normal.dot(to_eye) * 2.0) - to_eye;
        if let (Some(scenery), None) = (point.scenery, material.reflection_image) {
            // A sky or a room often hides the backdrop, whose colour would then wash the surface out.
            let share = if material.lighting.mirrors_neighbours { ZERO } else { strength };
            return backdrop::colour(scenery, direction) * share;
        }
        match image {
            Some(image) => {
                let seam = point.driven(&material.tracks, Setting::ReflectionSeam, material.reflection_seam);
                image.sample(point.graph, panorama(direction, seam), SAMPLER).colour * strength
            }
            // A glow that has lost its image would become a grey card.
            None if material.reflection_image.is_some() && material.lighting.additive > 0.0 => ZERO.into(),
            // Authors set reflection for scenes that are mostly darker, so the studio only fills the room that
            // the surface's own colour leaves below white.
            None => (studio(direction) * strength.min((ONE - own_brightness).max(LEAST_ROOM))).into(),
        }
    }
}

/// Seen from within, the image reads from left to right.
fn panorama<'g>(Triple([x, y, z]): Triple<'g>, seam: Num<'g>) -> Uv<'g> {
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
