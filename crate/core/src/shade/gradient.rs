//! Gradient layers: what they measure, and the line of keys that maps it.

use super::num::{Num, ONE, Triple, ZERO};
use crate::{
    base::order,
    formats::lightwave::block::{Gradient, Interpolation},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    PreviousLayer,
    Bump,
    Slope,
    IncidenceAngle,
    LightIncidence,
    DistanceToCamera,
    DistanceToObject,
    AxisDistanceToObject(usize),
    WeightMap,
}

impl Input {
    pub fn of(gradient: &Gradient) -> Option<Self> {
        const NAMED: [(&str, Input); 11] = [
            ("Previous Layer", Input::PreviousLayer),
            ("Bump", Input::Bump),
            ("Slope", Input::Slope),
            ("Incidence Angle", Input::IncidenceAngle),
            ("Light Incidence", Input::LightIncidence),
            ("Distance to Camera", Input::DistanceToCamera),
            ("Distance to Object", Input::DistanceToObject),
            ("X Distance to Object", Input::AxisDistanceToObject(0)),
            ("Y Distance to Object", Input::AxisDistanceToObject(1)),
            ("Z Distance to Object", Input::AxisDistanceToObject(2)),
            ("Weight Map", Input::WeightMap),
        ];
        NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&gradient.input)).map(|(_, input)| *input)
    }
}

/// Degrees between a direction and a surface whose normal makes this cosine with it: 0 grazing, 90 facing.
pub fn elevation(cosine: Num) -> Num {
    cosine.atan2((ONE - cosine * cosine).sqrt()) * 1f32.to_degrees()
}

impl Gradient {
    /// The colour and alpha for an input. Beyond the ends it is the nearest key's.
    pub fn at<'p>(&self, input: Num<'p>) -> (Triple<'p>, Num<'p>) {
        let order =
            order::ranking(self.keys.len(), &|a, b| self.keys[a].input.total_cmp(&self.keys[b].input));
        let mut output = order.first().map_or([ZERO; 4], |&first| self.keys[first].output.map(Num::Known));
        for pair in order.windows(2) {
            let (from, to) = (self.keys[pair[0]], self.keys[pair[1]]);
            let along = || ((input - from.input) / (to.input - from.input)).saturate();
            let share = match self.spans.get(pair[1]).copied().unwrap_or(Interpolation::Linear) {
                Interpolation::Linear if to.input > from.input => along(),
                Interpolation::Spline if to.input > from.input => along().eased(),
                _ => ONE - Num::Known(to.input).above(input),
            };
            // Wherever the share is above 0, the output so far is the earlier key's.
            output = core::array::from_fn(|at| output[at].mix(to.output[at].into(), share));
        }
        let [r, g, b, a] = output;
        (Triple([r, g, b]), a)
    }
}
