//! Preview lighting: one white light and a little ambient. It is the viewer's, and no game's or renderer's.

use super::{
    mapping,
    num::{Num, ONE},
    point::Point,
    program::Direction,
    sampling::Texture,
    stack::Evaluation,
    triple::Triple,
};
use crate::model::{AlphaMode, Ambient, Axis, Channel, Channels, Material, Sampler, Wrap};

const AMBIENT: f32 = 0.3;
/// The height of a full bump, as a share of the model's radius.
const BUMP_HEIGHT: f32 = 0.004;
/// A highlight fades out where less light than this falls, so that it does not end in a hard edge.
const TERMINATOR: f32 = 1.0 / 8.0;

/// What a material is lit with, beside the camera's light.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub reflection: Option<Texture<'a>>,
    /// The model's radius, which gives bumps their scale.
    pub radius: f32,
}

/// Red, green, blue and straight alpha.
pub fn lit<'g>(
    material: &Material,
    point: &Point<'g>,
    channels: &Channels<Evaluation<'g>>,
    environment: Environment,
) -> [Num<'g>; 4] {
    let scalar = |channel: Channel| channels[channel].value.first();
    let lighting = material.lighting;
    let colour = channels[Channel::Colour].value;
    let normal = bumped(point, &channels[Channel::Bump], environment.radius);
    let facing = normal.dot(point.to_light()).max(0.0);

    let ambient = match lighting.ambient {
        Ambient::Tint(tint) => colour * tint,
        Ambient::Colour(own) => own.into(),
    };
    // Points and lines have no normal, and are drawn fully lit.
    let direct = normal.length().above(0.5).select(facing, ONE) * lighting.direct;
    let diffuse = (ambient * AMBIENT + colour * direct) * scalar(Channel::Diffuse);
    let glow = colour * scalar(Channel::Luminosity) + lighting.emission;
    let shine = highlight(point, normal, facing, scalar(Channel::Glossiness)) * scalar(Channel::Specular);

    let mut sum = glow + diffuse + Triple::from(lighting.specular_colour) * shine;
    if let Some(texture) = environment.reflection {
        sum = sum + reflected(point, normal, texture) * scalar(Channel::Reflection);
    }
    let [red, green, blue] = sum.0;
    [red, green, blue, alpha(material.alpha_mode, channels)]
}

/// One channel, unlit. A refractive index runs from black at 1 to white at 2.
pub fn unlit<'g>(channel: Channel, evaluation: &Evaluation<'g>) -> [Num<'g>; 4] {
    let black = if channel == Channel::Refraction { 1.0 } else { 0.0 };
    let [red, green, blue] = (evaluation.value - black).0;
    [red, green, blue, ONE]
}

/// Tilts the normal by the slope of the bump's height, measured between neighbouring pixels.
fn bumped<'g>(point: &Point<'g>, bump: &Evaluation<'g>, radius: f32) -> Triple<'g> {
    if bump.steps.is_empty() {
        return point.normal;
    }
    let height = bump.value.first() * bump.base.first() * (BUMP_HEIGHT * radius);
    let across = point.position.map(|coordinate| coordinate.derivative(Direction::Across));
    let up = point.position.map(|coordinate| coordinate.derivative(Direction::Up));
    let side = up.cross(point.normal);
    let other_side = point.normal.cross(across);
    let area = across.dot(side);
    let rise = side * height.derivative(Direction::Across) + other_side * height.derivative(Direction::Up);
    let slope = rise / area.abs().above(1e-30).select(area, ONE);
    (point.normal - slope).normalised()
}

fn highlight<'g>(point: &Point<'g>, normal: Triple<'g>, facing: Num<'g>, glossiness: Num<'g>) -> Num<'g> {
    let exponent = (glossiness.min(1.0) * 10.0 + 2.0).exp2();
    let halfway = (point.to_light() + point.to_eye()).normalised();
    let alignment = normal.dot(halfway).min(1.0);
    let power = (alignment.log2() * exponent).exp2();
    power * (facing / TERMINATOR).min(1.0)
}

/// The colour that a sphere map shows in the mirror direction.
fn reflected<'g>(point: &Point<'g>, normal: Triple<'g>, texture: Texture) -> Triple<'g> {
    let to_eye = point.to_eye();
    let direction = normal * (normal.dot(to_eye) * 2.0) - to_eye;
    let place = mapping::spherical(direction, Axis::Y, [1.0; 2]);
    let sampler = Sampler { wrap: [Wrap::Repeat, Wrap::Edge], blends_pixels: true, antialiasing: 0.0 };
    texture.sample(point.graph, place, sampler).colour
}

fn alpha<'g>(mode: AlphaMode, channels: &Channels<Evaluation<'g>>) -> Num<'g> {
    let of_images = channels[Channel::Colour].alpha;
    let opacity = (ONE - channels[Channel::Transparency].value.first()).saturate();
    match mode {
        AlphaMode::Blend => of_images * opacity,
        AlphaMode::Mask => of_images.above(0.5) * opacity,
        AlphaMode::MaskedBlend => of_images.above(0.5) * of_images * opacity,
        AlphaMode::Fixed(alpha) => alpha.into(),
    }
}
