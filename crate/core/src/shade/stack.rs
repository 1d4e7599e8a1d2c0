//! A material's layers, evaluated channel by channel.

use super::{
    blend::{Sample, blend},
    camera::{Camera, Viewpoint},
    gradient,
    mapping::{self, Uv},
    num::{Num, ONE, ZERO},
    pattern,
    point::Point,
    sampling::Texture,
    triple::Triple,
};
use crate::{
    model::{
        Blend, Channel, Channels, GradientInput, ImageAlpha, ImageSource, Layer, Material, Projection, Source,
    },
    prelude::*,
};

/// How far a white displacement layer moves those beneath, in their own sizes.
const DISPLACEMENT: f32 = 0.1;

/// A material with the layers that are to be evaluated.
pub struct Stack<'a> {
    pub material: &'a Material,
    pub layers: Vec<ShownLayer<'a>>,
    /// Where a sticky front projection stays.
    pub sticky_camera: Camera,
}

#[derive(Clone, Copy)]
pub struct ShownLayer<'a> {
    /// Its position among the material's layers.
    pub position: usize,
    pub layer: &'a Layer,
    /// The layer's own, unless it is being shown alone.
    pub blend: Blend,
    pub texture: Option<Texture<'a>>,
}

/// A channel at a point.
pub struct Evaluation<'g> {
    /// The material's own value, which the layers start from. A bump's start from 0, and this scales them.
    pub base: Triple<'g>,
    pub steps: Vec<Step<'g>>,
    pub value: Triple<'g>,
    /// The product of the alphas that its images give the material.
    pub alpha: Num<'g>,
}

/// One layer's part in a channel's value.
pub struct Step<'g> {
    /// The layer's position among the material's.
    pub position: usize,
    pub blend: Blend,
    /// The size of a pattern's features, in metres.
    pub grain: Option<f32>,
    pub sample: Sample<'g>,
    /// The channel's value after this layer.
    pub result: Triple<'g>,
}

/// What a layer sees of the layers around it.
#[derive(Clone, Copy)]
struct Surroundings<'g> {
    channel: Channel,
    beneath: Triple<'g>,
    height: Num<'g>,
    /// From the displacement layers above, in units of the layer's size.
    shift: Triple<'g>,
}

/// A layer that waits to be blended.
struct Pending<'a, 'g> {
    shown: ShownLayer<'a>,
    shift: Triple<'g>,
    /// A displacement has been sampled already.
    sample: Option<Sample<'g>>,
}

impl<'a> Stack<'a> {
    /// Every channel at a point.
    pub fn evaluate<'g>(&self, point: &Point<'g>) -> Channels<Evaluation<'g>> {
        // A gradient on any channel may measure the bump's height, so that comes first.
        let bump = self.channel(Channel::Bump, point, ZERO);
        let height = if bump.steps.is_empty() { ZERO } else { bump.value.first() };
        let mut bump = Some(bump);
        Channels::from_fn(|channel| match bump.take_if(|_| channel == Channel::Bump) {
            Some(bump) => bump,
            None => self.channel(channel, point, height),
        })
    }

    fn channel<'g>(&self, channel: Channel, point: &Point<'g>, height: Num<'g>) -> Evaluation<'g> {
        let base = self.base(channel, point);
        let is_bump = channel == Channel::Bump;
        let start = if is_bump { ZERO.into() } else { base };
        let mut value = start;
        let mut alpha = ONE;
        let mut steps = Vec::new();
        let bare = Surroundings { channel, beneath: start, height, shift: ZERO.into() };
        for Pending { shown, shift, sample } in self.displace(point, bare) {
            let height = if is_bump { value.first() } else { height };
            let around = Surroundings { channel, beneath: value, height, shift };
            let sample = sample.unwrap_or_else(|| self.sample(shown, point, around));
            value = blend(shown.blend, start, value, &sample);
            alpha = alpha * sample.alpha;
            let ShownLayer { position, layer, blend, .. } = shown;
            steps.push(Step { position, blend, grain: grain(layer), sample, result: value });
        }
        if is_bump {
            value = if steps.is_empty() { base } else { value * base };
        }
        Evaluation { base, steps, value, alpha }
    }

    fn base<'g>(&self, channel: Channel, point: &Point<'g>) -> Triple<'g> {
        let own = point.values[channel];
        match self.material.vertex_colours {
            Some(colours) if channel == Channel::Colour => {
                let [red, green, blue, alpha] = point.attribute(Some(colours.attribute));
                own.mix(Triple([red, green, blue]), alpha * colours.amount)
            }
            _ => own,
        }
    }

    /// A channel's layers from the bottom up. Displacement acts downward, so it is worked out from the top
    /// before anything is blended.
    fn displace<'g>(&self, point: &Point<'g>, mut around: Surroundings<'g>) -> Vec<Pending<'a, 'g>> {
        let channel = Some(around.channel);
        let mut pending = Vec::new();
        for &shown in self.layers.iter().rev().filter(|shown| shown.layer.channel == channel) {
            let shift = around.shift;
            let sample = (shown.blend == Blend::Displacement).then(|| self.sample(shown, point, around));
            if let Some(sample) = &sample {
                let along = &mut around.shift.0[shown.layer.displacement_axis as usize];
                *along = *along + sample.value.brightness() * sample.opacity * DISPLACEMENT;
            }
            pending.push(Pending { shown, shift, sample });
        }
        pending.reverse();
        pending
    }

    fn sample<'g>(&self, shown: ShownLayer, point: &Point<'g>, around: Surroundings<'g>) -> Sample<'g> {
        let ShownLayer { layer, texture, .. } = shown;
        let unshifted = mapping::offset(&layer.placement, point.position);
        let offset = unshifted + around.shift * layer.placement.size;
        let mut sample = match (&layer.source, texture) {
            (Source::Image(source), Some(texture)) => {
                let place = self.project(layer, source.projection, point, offset, around.shift);
                sample_image(layer, source, texture, point, place)
            }
            (&Source::Pattern { value, pattern: Some(pattern) }, _) => {
                let place = mapping::scaled(&layer.placement, offset);
                let strength = pattern::strength(point.graph, pattern, place);
                // A height has no bounds, and would show flat tops if it were given any.
                let coverage = if around.channel == Channel::Bump { strength } else { strength.saturate() };
                Sample::new(&place.0, for_channel(layer, value.into()), inverted(layer, coverage))
            }
            (Source::Gradient(gradient), _) => {
                let input = gradient.input.map_or(ZERO, |input| measure(input, point, around));
                let [red, green, blue, coverage] = gradient::output(gradient, input);
                let value = for_channel(layer, Triple([red, green, blue]));
                Sample::new(&[input], value.map(|component| inverted(layer, component)), coverage)
            }
            _ => Sample::new(&[], around.beneath, ZERO),
        };
        sample.strength = mapping::falloff(&layer.placement, unshifted) * layer.opacity;
        sample.opacity = sample.opacity * sample.strength;
        sample
    }

    fn project<'g>(
        &self,
        layer: &Layer,
        projection: Projection,
        point: &Point<'g>,
        offset: Triple<'g>,
        Triple([right, up, away]): Triple<'g>,
    ) -> Uv<'g> {
        // The screen and a UV set have no depth, so a shift along Z slides them diagonally.
        let shifted = |[u, v]: [Num<'g>; 2]| Uv::new(u + right + away, v + up + away);
        match projection {
            Projection::Planar(axis) => mapping::planar(&layer.placement, offset, axis),
            Projection::Cylindrical { axis, repeats } => {
                mapping::cylindrical(&layer.placement, offset, axis, repeats)
            }
            Projection::Spherical { axis, repeats } => mapping::spherical(offset, axis, repeats),
            Projection::Cubic => mapping::cubic(&layer.placement, offset, point.facet),
            Projection::Front { sticky } => {
                let viewpoint = if sticky { Viewpoint::from(self.sticky_camera) } else { point.viewpoint };
                shifted(viewpoint.screen(point.position))
            }
            Projection::Uv(attribute) => {
                let [u, v, ..] = point.attribute(attribute);
                shifted([u, v])
            }
        }
    }
}

fn sample_image<'g>(
    layer: &Layer,
    source: &ImageSource,
    texture: Texture,
    point: &Point<'g>,
    place: Uv<'g>,
) -> Sample<'g> {
    let texel = texture.sample(point.graph, place, source.sampler);
    let colour = texel.colour.map(|component| inverted(layer, component));
    let is_colour = layer.channel == Some(Channel::Colour);
    let value = if is_colour { colour } else { (colour.brightness() * source.gain).into() };
    let coordinates = [place.u, place.v];
    match source.alpha {
        ImageAlpha::Coverage => Sample::new(&coordinates, value, texel.alpha),
        ImageAlpha::Opacity { full } => {
            let alpha = (texel.alpha * (255.0 / f32::from(full))).min(1.0);
            Sample { alpha, ..Sample::new(&coordinates, value, ONE) }
        }
    }
}

fn grain(layer: &Layer) -> Option<f32> {
    let Source::Pattern { .. } = layer.source else { return None };
    let used_sizes = layer.placement.size.into_iter().filter(|&size| size != 0.0);
    used_sizes.map(f32::abs).reduce(f32::min)
}

fn inverted<'g>(layer: &Layer, number: Num<'g>) -> Num<'g> {
    if layer.inverted { ONE - number } else { number }
}

/// A channel of single numbers takes only the first of three.
fn for_channel<'g>(layer: &Layer, value: Triple<'g>) -> Triple<'g> {
    if layer.channel == Some(Channel::Colour) { value } else { value.first().into() }
}

fn measure<'g>(input: GradientInput, point: &Point<'g>, around: Surroundings<'g>) -> Num<'g> {
    let Point { position, normal, viewpoint, .. } = *point;
    match input {
        GradientInput::PreviousLayer => around.beneath.brightness(),
        GradientInput::Bump => around.height,
        GradientInput::Slope => ONE - elevation(normal.0[1].abs()) / 90.0,
        GradientInput::IncidenceAngle => elevation(normal.dot(point.to_eye()).abs()),
        GradientInput::LightIncidence => elevation(normal.dot(point.to_light()).max(0.0)),
        GradientInput::DistanceToCamera => (position - viewpoint.eye).length(),
        GradientInput::DistanceToOrigin => position.length(),
        GradientInput::AxisDistanceToOrigin(axis) => position.0[axis as usize].abs(),
        GradientInput::Weight(attribute) => point.attribute(attribute)[0],
    }
}

/// Degrees between a direction and a surface whose normal makes this cosine with it: 0 grazing, 90 facing.
fn elevation(cosine: Num) -> Num {
    let sine = (ONE - cosine * cosine).sqrt();
    cosine.atan2(sine) * 1f32.to_degrees()
}
