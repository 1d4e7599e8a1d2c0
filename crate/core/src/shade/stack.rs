//! A LightWave surface's layers, evaluated channel by channel.

use super::{
    camera::{Camera, Viewpoint},
    gradient::{Input, elevation},
    mapping::{self, Uv},
    noise::Pattern,
    num::{Num, ONE, Triple, ZERO},
    program::Program,
    sampling::{Filter, Texture},
};
use crate::{
    base::limits,
    formats::lightwave::{
        block::{Blend, Block, Gradient, ImageMap, Projection, Source},
        surface::{Channel, Surface},
    },
    mesh::maps::MapName,
    prelude::*,
};

/// How far a white displacement layer moves those beneath, in their own sizes. LightWave's amount is unpublished.
const DISPLACEMENT: f32 = 0.1;

/// All that a formula may ask about the point being shaded.
pub struct Point<'p> {
    pub position: Triple<'p>,
    /// The smoothed normal, of length 1, or 0 on a line.
    pub normal: Triple<'p>,
    /// The polygon's own normal.
    pub facet: Triple<'p>,
    pub maps: [[Num<'p>; 4]; limits::SURFACE_MAPS],
    /// The surface's own values. They are uniforms, so that untextured surfaces share one shader.
    pub values: [Triple<'p>; 10],
    pub viewpoint: Viewpoint<'p>,
}

impl<'p> Point<'p> {
    /// Any pixel of a shader.
    pub fn varying(program: &'p Program) -> Self {
        let side = program.input("gl_FrontFacing ? 1.0 : -1.0");
        Self {
            position: program.triple("v_position"),
            normal: program.triple("v_normal").normalised() * side,
            facet: program.triple("v_facet"),
            maps: core::array::from_fn(|slot| program.quad(&format!("v_map{slot}"), &[])),
            values: core::array::from_fn(|slot| program.triple(&format!("u_values[{slot}]"))),
            viewpoint: Viewpoint::uniform(program),
        }
    }

    pub fn toward(&self, place: Triple<'p>) -> Triple<'p> {
        (place - self.position).normalised()
    }
}

/// A layer that can be evaluated, with what it needs from outside its block.
pub struct Layer<'a> {
    /// Its position in the surface's stack.
    pub position: usize,
    pub block: &'a Block,
    /// The block's own, unless it is being shown alone.
    pub blend: Blend,
    pub texture: Option<Texture>,
    pub clip_is_negative: bool,
}

/// One layer's part in a channel's value.
pub struct Step<'p> {
    /// The layer's position in the surface's stack.
    pub position: usize,
    /// What the layer was looked up by: u and v, a point in the pattern, or a gradient's input.
    pub coordinates: Vec<Num<'p>>,
    pub value: Triple<'p>,
    /// Opacity, times coverage, times falloff.
    pub opacity: Num<'p>,
    /// The channel's value after this layer.
    pub result: Triple<'p>,
}

pub struct Evaluation<'p> {
    /// The value before any layer.
    pub base: Triple<'p>,
    pub steps: Vec<Step<'p>>,
    pub value: Triple<'p>,
}

/// A surface, ready to be evaluated.
pub struct Stack<'a> {
    pub surface: &'a Surface,
    pub layers: Vec<Layer<'a>>,
    /// What each of a point's map slots holds.
    pub maps: Vec<MapName<'a>>,
    /// Where a sticky front projection stays.
    pub sticky_camera: Camera,
}

/// What a layer sees of the layers around it.
#[derive(Clone, Copy)]
struct Context<'p> {
    channel: Channel,
    beneath: Triple<'p>,
    height: Num<'p>,
    /// From the displacement layers above, in units of the layer's size.
    shift: Triple<'p>,
}

impl Stack<'_> {
    /// Every channel at a point.
    pub fn evaluate<'p>(&self, point: &Point<'p>) -> [Evaluation<'p>; 10] {
        let bump = self.channel(Channel::Bump, point, ZERO);
        let height = if bump.steps.is_empty() { ZERO } else { bump.value.0[0] };
        let mut bump = Some(bump);
        Channel::ALL.map(|channel| {
            bump.take_if(|_| channel == Channel::Bump).unwrap_or_else(|| self.channel(channel, point, height))
        })
    }

    fn map<'p>(&self, point: &Point<'p>, name: MapName) -> [Num<'p>; 4] {
        self.maps.iter().position(|map| *map == name).map_or([ZERO; 4], |slot| point.maps[slot])
    }

    fn channel<'p>(&self, channel: Channel, point: &Point<'p>, height: Num<'p>) -> Evaluation<'p> {
        let mut base = point.values[channel as usize];
        if let Some(colours) = self.surface.vertex_colours.as_ref().filter(|_| channel == Channel::Colour) {
            let [r, g, b, a] = self.map(point, MapName { kind: colours.kind, name: &colours.name });
            base = base.mix(Triple([r, g, b]), a * colours.amount);
        }
        let layers: Vec<_> =
            self.layers.iter().filter(|layer| layer.block.channel == Some(channel)).collect();

        // Displacement acts downward, so it is worked out from the top before anything is blended.
        let mut context = Context { channel, beneath: base, height, shift: 0.0.into() };
        let mut prepared = Vec::new();
        for layer in layers.iter().rev() {
            let step = (layer.blend == Blend::Displacement).then(|| self.sample(layer, point, context));
            let shift = context.shift;
            if let Some(Step { value, opacity, .. }) = step {
                let along = &mut context.shift.0[layer.block.displacement_axis];
                *along = *along + value.brightness() * opacity * DISPLACEMENT;
            }
            prepared.push((layer, shift, step));
        }

        let mut evaluation = Evaluation { base, steps: Vec::new(), value: base };
        for (layer, shift, step) in prepared.into_iter().rev() {
            let beneath = evaluation.value;
            let height = if channel == Channel::Bump { beneath.0[0] } else { height };
            let step = step
                .unwrap_or_else(|| self.sample(layer, point, Context { channel, beneath, height, shift }));
            evaluation.value = blend(layer.blend, base, beneath, step.value, step.opacity);
            evaluation.steps.push(Step { result: evaluation.value, ..step });
        }
        evaluation
    }

    fn sample<'p>(&self, layer: &Layer, point: &Point<'p>, context: Context<'p>) -> Step<'p> {
        let (block, is_scalar) = (layer.block, context.channel != Channel::Colour);
        let unshifted = block.mapping.offset(point.position);
        let offset = unshifted + context.shift * block.mapping.size;
        let inverted =
            |value: Triple<'p>, inverts: bool| if inverts { Triple::from(1.0) - value } else { value };
        let first_if_scalar = |value: Triple<'p>| if is_scalar { value.0[0].into() } else { value };
        let (coordinates, value, coverage) = match (&block.source, &layer.texture) {
            (Source::Image(image), Some(texture)) => {
                let place = self.project(block, image, point, offset, context.shift);
                let filter = Filter {
                    wrap: image.wrap,
                    blends_pixels: image.blends_pixels,
                    antialiasing: image.antialiasing,
                };
                let (colour, alpha) = texture.sample(place, filter);
                let colour = inverted(colour, layer.clip_is_negative != block.negative);
                let amplitude = if context.channel == Channel::Bump { image.amplitude } else { 1.0 };
                (
                    place.uv.to_vec(),
                    if is_scalar { (colour.brightness() * amplitude).into() } else { colour },
                    alpha,
                )
            }
            (Source::Procedural(procedural), _) => {
                let place = block.mapping.scaled(offset);
                let strength = Pattern::of(&procedural.function)
                    .map_or(ZERO, |pattern| pattern.at(&procedural.function, place));
                (
                    place.0.to_vec(),
                    first_if_scalar(procedural.value.into()),
                    if block.negative { ONE - strength } else { strength },
                )
            }
            (Source::Gradient(gradient), _) => {
                let input = self.measure(gradient, point, context);
                let (colour, alpha) = gradient.at(input);
                (vec![input], inverted(first_if_scalar(colour), block.negative), alpha)
            }
            _ => (Vec::new(), context.beneath, ZERO),
        };
        let opacity = coverage * block.mapping.falloff(unshifted) * block.opacity;
        Step { position: layer.position, coordinates, value, opacity, result: context.beneath }
    }

    fn project<'p>(
        &self,
        block: &Block,
        image: &ImageMap,
        point: &Point<'p>,
        offset: Triple<'p>,
        shift: Triple<'p>,
    ) -> Uv<'p> {
        // These two have no depth, so a shift along Z slides them diagonally.
        let shifted =
            |[u, v]: [Num<'p>; 2]| [u + shift.0[0] + shift.0[2], v + shift.0[1] + shift.0[2]].into();
        match image.projection {
            Projection::Planar => block.mapping.planar(offset, block.axis).into(),
            Projection::Cylindrical => block.mapping.cylindrical(offset, block.axis, image.repeats[0]),
            Projection::Spherical => mapping::spherical(offset, block.axis, image.repeats),
            Projection::Cubic => block.mapping.cubic(offset, point.facet).into(),
            Projection::Front if image.sticky => {
                shifted(Viewpoint::from(self.sticky_camera).screen(point.position))
            }
            Projection::Front => shifted(point.viewpoint.screen(point.position)),
            Projection::Uv => {
                let [u, v, ..] = self.map(point, MapName::uv(&image.uv_map));
                shifted([u, v])
            }
        }
    }

    /// A gradient's input. The viewer's camera and light stand in for the scene's, and the origin for a named item.
    fn measure<'p>(&self, gradient: &Gradient, point: &Point<'p>, context: Context<'p>) -> Num<'p> {
        let Viewpoint { eye, light, .. } = point.viewpoint;
        match Input::of(gradient) {
            Some(Input::PreviousLayer) => context.beneath.brightness(),
            Some(Input::Bump) => context.height,
            Some(Input::Slope) => ONE - elevation(point.normal.0[1].abs()) / 90.0,
            Some(Input::IncidenceAngle) => elevation(point.normal.dot(point.toward(eye)).abs()),
            Some(Input::LightIncidence) => elevation(point.normal.dot(point.toward(light)).max(0.0)),
            Some(Input::DistanceToCamera) => (point.position - eye).length(),
            Some(Input::DistanceToObject) => point.position.length(),
            Some(Input::AxisDistanceToObject(axis)) => point.position.0[axis].abs(),
            Some(Input::WeightMap) => self.map(point, MapName::weights(&gradient.item))[0],
            None => ZERO,
        }
    }
}

fn blend<'p>(
    mode: Blend,
    base: Triple<'p>,
    beneath: Triple<'p>,
    value: Triple<'p>,
    opacity: Num<'p>,
) -> Triple<'p> {
    let toward = |result| beneath.mix(result, opacity);
    match mode {
        Blend::Normal => toward(value),
        Blend::Subtractive => beneath - value * opacity,
        Blend::Difference => toward((beneath - value).map(&Num::abs)),
        Blend::Multiply => toward(beneath * value),
        Blend::Divide => toward(
            beneath.zip(value, &|beneath, value| value.abs().above(1e-6).select(beneath / value, beneath)),
        ),
        Blend::Alpha => base + (beneath - base) * ((value - 1.0) * opacity + 1.0),
        Blend::Displacement => beneath,
        Blend::Additive => beneath + value * opacity,
    }
}

/// The colour that a sphere map shows in a direction.
pub fn environment<'p>(texture: &Texture, direction: Triple<'p>) -> Triple<'p> {
    use crate::formats::lightwave::block::Wrap;
    let filter = Filter { wrap: [Wrap::Repeat, Wrap::Edge], blends_pixels: true, antialiasing: 0.0 };
    texture.sample(mapping::spherical(direction, 1, [1.0; 2]), filter).0
}
