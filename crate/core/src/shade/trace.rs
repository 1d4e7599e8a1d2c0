//! Every step of every channel at one point, for people to follow.

use hashbrown::HashMap;

use super::{
    batch::Evaluator,
    graph::Graph,
    mipmap::Mipmap,
    num::Num,
    program::{Input, Value},
    stack::{Evaluation, Step},
    triple::Triple,
};
use crate::{model::Channels, prelude::*};

/// One point of a surface.
#[derive(Debug, Clone, Default)]
pub struct SurfacePoint {
    /// In the model's coordinates.
    pub position: [f32; 3],
    /// The smoothed normal, of length 1 and on the side that is seen.
    pub normal: [f32; 3],
    /// The polygon's own normal.
    pub facet: [f32; 3],
    /// One for each of the material's attributes.
    pub attributes: Vec<[f32; 4]>,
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
        match input {
            Input::Position(axis) => self.position[axis],
            Input::Normal(axis) => self.normal[axis],
            Input::Facet(axis) => self.facet[axis],
            Input::Attribute(attribute, component) => self.attributes[attribute.index()][component],
            Input::Side => 1.0,
        }
    }
}

/// Runs the channels' formulas as a batch of one point.
pub fn trace(
    graph: &Graph,
    channels: &Channels<Evaluation>,
    images: &[Mipmap],
    point: &SurfacePoint,
) -> Channels<ChannelTrace> {
    let numbers = channels.iter().flat_map(|(_, evaluation)| numbers_of(evaluation));
    let outputs: Vec<_> = numbers.map(|number| number.value_in(graph)).collect();
    let program = graph.compile(&outputs);
    let mut evaluator = Evaluator::new(&program, images);
    evaluator.run(1, &mut |input, values| values.fill(point.input(input)));

    let by_value =
        outputs.iter().enumerate().map(|(position, &value)| (value, evaluator.output(position)[0]));
    let results = Results(by_value.collect());
    Channels::from_fn(|channel| results.channel(&channels[channel]))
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

/// What each of [`numbers_of`] came to.
struct Results(HashMap<Value, f32>);

impl Results {
    fn number(&self, number: Num) -> f32 {
        match number {
            Num::Known(known) => known,
            Num::Computed(_, value) => self.0[&value],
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
