//! The ways to join octaves of noise.

use core::f32::consts::{FRAC_2_PI, PI};

use super::{
    graph::Graph,
    noise,
    num::{Num, ONE, ZERO},
    program::{Basis, Direction},
    triple::Triple,
};
use crate::model::{Axis, Fractal, Noise};

/// The published formulas stop adding octaves once their gain is down to this.
const LEAST_GAIN: f32 = 0.001;
/// Keeps the lattices of our own octaves from lining up, with each other and with an object's faces.
const OCTAVE_OFFSET: [f32; 3] = [0.37, 0.61, 0.83];
/// The mean magnitude of gradient noise, and the mean of cellular noise.
const MEAN_MAGNITUDE: f32 = 0.15;
const MEAN_DISTANCE: f32 = 0.7;
/// These stretch the two to fill most of 0 to 1.
const BILLOW_SPREAD: f32 = 2.7;
const CRUMPLE_SPREAD: f32 = 1.6;

pub fn strength<'g>(graph: &'g Graph, noise: Noise, point: Triple<'g>) -> Num<'g> {
    let at = |point| Octaves::new(graph, noise, point);
    let octaves = at(point);
    match noise.fractal {
        Fractal::Blotches { contrast } => {
            let spread = libm::sqrtf(octaves.total_weight(2));
            octaves.sum(Wave::Signed) * ((1.0 + contrast) / spread) + 0.5
        }
        Fractal::Billows { contrast } => {
            (octaves.mean(Wave::Magnitude) - MEAN_MAGNITUDE) * (BILLOW_SPREAD * (1.0 + 2.0 * contrast)) + 0.5
        }
        Fractal::Crumpled => (octaves.mean(Wave::Distance) - MEAN_DISTANCE) * CRUMPLE_SPREAD + 0.5,
        Fractal::Brownian => octaves.brownian(),
        Fractal::Turbulent => octaves.sum(Wave::Magnitude) + octaves.remainder(Wave::Magnitude, 0.0),
        Fractal::Puffy { threshold } => octaves.brownian().smoothstep(threshold, 1.0),
        Fractal::Multiplied { offset } => multiplied(&octaves, offset),
        Fractal::Terrain { offset } => terrain(&octaves, offset),
        Fractal::Hybrid { offset } => hybrid(&octaves, offset),
        Fractal::Ridged { offset, threshold } => ridged(&octaves, offset, threshold),
        Fractal::Dented { scale, power, frequency } => {
            let dents = at(point * frequency).sum(Wave::Magnitude) / frequency.max(1e-6);
            dents.powf(power) * scale
        }
        Fractal::Coriolis { axis, scale, twist, offset } => {
            let clouds = at(sheared(point, axis, twist)).brownian();
            (clouds * scale + offset).abs().saturate()
        }
        Fractal::Cyclone { axis, radius, twist, offset } => {
            let reach = radius.max(1e-6);
            let outward = off_axis_squared(point, axis).sqrt();
            let swirl = ONE - (-outward + reach).powf(3.0) / reach;
            let clouds = at(turned(point, swirl * (twist * FRAC_2_PI) + PI)).brownian();
            ((clouds + offset) * storm(outward, reach)).abs()
        }
    }
}

/// What is taken of each octave.
#[derive(Clone, Copy)]
enum Wave {
    Signed,
    Magnitude,
    Distance,
}

/// The octaves at one point.
struct Octaves<'g> {
    graph: &'g Graph,
    noise: Noise,
    point: Triple<'g>,
    /// How far it is to the next pixel.
    footprint: Num<'g>,
}

impl<'g> Octaves<'g> {
    fn new(graph: &'g Graph, noise: Noise, point: Triple<'g>) -> Self {
        let step = |direction| point.map(|coordinate| coordinate.derivative(direction)).length();
        Self { graph, noise, point, footprint: step(Direction::Across).max(step(Direction::Up)) }
    }

    fn count(&self) -> usize {
        libm::ceilf(self.noise.octaves) as usize
    }

    fn weight(&self, octave: usize) -> f32 {
        whole_power(self.noise.persistence, octave)
    }

    fn total_weight(&self, power: usize) -> f32 {
        (0..self.count()).map(|octave| whole_power(self.weight(octave), power)).sum()
    }

    /// An octave that is finer than the pixels fades to its mean, since it would only sparkle.
    fn wave(&self, wave: Wave, octave: usize) -> Num<'g> {
        let frequency = whole_power(self.noise.lacunarity, octave);
        let mut point = self.point * frequency;
        if matches!(
            self.noise.fractal,
            Fractal::Blotches { .. } | Fractal::Billows { .. } | Fractal::Crumpled
        ) {
            point = point + Triple::from(OCTAVE_OFFSET) * (octave + 1) as f32;
        }
        let blur = (self.footprint * frequency).smoothstep(0.3, 0.9);
        let of = |basis| noise::at(self.graph, basis, point);
        match wave {
            Wave::Signed => of(Basis::Gradient).mix(ZERO, blur),
            Wave::Magnitude => of(Basis::Gradient).abs().mix(MEAN_MAGNITUDE.into(), blur),
            Wave::Distance => of(Basis::Cellular).mix(MEAN_DISTANCE.into(), blur),
        }
    }

    fn signed(&self, octave: usize) -> Num<'g> {
        self.wave(Wave::Signed, octave)
    }

    fn sum(&self, wave: Wave) -> Num<'g> {
        (0..self.count()).fold(ZERO, |sum, octave| sum + self.wave(wave, octave) * self.weight(octave))
    }

    fn mean(&self, wave: Wave) -> Num<'g> {
        self.sum(wave) / self.total_weight(1)
    }

    /// What the fraction of an octave adds.
    fn remainder(&self, wave: Wave, offset: f32) -> Num<'g> {
        let fraction = self.noise.octaves - libm::floorf(self.noise.octaves);
        (self.wave(wave, self.count()) + offset) * (fraction * self.weight(self.count()))
    }

    fn brownian(&self) -> Num<'g> {
        self.sum(Wave::Signed) + self.remainder(Wave::Signed, 0.0)
    }
}

fn whole_power(base: f32, exponent: usize) -> f32 {
    (0..exponent).map(|_| base).product()
}

fn multiplied<'g>(octaves: &Octaves<'g>, offset: f32) -> Num<'g> {
    let mut product = ONE;
    for octave in 0..octaves.count() {
        product = product * (octaves.signed(octave) * octaves.weight(octave) + offset);
    }
    product + octaves.remainder(Wave::Signed, 0.0)
}

fn terrain<'g>(octaves: &Octaves<'g>, offset: f32) -> Num<'g> {
    let mut height = octaves.signed(0) + offset;
    for octave in 1..octaves.count() {
        height = height * ((octaves.signed(octave) + offset) * octaves.weight(octave) + 1.0);
    }
    height * (octaves.remainder(Wave::Signed, offset) + 1.0)
}

fn hybrid<'g>(octaves: &Octaves<'g>, offset: f32) -> Num<'g> {
    let mut gain = octaves.signed(0) + offset;
    let mut sum = gain;
    for octave in 1..octaves.count() {
        let signal = (octaves.signed(octave) + offset) * octaves.weight(octave);
        gain = gain.above(LEAST_GAIN) * gain.min(1.0) * signal;
        sum = sum + gain;
    }
    sum + octaves.remainder(Wave::Signed, 0.0)
}

fn ridged<'g>(octaves: &Octaves<'g>, offset: f32, threshold: f32) -> Num<'g> {
    let ridge = |octave| {
        let depth = octaves.wave(Wave::Magnitude, octave) - offset;
        depth * depth
    };
    let mut signal = ridge(0);
    let mut sum = signal;
    for octave in 1..octaves.count() {
        let gain = (signal * threshold).saturate();
        signal = gain * ridge(octave);
        sum = sum + signal * octaves.weight(octave);
        signal = signal * gain.above(LEAST_GAIN);
    }
    sum
}

/// A point with its axis laid along z, and turned about it by more toward the equator.
fn sheared(point: Triple, axis: Axis, twist: f32) -> Triple {
    let [x, y, z] = point.0;
    let upright = match axis {
        Axis::X => [z, -y, x],
        Axis::Y => [x, -z, y],
        Axis::Z => [x, -y, z],
    };
    turned(Triple(upright), off_axis_squared(point, axis) * twist)
}

/// The square of the sine of the angle from an axis.
fn off_axis_squared(point: Triple, axis: Axis) -> Num {
    let along = point.normalised().0[axis as usize];
    ONE - along * along
}

/// About z.
fn turned<'g>(Triple([x, y, z]): Triple<'g>, angle: Num<'g>) -> Triple<'g> {
    let sin = angle.sin();
    let cos = angle.cos();
    Triple([x * cos - y * sin, x * sin + y * cos, z])
}

/// How much of a cyclone's cloud there is: none beyond its reach, and less in its eye.
fn storm(outward: Num, reach: f32) -> Num {
    let depth = outward * 10.0 + (1.0 - reach);
    let in_eye = depth.abs().powf(4.0);
    let is_beyond_eye = outward.above(0.05 * reach);
    Num::from(reach).above(outward) * is_beyond_eye.select(ONE, in_eye)
}
