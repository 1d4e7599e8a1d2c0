//! Procedural patterns. LightWave's noise is unpublished, so all but Value are look-alikes of our own.

use super::num::{Num, ONE, Triple, ZERO};
use crate::{base::limits, formats::lightwave::block::Function};

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Value,
    FractalNoise,
    Turbulence,
    Crumple,
}

impl Pattern {
    pub fn of(function: &Function) -> Option<Self> {
        match &*function.name {
            "Value" => Some(Self::Value),
            "Fractal Noise" => Some(Self::FractalNoise),
            "Turbulence" => Some(Self::Turbulence),
            "Crumple" => Some(Self::Crumple),
            _ => None,
        }
    }

    /// The pattern's strength at a point, from 0 to 1.
    pub fn at<'p>(self, function: &Function, point: Triple<'p>) -> Num<'p> {
        let words = function.data.value.as_chunks::<4>().0;
        let number = |at: usize, absent| {
            words.get(at).map(|word| f32::from_be_bytes(*word)).filter(|n| n.abs() < 1e3).unwrap_or(absent)
        };
        let octaves = function.octaves().min(limits::OCTAVES);
        let folded = |noise: Num<'p>| (noise * 2.0 - 1.0).abs();
        let contrasted =
            |strength: Num<'p>| ((strength - 0.5) * (1.0 + 2.0 * number(1, 0.5)) + 0.5).saturate();
        match self {
            Self::Value => ONE,
            Self::FractalNoise => contrasted(fractal(point, octaves, number(2, 0.5), &|noise| noise)),
            Self::Turbulence => contrasted(fractal(point, octaves, number(2, 0.5), &folded)),
            Self::Crumple => fractal(point, octaves, number(1, 0.75), &|noise| ONE - folded(noise)),
        }
    }
}

/// A weighted mean of ever finer noise, each octave counting `small_power` times the one before.
fn fractal<'p>(
    mut point: Triple<'p>,
    octaves: usize,
    small_power: f32,
    shape: &dyn Fn(Num<'p>) -> Num<'p>,
) -> Num<'p> {
    let (mut sum, mut total, mut weight) = (ZERO, 0.0, 1.0);
    for _ in 0..octaves {
        (sum, total) = (sum + shape(noise(point)) * weight, total + weight);
        weight *= small_power.clamp(0.0, 4.0);
        // The offset keeps the octaves' lattices from lining up.
        point = point * 2.0 + [0.37, 0.61, 0.83];
    }
    sum / total
}

/// Random values at whole coordinates, smoothly blended.
fn noise(point: Triple) -> Num {
    let cell = point.map(&Num::floor);
    let ([x, y, z], [across, up, away]) = (cell.0, (point - cell).map(&Num::eased).0);
    let edge = |y, z| Num::hash([x, y, z]).mix(Num::hash([x + 1.0, y, z]), across);
    let face = |z| edge(y, z).mix(edge(y + 1.0, z), up);
    face(z).mix(face(z + 1.0), away)
}
