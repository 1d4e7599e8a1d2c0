//! Preview lighting: one white light and a little ambient. It is the viewer's, and no game's or renderer's.

use super::{
    blend::{Sample, blend},
    num::{Num, ONE, ZERO},
    point::Point,
    program::Direction,
    reflection::Mirror,
    sampling::Texture,
    stack::Evaluation,
    triple::Triple,
};
use crate::model::{AlphaMode, Ambient, Blend, Channel, Channels, Edges, Lighting, Material};

const AMBIENT: f32 = 0.3;
/// The height of a full bump, as a share of the model's radius.
const BUMP_HEIGHT: f32 = 0.004;
/// The same for a pattern, as a share of its size, so that it is as steep at any size.
const PATTERN_HEIGHT: f32 = 0.15;
/// A highlight fades out where less light than this falls, so that it does not end in a hard edge.
const TERMINATOR: f32 = 1.0 / 8.0;
/// The least power that the cosine of the light is raised to. At 0, the unlit side would be lit too.
const LEAST_SOFTNESS: f32 = 0.1;

/// What a material is lit with, beside the camera's light.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub reflection: Option<Texture<'a>>,
    /// The model's radius, which gives bumps their scale.
    pub radius: f32,
}

/// A surface's part in a pixel, each as red, green and blue. The first five are light that it adds, of which its
/// transparency has already taken its share: `pixel = ambient + … + reflection + behind × passed`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Terms<T = [f32; 3]> {
    /// Its colour in the light that comes from all around.
    pub ambient: T,
    /// Its colour in the direct light.
    pub diffuse: T,
    /// What it gives off in no light at all.
    pub glow: T,
    /// The shine of the direct light.
    pub highlight: T,
    /// What it mirrors.
    pub reflection: T,
    /// The share of what is behind that shows through.
    pub passed: T,
}

impl<T> Terms<T> {
    /// The terms in the order of the fields.
    pub fn into_array(self) -> [T; 6] {
        [self.ambient, self.diffuse, self.glow, self.highlight, self.reflection, self.passed]
    }

    pub(super) fn from_array([ambient, diffuse, glow, highlight, reflection, passed]: [T; 6]) -> Self {
        Self { ambient, diffuse, glow, highlight, reflection, passed }
    }
}

impl<'g> Terms<Triple<'g>> {
    /// All the light that it adds, as far as a screen can show it.
    pub(super) fn added(&self) -> Triple<'g> {
        (self.ambient + self.diffuse + self.glow + self.highlight + self.reflection).map(Num::saturate)
    }
}

pub fn lit<'g>(
    material: &Material,
    point: &Point<'g>,
    channels: &Channels<Evaluation<'g>>,
    environment: Environment,
) -> Terms<Triple<'g>> {
    let scalar = |channel: Channel| channels[channel].value.first();
    let lighting = &material.lighting;
    let colour = channels[Channel::Colour].value;
    let tinted = |share: f32| Triple::from(1.0).mix(colour, share.into());
    let normal = bumped(point, &channels[Channel::Bump], environment.radius);
    let facing = normal.dot(point.to_light()).max(0.0);

    let Cover { presence, transparency } = cover(material, point, channels);
    let opacity = presence * (ONE - transparency);
    let scattered = scalar(Channel::Diffuse) * opacity;
    let gloss = tinted(lighting.colour_highlights) * if lighting.is_glassy { presence } else { opacity };
    let shine = highlight(point, normal, facing, scalar(Channel::Glossiness)) * scalar(Channel::Specular);
    let mirror = Mirror {
        material,
        image: environment.reflection,
        strength: scalar(Channel::Reflection),
        own_brightness: colour.brightness() * (scattered + scalar(Channel::Luminosity) * opacity),
    };
    let through = tinted(lighting.colour_filter) * transparency.max(lighting.additive);

    Terms {
        ambient: ambient(lighting, colour) * (scattered * AMBIENT),
        diffuse: colour * (direct(lighting, normal, facing) * scattered),
        glow: (colour * scalar(Channel::Luminosity) + lighting.emission) * opacity,
        highlight: gloss * lighting.specular_colour * shine,
        reflection: gloss * mirror.light(point, normal),
        passed: Triple::from(1.0).mix(through.map(Num::saturate), presence),
    }
}

/// One channel, unlit. A refractive index runs from black at 1 to white at 2.
pub fn unlit<'g>(channel: Channel, evaluation: &Evaluation<'g>) -> Terms<Triple<'g>> {
    let black = if channel == Channel::Refraction { 1.0 } else { 0.0 };
    Terms { glow: evaluation.value - black, ..Terms::from_array([ZERO.into(); 6]) }
}

fn ambient<'g>(lighting: &Lighting, colour: Triple<'g>) -> Triple<'g> {
    match lighting.ambient {
        Ambient::Tint(tint) => colour * tint,
        Ambient::Colour(own) => own.into(),
    }
}

fn direct<'g>(lighting: &Lighting, normal: Triple<'g>, facing: Num<'g>) -> Num<'g> {
    let sharpened = facing.powf((1.0 - lighting.sharpness).max(LEAST_SOFTNESS));
    // Points and lines have no normal, and are drawn fully lit.
    normal.length().above(0.5).select(sharpened, ONE) * lighting.direct
}

/// The bump channel in metres, on a model of this radius.
pub fn height<'g>(bump: &Evaluation<'g>, radius: f32) -> Num<'g> {
    let level = Triple::from(ZERO);
    let mut height = level;
    for step in &bump.steps {
        let metres = step.grain.map_or(BUMP_HEIGHT * radius, |grain| PATTERN_HEIGHT * grain);
        let is_ratio = matches!(step.blend, Blend::Multiply | Blend::Divide | Blend::Alpha);
        let value = if is_ratio { step.sample.value } else { step.sample.value * metres };
        height = blend(step.blend, level, height, &Sample { value, ..step.sample.clone() });
    }
    height.first() * bump.base.first()
}

/// Tilts the normal by the slope of the bump's height, measured between neighbouring pixels.
fn bumped<'g>(point: &Point<'g>, bump: &Evaluation<'g>, radius: f32) -> Triple<'g> {
    if bump.steps.is_empty() {
        return point.normal;
    }
    let height = height(bump, radius);
    let across = point.position.map(|coordinate| coordinate.derivative(Direction::Across));
    let up = point.position.map(|coordinate| coordinate.derivative(Direction::Up));
    let side = up.cross(point.normal);
    let other_side = point.normal.cross(across);
    let area = across.dot(side);
    let rise = side * height.derivative(Direction::Across) + other_side * height.derivative(Direction::Up);
    let slope = rise / area.abs().above(1e-30).select(area, ONE);
    (point.normal - slope).normalised()
}

/// The power that gives a highlight its width.
pub fn exponent(glossiness: Num) -> Num {
    (glossiness.min(1.0) * 10.0 + 2.0).exp2()
}

fn highlight<'g>(point: &Point<'g>, normal: Triple<'g>, facing: Num<'g>, glossiness: Num<'g>) -> Num<'g> {
    let halfway = (point.to_light() + point.to_eye()).normalised();
    normal.dot(halfway).min(1.0).powf(exponent(glossiness)) * (facing / TERMINATOR).min(1.0)
}

/// How a surface hides what is behind it.
struct Cover<'g> {
    /// 0 where its images cut it away, highlights and all.
    presence: Num<'g>,
    /// Of what is left.
    transparency: Num<'g>,
}

fn cover<'g>(material: &Material, point: &Point<'g>, channels: &Channels<Evaluation<'g>>) -> Cover<'g> {
    let alpha = channels[Channel::Colour].alpha;
    let presence = match material.alpha_mode {
        AlphaMode::Blend => alpha,
        AlphaMode::Mask => alpha.above(0.5),
        AlphaMode::MaskedBlend => alpha.above(0.5) * alpha,
        AlphaMode::Fixed(fixed) => return Cover { presence: ONE, transparency: ONE - fixed },
    };
    let mut transparency = channels[Channel::Transparency].value.first().saturate();
    if let Some(Edges { transparency: at_edge, width }) = material.lighting.edges {
        let inward = point.normal.dot(point.to_eye()).abs().smoothstep(0.0, width);
        transparency = Num::from(at_edge).mix(transparency, inward);
    }
    Cover { presence, transparency }
}
