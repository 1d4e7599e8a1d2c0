//! A scene at one frame, as the numbers that formulas read.
//!
//! A GPU is given them as one block of uniforms, so its shaders outlast the frame. A program for batches has the
//! same numbers as constants.

use alloc::sync::Arc;

use hashbrown::HashSet;

use super::{
    backdrop,
    batch::Evaluator,
    fog,
    graph::{Graph, Neighbours},
    lights, num, point,
    program::Input,
    scenery::{END_OF_LIGHTS, FOG, LIGHT_NUMBERS, ROW, Scenery},
};
use crate::{
    base::limits,
    model::{Model, Pose, PosedLight},
    prelude::*,
};

/// All that a scene's pose changes in its shading: lights, fog, the backdrop, and what its materials ask for.
#[derive(Debug, Clone)]
pub struct Stage {
    numbers: Arc<Vec<f32>>,
    pub(super) first_light_row: usize,
    has_fog: bool,
}

impl Stage {
    /// Nothing, unless the model is a scene.
    pub fn of(model: &Model, pose: &Pose) -> Option<Self> {
        Self::without_lights(model, pose, &[])
    }

    /// The same, with the lights among these positions of nodes switched off.
    pub fn without_lights(model: &Model, pose: &Pose, nodes: &[usize]) -> Option<Self> {
        let scene = model.scene.as_ref()?;
        let mut numbers = pose.ambient.to_vec();
        numbers.resize(FOG, 0.0);
        numbers.extend(fog::numbers(pose.fog));
        numbers.extend(backdrop::numbers(pose.backdrop));
        scene.cues.write(pose, &mut numbers);

        let first_light_row = numbers.len().div_ceil(ROW);
        numbers.resize(first_light_row * ROW, 0.0);
        let off: HashSet<usize> = nodes.iter().copied().collect();
        let is_on = |light: &&PosedLight| lights::shines(light) && !off.contains(&light.node.index());
        for light in pose.lights.iter().filter(is_on).take(limits::SCENE_LIGHTS) {
            numbers.extend(lights::numbers(light));
        }
        numbers[END_OF_LIGHTS] = (numbers.len() / ROW) as f32;
        let room = pose.lights.len().min(limits::SCENE_LIGHTS) * LIGHT_NUMBERS;
        numbers.resize(first_light_row * ROW + room, 0.0);

        for number in numbers.iter_mut().filter(|number| !number.is_finite()) {
            *number = 0.0;
        }
        Some(Self { numbers: Arc::new(numbers), first_light_row, has_fog: pose.fog.is_some() })
    }

    /// The contents of the uniform block `Stage`. Every pose of one scene has as many.
    pub fn numbers(&self) -> &[f32] {
        &self.numbers
    }

    pub(super) fn scenery<'g>(&'g self, graph: &'g Graph) -> Scenery<'g> {
        Scenery {
            graph,
            numbers: &self.numbers,
            first_light_row: self.first_light_row,
            has_fog: self.has_fog,
        }
    }

    /// The backdrop's red, green and blue, from 0 to 1, along each of some rays of any length.
    pub fn backdrop(&self, rays: &[[f32; 3]]) -> Vec<[f32; 3]> {
        let graph = Graph::new(Neighbours::None);
        let colour = backdrop::seen(self.scenery(&graph), point::vector(&graph, Input::Position));
        let program = num::compile(&graph, &colour.0);
        let mut evaluator = Evaluator::new(&program, &[]);
        evaluator.run(rays.len(), &mut |input, values| {
            let Input::Position(axis) = input else { return };
            for (value, ray) in values.iter_mut().zip(rays) {
                *value = ray[axis];
            }
        });
        let components = [0, 1, 2].map(|component| evaluator.output(component));
        (0..rays.len()).map(|ray| components.map(|values| values[ray])).collect()
    }
}
