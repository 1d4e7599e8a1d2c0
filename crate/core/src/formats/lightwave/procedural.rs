//! The procedural textures that are known by name: their parameters, and the patterns that they become.

use crate::{
    base::limits,
    model::{Axis, Fractal, Noise, Pattern},
    prelude::*,
};

/// A parameter beyond this is taken to be something else that was misread.
const PLAUSIBLE: f32 = 1e4;
/// The tag of a plug-in's value, which its length and then its number follow.
const VALUE_TAG: &[u8] = b"VPVL";
const VALUE_HEADER_BYTES: usize = 6;
/// What follows the number of a value that does not change.
const NO_ENVELOPE: &[u8] = &[0, 0];

const OCTAVES: &str = "Octaves";
const INCREMENT: &str = "Increment";
const LACUNARITY: &str = "Lacunarity";
const OFFSET: &str = "Offset";

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    Value,
    Checkerboard,
    Grid,
    #[strum(serialize = "Fractal Noise")]
    FractalNoise,
    #[strum(serialize = "Fractal Bumps")]
    FractalBumps,
    Turbulence,
    Crumple,
    FbmNoise,
    TurbNoise,
    PuffyClouds,
    MultiFractal,
    HeteroTerrain,
    HybridMultiFractal,
    RidgedMultiFractal,
    Dented,
    Coriolis,
    Cyclone,
}

impl Kind {
    /// Its parameters, in the order in which they are stored.
    fn labels(self) -> &'static [&'static str] {
        match self {
            Self::Value | Self::Checkerboard => &[],
            Self::Grid => &["Line width"],
            Self::FractalNoise | Self::Turbulence => &[OCTAVES, "Contrast", "Small power"],
            Self::FractalBumps => &[OCTAVES],
            Self::Crumple => &[OCTAVES, "Small power"],
            Self::FbmNoise | Self::TurbNoise => &[INCREMENT, LACUNARITY, OCTAVES],
            Self::PuffyClouds => &["Threshold", INCREMENT, LACUNARITY, OCTAVES],
            Self::MultiFractal | Self::HeteroTerrain | Self::HybridMultiFractal => {
                &[INCREMENT, LACUNARITY, OCTAVES, OFFSET]
            }
            Self::RidgedMultiFractal => &[INCREMENT, LACUNARITY, OCTAVES, OFFSET, "Threshold"],
            Self::Dented => &["Scale", "Power", "Frequency", OCTAVES],
            Self::Coriolis => &["Scale", "Twist", OFFSET, INCREMENT, LACUNARITY, OCTAVES],
            Self::Cyclone => &["Radius", "Twist", OFFSET, INCREMENT, LACUNARITY, OCTAVES],
        }
    }

    /// For a texture that is built in, what stands for the parameters that a file leaves out. The others are
    /// plug-ins, whose source the SDK has.
    fn defaults(self) -> Option<&'static [f32]> {
        match self {
            Self::Value | Self::Checkerboard => Some(&[]),
            Self::Grid => Some(&[0.1]),
            Self::FractalNoise | Self::Turbulence => Some(&[3.0, 0.5, 0.5]),
            Self::FractalBumps => Some(&[3.0]),
            Self::Crumple => Some(&[4.0, 0.75]),
            _ => None,
        }
    }

    pub fn is_published(self) -> bool {
        self.defaults().is_none()
    }

    pub fn has_axis(self) -> bool {
        matches!(self, Self::Coriolis | Self::Cyclone)
    }

    /// Whether its first parameter is a whole number.
    fn starts_with_count(self) -> bool {
        !self.is_published() && self.labels().first() == Some(&OCTAVES)
    }
}

/// A known procedural, with a number for each of its parameters.
#[derive(Clone)]
pub struct Settings {
    pub kind: Kind,
    numbers: Vec<f32>,
    /// Which of a plug-in's six kinds of noise it asks for. 0 is Perlin's.
    pub basis: u16,
    /// Whether any of its parameters has an envelope. None is followed.
    pub is_animated: bool,
}

impl Settings {
    /// From FUNC. Nothing for an unknown name, or for a plug-in's data that is not as expected.
    pub fn read(name: &str, data: &[u8]) -> Option<Self> {
        let kind: Kind = name.parse().ok()?;
        let Some(defaults) = kind.defaults() else { return Self::of_plug_in(kind, data) };
        let mut settings = Self { kind, numbers: defaults.to_vec(), basis: 0, is_animated: false };
        for (position, &word) in data.as_chunks().0.iter().take(defaults.len()).enumerate() {
            let is_count = position == 0 && kind.starts_with_count();
            let number = if is_count { i32::from_be_bytes(word) as f32 } else { f32::from_be_bytes(word) };
            settings.set(position, number);
        }
        Some(settings)
    }

    /// A version, a basis, and a VPRM for each parameter. No real one has been seen, so nothing is called damaged.
    fn of_plug_in(kind: Kind, data: &[u8]) -> Option<Self> {
        let &[_, _, high, low] = data.first_chunk()?;
        let mut numbers = Vec::new();
        for value in data.windows(VALUE_HEADER_BYTES + 4).filter(|value| value.starts_with(VALUE_TAG)) {
            numbers.push(f32::from_be_bytes(*value.last_chunk()?));
        }
        let is_animated = data.windows(VALUE_HEADER_BYTES + 4 + NO_ENVELOPE.len()).any(names_envelope);
        let is_sound =
            numbers.len() == kind.labels().len() && numbers.iter().all(|number| number.abs() < PLAUSIBLE);
        is_sound.then_some(Self { kind, numbers, basis: u16::from_be_bytes([high, low]), is_animated })
    }

    /// The position of LWOB's whole parameter.
    pub fn count_position(&self) -> Option<usize> {
        self.kind.starts_with_count().then_some(0)
    }

    /// The position of one of LWOB's floating-point parameters.
    pub fn float_position(&self, nth: usize) -> Option<usize> {
        let position = nth + usize::from(self.kind.starts_with_count());
        (position < self.numbers.len()).then_some(position)
    }

    pub fn set(&mut self, position: usize, number: f32) {
        if number.abs() < PLAUSIBLE {
            self.numbers[position] = number;
        }
    }

    pub fn labelled(&self) -> impl Iterator<Item = (&'static str, f32)> {
        self.kind.labels().iter().copied().zip(self.numbers.iter().copied())
    }

    fn get(&self, label: &str) -> Option<f32> {
        let (_, number) = self.labelled().find(|(own, _)| *own == label)?;
        Some(number)
    }

    /// As many as it asks for; 0 if it is no noise.
    pub fn octaves(&self) -> f32 {
        self.get(OCTAVES).map_or(0.0, |octaves| octaves.max(1.0))
    }

    pub fn drawn_octaves(&self) -> f32 {
        self.octaves().min(limits::OCTAVES as f32)
    }

    pub fn pattern(&self, axis: Axis) -> Pattern {
        let get = |label| self.get(label).unwrap_or_default();
        let offset = get(OFFSET);
        let fractal = match self.kind {
            Kind::Value => return Pattern::Constant,
            Kind::Checkerboard => return Pattern::Checkerboard,
            Kind::Grid => return Pattern::Grid { line_width: get("Line width") },
            Kind::FractalNoise | Kind::FractalBumps => Fractal::Blotches { contrast: get("Contrast") },
            Kind::Turbulence => Fractal::Billows { contrast: get("Contrast") },
            Kind::Crumple => Fractal::Crumpled,
            Kind::FbmNoise => Fractal::Brownian,
            Kind::TurbNoise => Fractal::Turbulent,
            Kind::PuffyClouds => Fractal::Puffy { threshold: get("Threshold") },
            Kind::MultiFractal => Fractal::Multiplied { offset },
            Kind::HeteroTerrain => Fractal::Terrain { offset },
            Kind::HybridMultiFractal => Fractal::Hybrid { offset },
            Kind::RidgedMultiFractal => Fractal::Ridged { offset, threshold: get("Threshold") },
            Kind::Dented => {
                Fractal::Dented { scale: get("Scale"), power: get("Power"), frequency: get("Frequency") }
            }
            Kind::Coriolis => Fractal::Coriolis { axis, scale: get("Scale"), twist: get("Twist"), offset },
            Kind::Cyclone => Fractal::Cyclone { axis, radius: get("Radius"), twist: get("Twist"), offset },
        };
        let lacunarity = self.get(LACUNARITY).unwrap_or(2.0).max(0.01);
        let persistence = match self.get(INCREMENT) {
            Some(increment) => libm::exp2f(-increment * libm::log2f(lacunarity)),
            None => self.get("Small power").unwrap_or(0.5),
        };
        // Beyond this, the weights of the last octaves would overflow.
        let persistence = persistence.clamp(0.0, 100.0);
        Pattern::Noise(Noise { fractal, octaves: self.drawn_octaves(), lacunarity, persistence })
    }
}

fn names_envelope(value: &[u8]) -> bool {
    value.starts_with(VALUE_TAG) && !value.ends_with(NO_ENVELOPE)
}
