//! A material's layers, evaluated channel by channel.

use super::{
    blend::{Sample, blend},
    camera::{self, Camera, Viewpoint},
    gradient,
    mapping::{self, Frame, Uv},
    measure::{Stacked, measure},
    num::{Num, ONE, ZERO},
    pattern,
    point::{Place, Point},
    sampling::Texture,
    triple::Triple,
};
use crate::{
    model::{
        Blend, Channel, Channels, ImageAlpha, ImageSource, Layer, Material, Projection, Setting, Source, Ties,
    },
    prelude::*,
};

/// How far a white displacement layer moves those beneath, in their own sizes.
const DISPLACEMENT: f32 = 0.1;

/// A material with the layers that are to be evaluated.
pub struct Stack<'a> {
    pub material: &'a Material,
    pub layers: Vec<ShownLayer<'a>>,
    /// Where a sticky front projection stays, without a scene.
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
    pub grain: Option<Num<'g>>,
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
            steps.push(Step { position, blend, grain: grain(layer, point), sample, result: value });
        }
        if is_bump {
            value = if steps.is_empty() { base } else { value * base };
        }
        Evaluation { base, steps, value, alpha }
    }

    fn base<'g>(&self, channel: Channel, point: &Point<'g>) -> Triple<'g> {
        let tracks = &self.material.tracks;
        let own = point.driven_triple(tracks, Setting::Channel(channel), point.values[channel]);
        match self.material.vertex_colours {
            Some(colours) if channel == Channel::Colour => {
                let [red, green, blue, alpha] = point.attribute(Some(colours.attribute));
                let amount = point.driven(tracks, Setting::VertexColours, colours.amount);
                own.mix(Triple([red, green, blue]), alpha * amount)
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
        let frame = Frame::of(layer, point);
        let unshifted = frame.locate(mapping::place_for(&layer.ties, point));
        let shifted = Place { position: unshifted.position + around.shift * frame.size, ..unshifted };
        let mut sample = match (&layer.source, texture) {
            (Source::Image(source), Some(texture)) => {
                let place = self.project(layer, source.projection, point, shifted, around.shift);
                sample_image(layer, source, texture, point, place)
            }
            (&Source::Pattern { value, pattern: Some(pattern) }, _) => {
                let place = frame.scaled(shifted.position);
                let strength = pattern::strength(point.graph, pattern, place);
                // A height has no bounds, and would show flat tops if it were given any.
                let coverage = if around.channel == Channel::Bump { strength } else { strength.saturate() };
                Sample::new(&place.0, for_channel(layer, value.into()), inverted(layer, coverage))
            }
            (Source::Gradient(gradient), _) => {
                let stacked = Stacked { beneath: around.beneath, height: around.height };
                let input = gradient.input.map_or(ZERO, |input| measure(input, &layer.ties, point, stacked));
                let [red, green, blue, coverage] = gradient::output(gradient, input);
                let value = for_channel(layer, Triple([red, green, blue]));
                Sample::new(&[input], value.map(|component| inverted(layer, component)), coverage)
            }
            _ => Sample::new(&[], around.beneath, ZERO),
        };
        let opacity = point.driven(&layer.ties.tracks, Setting::Opacity, layer.opacity);
        sample.strength = frame.falloff(unshifted.position) * opacity;
        sample.opacity = sample.opacity * sample.strength;
        sample
    }

    fn project<'g>(
        &self,
        layer: &Layer,
        projection: Projection,
        point: &Point<'g>,
        place: Place<'g>,
        Triple([right, up, away]): Triple<'g>,
    ) -> Uv<'g> {
        // The screen and a UV set have no depth, so a shift along Z slides them diagonally.
        let shifted = |[u, v]: [Num<'g>; 2]| Uv::new(u + right + away, v + up + away);
        let driven = |setting, stored| point.driven(&layer.ties.tracks, setting, stored);
        let copies =
            |[around, up]: [f32; 2]| [driven(Setting::RepeatsAround, around), driven(Setting::RepeatsUp, up)];
        let frame = Frame::of(layer, point);
        match projection {
            Projection::Planar(axis) => frame.planar(place.position, axis),
            Projection::Cylindrical { axis, repeats } => {
                frame.cylindrical(place.position, axis, copies(repeats))
            }
            Projection::Spherical { axis, repeats } => {
                mapping::spherical(place.position, axis, copies(repeats))
            }
            Projection::Cubic => frame.cubic(place),
            Projection::Front { sticky } => shifted(self.front(&layer.ties, sticky, point)),
            Projection::Uv(attribute) => {
                let [u, v, ..] = point.attribute(attribute);
                shifted([u, v])
            }
        }
    }

    /// A point's place in the frame of a scene's camera, or else in the viewer's picture.
    fn front<'g>(&self, ties: &Ties, is_sticky: bool, point: &Point<'g>) -> [Num<'g>; 2] {
        let place = if ties.fixed_at.is_some() { point.own } else { point.world };
        match point.cue(ties.item.slot) {
            Some((scenery, slot)) => camera::in_picture(scenery.cued_matrix(slot).point(place.position)),
            None if is_sticky => Viewpoint::from(self.sticky_camera).screen(point.own.position),
            None => point.viewpoint.screen(point.world.position),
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
    let gain = point.driven(&layer.ties.tracks, Setting::Gain, source.gain);
    let value = if is_colour { colour } else { (colour.brightness() * gain).into() };
    let coordinates = [place.u, place.v];
    match source.alpha {
        ImageAlpha::Coverage => Sample::new(&coordinates, value, texel.alpha),
        ImageAlpha::Opacity { full } => {
            let alpha = (texel.alpha * (255.0 / f32::from(full))).min(1.0);
            Sample { alpha, ..Sample::new(&coordinates, value, ONE) }
        }
    }
}

fn grain<'g>(layer: &Layer, point: &Point<'g>) -> Option<Num<'g>> {
    let Source::Pattern { .. } = layer.source else { return None };
    let used_sizes = Frame::of(layer, point).size.0.into_iter().filter(|size| !size.is(0.0));
    used_sizes.map(Num::abs).reduce(Num::min)
}

fn inverted<'g>(layer: &Layer, number: Num<'g>) -> Num<'g> {
    if layer.inverted { ONE - number } else { number }
}

/// A channel of single numbers takes only the first of three.
fn for_channel<'g>(layer: &Layer, value: Triple<'g>) -> Triple<'g> {
    if layer.channel == Some(Channel::Colour) { value } else { value.first().into() }
}
