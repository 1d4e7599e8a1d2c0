//! BLOK: one texture layer or shader.

mod read;

use super::surface::Channel;
use crate::{
    base::{Span, Spanned, limits},
    prelude::*,
};

pub const AXES: &[&str] = &["X", "Y", "Z"];
pub const BLENDS: &[&str] =
    &["Normal", "Subtractive", "Difference", "Multiply", "Divide", "Alpha", "Displacement", "Additive"];
pub const PROJECTIONS: &[&str] = &["planar", "cylindrical", "spherical", "cubic", "front", "UV"];
pub const WRAPS: &[&str] = &["reset", "repeat", "mirror", "edge"];
pub const FALLOFFS: &[&str] = &["cubic", "spherical", "linear X", "linear Y", "linear Z"];

#[derive(Clone, Copy, PartialEq)]
pub enum Blend {
    Normal,
    Subtractive,
    Difference,
    Multiply,
    Divide,
    Alpha,
    Displacement,
    Additive,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    Planar,
    Cylindrical,
    Spherical,
    Cubic,
    Front,
    Uv,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wrap {
    Reset,
    Repeat,
    Mirror,
    Edge,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Falloff {
    Cubic,
    Spherical,
    Linear(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Interpolation {
    Linear,
    Spline,
    Step,
}

/// TMAP: where the texture stands in the object.
#[derive(Clone)]
pub struct Mapping {
    pub centre: [f32; 3],
    pub size: [f32; 3],
    /// Heading, pitch and bank.
    pub rotation: [f32; 3],
    pub falloff: Falloff,
    pub falloff_rates: [f32; 3],
    pub in_world: bool,
    pub reference_object: Option<String>,
}

#[derive(Clone)]
pub struct ImageMap {
    pub projection: Projection,
    pub clip: Option<Spanned<u32>>,
    pub wrap: [Wrap; 2],
    pub repeats: [f32; 2],
    pub uv_map: String,
    /// The filter's strength, or 0 if it is off.
    pub antialiasing: f32,
    pub blends_pixels: bool,
    pub sticky: bool,
    pub amplitude: f32,
}

/// FUNC: a plug-in's name and its own data.
#[derive(Clone, Default)]
pub struct Function {
    pub name: String,
    pub data: Spanned<Vec<u8>>,
}

#[derive(Clone, Default)]
pub struct Procedural {
    pub value: [f32; 3],
    pub function: Function,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub input: f32,
    pub output: [f32; 4],
}

#[derive(Clone, Default)]
pub struct Gradient {
    pub input: String,
    pub item: String,
    /// GRST and GREN, for display only.
    pub range: [f32; 2],
    pub keys: Vec<Key>,
    /// For each key, the span before it.
    pub spans: Vec<Interpolation>,
}

#[derive(Clone)]
pub enum Source {
    Image(ImageMap),
    Procedural(Procedural),
    Gradient(Gradient),
    Shader(Function),
}

#[derive(Clone)]
pub struct Block {
    pub span: Span,
    pub ordinal: Spanned<Vec<u8>>,
    /// Absent in a shader.
    pub channel: Option<Channel>,
    pub enabled: bool,
    pub negative: bool,
    pub blend: Blend,
    pub opacity: f32,
    pub displacement_axis: usize,
    pub axis: usize,
    pub mapping: Mapping,
    pub source: Source,
    /// Whether an envelope drives any of its values.
    pub animated: bool,
    /// What it holds that is not understood, and so keeps it from being evaluated.
    pub unsupported: Option<String>,
}

impl Function {
    /// How many octaves a noise asks for, which its data starts with.
    pub fn octaves(&self) -> usize {
        let stored = self.data.value.first_chunk().map_or(3, |word| i32::from_be_bytes(*word));
        stored.max(1) as usize
    }
}

impl ImageMap {
    pub fn new(projection: Projection) -> Self {
        Self {
            projection,
            clip: None,
            wrap: [Wrap::Repeat; 2],
            repeats: [1.0; 2],
            uv_map: String::new(),
            antialiasing: 0.0,
            blends_pixels: false,
            sticky: false,
            amplitude: 1.0,
        }
    }

    pub fn projection_name(&self) -> &'static str {
        PROJECTIONS[self.projection as usize]
    }
}

impl Block {
    pub fn new(span: Span, source: Source) -> Self {
        let mapping = Mapping {
            centre: [0.0; 3],
            size: [1.0; 3],
            rotation: [0.0; 3],
            falloff: Falloff::Cubic,
            falloff_rates: [0.0; 3],
            in_world: false,
            reference_object: None,
        };
        Self {
            span,
            ordinal: Spanned::default(),
            channel: None,
            enabled: true,
            negative: false,
            blend: Blend::Additive,
            opacity: 1.0,
            displacement_axis: 0,
            axis: 0,
            mapping,
            source,
            animated: false,
            unsupported: None,
        }
    }

    pub fn type_id(&self) -> &'static str {
        match self.source {
            Source::Image(_) => "IMAP",
            Source::Procedural(_) => "PROC",
            Source::Gradient(_) => "GRAD",
            Source::Shader(_) => "SHDR",
        }
    }

    /// What it is, in a few words.
    pub fn title(&self) -> String {
        match &self.source {
            Source::Image(image)
                if matches!(
                    image.projection,
                    Projection::Planar | Projection::Cylindrical | Projection::Spherical
                ) =>
            {
                format!("Image, {} {}", image.projection_name(), AXES[self.axis])
            }
            Source::Image(image) => format!("Image, {}", image.projection_name()),
            Source::Gradient(gradient) => format!("Gradient, {}", gradient.input),
            Source::Procedural(Procedural { function, .. }) | Source::Shader(function) => {
                function.name.clone()
            }
        }
    }

    /// Its share of [`limits::OBJECT_TERMS`].
    pub fn term_count(&self) -> usize {
        match &self.source {
            Source::Gradient(gradient) => gradient.keys.len(),
            Source::Procedural(procedural) => procedural.function.octaves().min(limits::OCTAVES),
            Source::Image(_) | Source::Shader(_) => 0,
        }
    }

    pub fn wrap(&self) -> Option<[Wrap; 2]> {
        if let Source::Image(image) = &self.source { Some(image.wrap) } else { None }
    }

    pub fn clip(&self) -> Option<Spanned<u32>> {
        if let Source::Image(image) = &self.source { image.clip } else { None }
    }
}

/// LightWave writes "(none)" for a name that was left blank.
pub fn names_something(name: &str) -> bool {
    !name.is_empty() && name != "(none)"
}
