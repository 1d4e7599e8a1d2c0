//! Patterns, which have a strength at each point of space. Lengths are in units of their layer's size.

use super::axis::Axis;

/// A strength from 0 to 1 at each point of space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pattern {
    /// 1 everywhere.
    Constant,
    /// Cubes of 0 and 1 in turn.
    Checkerboard,
    /// 1 in the walls between cubes.
    Grid {
        /// The thickness of a wall.
        line_width: f32,
    },
    /// Octaves of ever finer noise.
    Noise(Noise),
}

/// Fractal noise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise {
    /// How the octaves are joined.
    pub fractal: Fractal,
    /// How many there are. A fraction adds a share of one more.
    pub octaves: f32,
    /// How many times finer each is than the one before.
    pub lacunarity: f32,
    /// The weight of each beside the one before.
    pub persistence: f32,
}

/// How octaves of noise make a strength. The first three are our own, and the rest are Musgrave's, as LightWave's
/// SDK publishes them.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the fields are the parameters of the formulas, by their usual names")]
pub enum Fractal {
    /// Soft blotches about a half.
    Blotches { contrast: f32 },
    /// Billows with dark creases between them.
    Billows { contrast: f32 },
    /// Dents that meet in sharp ridges.
    Crumpled,
    /// The sum: fractional Brownian motion.
    Brownian,
    /// The sum of their magnitudes.
    Turbulent,
    /// The sum where it is above a threshold.
    Puffy { threshold: f32 },
    /// The product.
    Multiplied { offset: f32 },
    /// Rough where it is high.
    Terrain { offset: f32 },
    /// Rough where the octave before is high.
    Hybrid { offset: f32 },
    /// Rough along its ridges.
    Ridged { offset: f32, threshold: f32 },
    /// A power of the sum of magnitudes.
    Dented { scale: f32, power: f32, frequency: f32 },
    /// A planet's clouds, sheared about its axis.
    Coriolis { axis: Axis, scale: f32, twist: f32, offset: f32 },
    /// A storm with an eye.
    Cyclone { axis: Axis, radius: f32, twist: f32, offset: f32 },
}
