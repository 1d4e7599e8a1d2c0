//! How a surface's channels and the light that reaches it make its part in a pixel.

use super::{
    blend::{Sample, blend},
    fog,
    lights::{self, Receiver},
    num::{Num, ONE, ZERO},
    point::Point,
    program::{Direction, Input, Op},
    reflection::Mirror,
    sampling::Texture,
    stack::Evaluation,
    triple::Triple,
};
use crate::model::{AlphaMode, Ambient, Blend, Channel, Channels, Edges, Lighting, Material, Setting};

/// A share of light that is less than half a level of 255.
pub const UNSEEN: f32 = 0.002;

/// The height of a full bump, as a share of the model's radius.
const BUMP_HEIGHT: f32 = 0.004;
/// The same for a pattern, as a share of its size, so that it is as steep at any size.
const PATTERN_HEIGHT: f32 = 0.15;
/// The least power that the cosine of the light is raised to. At 0, the unlit side would be lit too.
const LEAST_SOFTNESS: f32 = 0.1;

/// What a material is lit with, beside the lights.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub reflection: Option<Texture<'a>>,
    /// The model's radius, which gives bumps their scale.
    pub radius: f32,
}

/// A surface's part in a pixel, each as red, green and blue. The first six are light that it adds, of which its
/// transparency and fog have already taken their shares: `pixel = ambient + … + fog + behind × passed`.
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
    /// The colour of a scene's fog in front of it.
    pub fog: T,
    /// The share of what is behind that shows through.
    pub passed: T,
}

impl<T> Terms<T> {
    /// The terms in the order of the fields.
    pub fn into_array(self) -> [T; 7] {
        [self.ambient, self.diffuse, self.glow, self.highlight, self.reflection, self.fog, self.passed]
    }

    pub(super) fn from_array([ambient, diffuse, glow, highlight, reflection, fog, passed]: [T; 7]) -> Self {
        Self { ambient, diffuse, glow, highlight, reflection, fog, passed }
    }
}

impl<'g> Terms<Triple<'g>> {
    /// Solid black.
    pub(super) fn dark() -> Self {
        Self::from_array([ZERO.into(); 7])
    }

    /// All the light that it adds, as far as a screen can show it.
    pub(super) fn added(&self) -> Triple<'g> {
        (self.ambient + self.diffuse + self.glow + self.highlight + self.reflection + self.fog)
            .map(Num::saturate)
    }

    /// What is behind has been fogged already, so the fog fills only the share that the surface hides.
    fn fogged(self, point: &Point<'g>) -> Self {
        let Some(scenery) = point.scenery.filter(|scenery| scenery.has_fog) else { return self };
        let share = fog::share(scenery, (point.world.position - point.viewpoint.eye).length());
        let hidden = Triple::from(ONE) - self.passed;
        let dimmed = Self::from_array(self.into_array().map(|term| term * (ONE - share)));
        Self { fog: fog::colour(scenery) * hidden * share, passed: self.passed, ..dimmed }
    }
}

/// The settings of a material's lighting that envelopes may drive.
#[derive(Clone, Copy)]
pub struct Finish<'g> {
    pub additive: Num<'g>,
    pub colour_highlights: Num<'g>,
    colour_filter: Num<'g>,
    sharpness: Num<'g>,
}

impl<'g> Finish<'g> {
    pub fn of(Material { lighting, tracks, .. }: &Material, point: &Point<'g>) -> Self {
        Self {
            additive: point.driven(tracks, Setting::Additive, lighting.additive),
            colour_highlights: point.driven(tracks, Setting::ColourHighlights, lighting.colour_highlights),
            colour_filter: point.driven(tracks, Setting::ColourFilter, lighting.colour_filter),
            sharpness: point.driven(tracks, Setting::Sharpness, lighting.sharpness),
        }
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
    let finish = Finish::of(material, point);
    let tinted = |share| Triple::from(1.0).mix(colour, share);
    let normal = bumped(point, &channels[Channel::Bump], environment.radius);
    let receiver = Receiver {
        position: point.world.position,
        normal,
        exponent: exponent(scalar(Channel::Glossiness)),
        softness: (ONE - finish.sharpness).max(LEAST_SOFTNESS),
    };
    let received = lights::direct(point, receiver, lighting.direct);

    let Cover { presence, transparency } = cover(material, point, channels);
    let presence = presence * undissolved(material, point);
    let opacity = presence * (ONE - transparency);
    let scattered = Triple::from(scalar(Channel::Diffuse) * opacity);
    let gloss = tinted(finish.colour_highlights) * if lighting.is_glassy { presence } else { opacity };
    let mirror = Mirror {
        material,
        image: environment.reflection,
        strength: scalar(Channel::Reflection),
        own_brightness: colour.brightness() * (scattered.first() + scalar(Channel::Luminosity) * opacity),
    };
    let through = tinted(finish.colour_filter) * transparency.max(finish.additive);

    let in_clear_air = Terms {
        ambient: ambient(lighting, colour) * (scattered * lights::ambient(point)),
        diffuse: colour * (received.diffuse * scattered),
        glow: (colour * scalar(Channel::Luminosity) + lighting.emission) * opacity,
        highlight: gloss * lighting.specular_colour * (received.highlight * scalar(Channel::Specular)),
        reflection: gloss * mirror.light(point, normal),
        fog: ZERO.into(),
        passed: Triple::from(1.0).mix(through.map(Num::saturate), presence),
    };
    in_clear_air.fogged(point)
}

/// How much is left of the node that wears a material.
fn undissolved<'g>(material: &Material, point: &Point<'g>) -> Num<'g> {
    let may_dissolve = material.dissolves && point.scenery.is_some();
    if may_dissolve { Num::of(point.graph, Op::Input(Input::Opacity)) } else { ONE }
}

/// One channel, unlit. A refractive index runs from black at 1 to white at 2.
pub fn unlit<'g>(channel: Channel, evaluation: &Evaluation<'g>) -> Terms<Triple<'g>> {
    let black = if channel == Channel::Refraction { 1.0 } else { 0.0 };
    Terms { glow: evaluation.value - black, ..Terms::dark() }
}

fn ambient<'g>(lighting: &Lighting, colour: Triple<'g>) -> Triple<'g> {
    match lighting.ambient {
        Ambient::Tint(tint) => colour * tint,
        Ambient::Colour(own) => own.into(),
    }
}

/// The bump channel in metres, on a model of this radius.
pub fn height<'g>(bump: &Evaluation<'g>, radius: f32) -> Num<'g> {
    let level = Triple::from(ZERO);
    let mut height = level;
    for step in &bump.steps {
        let metres = step.grain.map_or((BUMP_HEIGHT * radius).into(), |grain| grain * PATTERN_HEIGHT);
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
    let [across, up] = steps_to_neighbours(point.world.position);
    let side = up.cross(point.normal);
    let other_side = point.normal.cross(across);
    let area = across.dot(side);
    let rise = side * height.derivative(Direction::Across) + other_side * height.derivative(Direction::Up);
    let slope = rise / area.abs().above(1e-30).select(area, ONE);
    (point.normal - slope * magnification(point)).normalised()
}

fn steps_to_neighbours(position: Triple) -> [Triple; 2] {
    [Direction::Across, Direction::Up].map(|direction| position.map(|along| along.derivative(direction)))
}

/// How much larger a scene shows an object than it is. Its bumps grow with it.
fn magnification<'g>(point: &Point<'g>) -> Num<'g> {
    let reach = |position| {
        let [across, up] = steps_to_neighbours(position);
        across.length() + up.length()
    };
    point.scenery.map_or(ONE, |_| reach(point.world.position) / reach(point.own.position).max(1e-20))
}

/// The power that gives a highlight its width.
pub fn exponent(glossiness: Num) -> Num {
    (glossiness.min(1.0) * 10.0 + 2.0).exp2()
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
