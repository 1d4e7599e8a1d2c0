//! Every step of every channel, and of the lighting, at one point, for people to follow.

use super::{
    batch::Evaluator,
    graph::Graph,
    lighting::Terms,
    mipmap::Mipmap,
    num::Num,
    program::Input,
    stack::{Evaluation, Step},
    triple::Triple,
};
use crate::{model::Channels, prelude::*};

/// One point of a surface.
#[derive(Debug, Clone, Default)]
pub struct SurfacePoint {
    /// In its object's coordinates.
    pub position: [f32; 3],
    /// The smoothed normal, of length 1 and on the side that is seen.
    pub normal: [f32; 3],
    /// The polygon's own normal.
    pub facet: [f32; 3],
    /// One for each of the material's attributes.
    pub attributes: Vec<[f32; 4]>,
    /// The same point in a scene. Without this, it is where its object has it.
    pub in_world: Option<InWorld>,
}

/// A point of a surface, where a scene puts it.
#[derive(Debug, Clone, Copy)]
pub struct InWorld {
    /// Morphed and placed.
    pub position: [f32; 3],
    /// The smoothed normal, of length 1 and on the side that is seen.
    pub normal: [f32; 3],
    /// The polygon's own normal.
    pub facet: [f32; 3],
    /// That of its node.
    pub opacity: f32,
}

/// A surface at a point.
#[derive(Debug, Clone)]
pub struct SurfaceTrace {
    /// Unlit.
    pub channels: Channels<ChannelTrace>,
    /// How they are lit.
    pub terms: Terms,
    /// All the light that the terms add, as far as a screen can show it.
    pub added: [f32; 3],
}

/// One channel at a point. A single number is given three times.
#[derive(Debug, Clone)]
pub struct ChannelTrace {
    /// Its value before any layer.
    pub base: [f32; 3],
    /// The layers that were evaluated, from the bottom up.
    pub layers: Vec<LayerTrace>,
    /// Its value after them all.
    pub value: [f32; 3],
}

/// One layer at a point.
#[derive(Debug, Clone)]
pub struct LayerTrace {
    /// Its position among the material's layers.
    pub position: usize,
    /// What it was looked up by: u and v, a point in the pattern, or a gradient's input.
    pub coordinates: Vec<f32>,
    /// Its own value.
    pub value: [f32; 3],
    /// Its opacity, times coverage, times falloff.
    pub opacity: f32,
    /// The channel's value after it.
    pub result: [f32; 3],
}

impl SurfacePoint {
    /// What the point gives a program for one of its inputs.
    pub fn input(&self, input: Input) -> f32 {
        let Self { position, normal, facet, .. } = *self;
        let world = self.in_world.unwrap_or(InWorld { position, normal, facet, opacity: 1.0 });
        match input {
            Input::Position(axis) => self.position[axis],
            Input::Normal(axis) => self.normal[axis],
            Input::Facet(axis) => self.facet[axis],
            Input::Attribute(attribute, component) => self.attributes[attribute.index()][component],
            Input::Side => 1.0,
            Input::WorldPosition(axis) => world.position[axis],
            Input::WorldNormal(axis) => world.normal[axis],
            Input::WorldFacet(axis) => world.facet[axis],
            Input::Opacity => world.opacity,
        }
    }
}

/// Runs the formulas as one small batch, and reads its first point.
pub fn trace<'g>(
    graph: &'g Graph,
    channels: &Channels<Evaluation<'g>>,
    terms: Terms<Triple<'g>>,
    images: &[Mipmap],
    points: &[SurfacePoint],
) -> SurfaceTrace {
    let added = terms.added();
    let terms = terms.into_array();
    let mut numbers = added.0.to_vec();
    for term in terms {
        numbers.extend(term.0);
    }
    for (_, evaluation) in channels.iter() {
        numbers.extend(numbers_of(evaluation));
    }
    let results = Results::of(graph, &numbers, images, points);
    SurfaceTrace {
        channels: Channels::from_fn(|channel| results.channel(&channels[channel])),
        terms: Terms::from_array(terms.map(|term| results.triple(term))),
        added: results.triple(added),
    }
}

fn numbers_of<'g>(evaluation: &Evaluation<'g>) -> Vec<Num<'g>> {
    let mut numbers = [evaluation.base.0, evaluation.value.0].concat();
    for Step { sample, result, .. } in &evaluation.steps {
        numbers.extend(&sample.coordinates);
        numbers.extend(sample.value.0);
        numbers.push(sample.opacity);
        numbers.extend(result.0);
    }
    numbers
}

/// What some numbers came to, by their positions in the graph.
struct Results(Vec<f32>);

impl Results {
    fn of(graph: &Graph, numbers: &[Num], images: &[Mipmap], points: &[SurfacePoint]) -> Self {
        let outputs: Vec<_> = numbers.iter().map(|number| number.value_in(graph)).collect();
        let program = graph.compile(&outputs);
        let mut evaluator = Evaluator::new(&program, images);
        evaluator.run(points.len(), &mut |input, values| {
            for (value, point) in values.iter_mut().zip(points) {
                *value = point.input(input);
            }
        });
        let mut results = vec![0.0; graph.op_count()];
        for (position, value) in outputs.iter().enumerate() {
            results[value.0] = evaluator.output(position)[0];
        }
        Self(results)
    }

    fn number(&self, number: Num) -> f32 {
        match number {
            Num::Known(known) => known,
            Num::Computed(_, value) => self.0[value.0],
        }
    }

    fn triple(&self, triple: Triple) -> [f32; 3] {
        triple.0.map(|number| self.number(number))
    }

    fn channel(&self, evaluation: &Evaluation) -> ChannelTrace {
        ChannelTrace {
            base: self.triple(evaluation.base),
            layers: evaluation.steps.iter().map(|step| self.layer(step)).collect(),
            value: self.triple(evaluation.value),
        }
    }

    fn layer(&self, step: &Step) -> LayerTrace {
        LayerTrace {
            position: step.position,
            coordinates: step.sample.coordinates.iter().map(|&number| self.number(number)).collect(),
            value: self.triple(step.sample.value),
            opacity: self.number(step.sample.opacity),
            result: self.triple(step.result),
        }
    }
}
