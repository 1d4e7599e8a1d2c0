//! Procedural patterns.

use super::{
    num::{Num, ONE, ZERO},
    triple::Triple,
};
use crate::model::{Noise, NoiseShape, Pattern};

/// Keeps the lattices of the octaves from lining up.
const OCTAVE_OFFSET: [f32; 3] = [0.37, 0.61, 0.83];

/// A pattern's strength at a point, from 0 to 1.
pub fn strength(pattern: Pattern, point: Triple) -> Num {
    match pattern {
        Pattern::Constant => ONE,
        Pattern::Noise(noise) => stretched(fractal(noise, point), noise.contrast),
    }
}

fn stretched(strength: Num, contrast: f32) -> Num {
    if contrast == 0.0 {
        return strength;
    }
    ((strength - 0.5) * (1.0 + 2.0 * contrast) + 0.5).saturate()
}

/// A weighted mean of ever finer noise.
fn fractal(noise: Noise, mut point: Triple) -> Num {
    let mut sum = ZERO;
    let mut total = 0.0;
    let mut weight = 1.0;
    for _ in 0..noise.octaves {
        sum = sum + shaped(value_noise(point), noise.shape) * weight;
        total += weight;
        weight *= noise.persistence;
        point = point * 2.0 + OCTAVE_OFFSET;
    }
    sum / total
}

fn shaped(octave: Num, shape: NoiseShape) -> Num {
    let folded = || (octave * 2.0 - 1.0).abs();
    match shape {
        NoiseShape::Smooth => octave,
        NoiseShape::Creased => folded(),
        NoiseShape::Ridged => ONE - folded(),
    }
}

/// Random values at whole coordinates, smoothly blended.
fn value_noise(point: Triple) -> Num {
    let cell = point.map(Num::floor);
    let [x, y, z] = cell.0;
    let [across, up, away] = (point - cell).map(Num::eased).0;
    let edge = |y, z| Num::hash([x, y, z]).mix(Num::hash([x + 1.0, y, z]), across);
    let face = |z| edge(y, z).mix(edge(y + 1.0, z), up);
    face(z).mix(face(z + 1.0), away)
}
