//! Gradients: the line of keys that maps a measure to a colour.

use super::num::{Num, ONE, ZERO};
use crate::model::{Gradient, Interpolation, Key};

/// Red, green, blue and coverage for an input.
pub fn output<'g>(gradient: &Gradient, input: Num<'g>) -> [Num<'g>; 4] {
    let Some(first) = gradient.keys.first() else { return [ZERO; 4] };
    let mut output = first.output.map(Num::Known);
    for pair in gradient.keys.windows(2) {
        let share = progress(&pair[0], &pair[1], input);
        // Wherever the share is above 0, the output so far is the earlier key's.
        for (component, later) in output.iter_mut().zip(pair[1].output) {
            *component = component.mix(later.into(), share);
        }
    }
    output
}

/// The same, for an input that is known.
pub fn colour_at(gradient: &Gradient, input: f32) -> [f32; 4] {
    output(gradient, input.into()).map(Num::known)
}

/// How far an input has gone from one key to the next: 0 before the first, and 1 after the second.
fn progress<'g>(from: &Key, to: &Key, input: Num<'g>) -> Num<'g> {
    let length = to.input - from.input;
    let along = || ((input - from.input) / length).saturate();
    match to.interpolation {
        Interpolation::Linear if length > 0.0 => along(),
        Interpolation::Spline if length > 0.0 => along().eased(),
        _ => ONE - Num::Known(to.input).above(input),
    }
}
