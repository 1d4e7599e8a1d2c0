//! BLOK: one texture layer or shader, as the file has it.

use super::{channels, chunks::Chunk, envelope::Drivers, procedural::Settings};
use crate::{
    base::{Span, Spanned},
    model::{Axis, Blend, Channel, GradientInput, Interpolation, Placement, Sampler, Wrap},
    prelude::*,
};

pub struct Block {
    pub span: Span,
    pub ordinal: Spanned<Vec<u8>>,
    /// Absent in a shader.
    pub channel: Option<Channel>,
    pub enabled: bool,
    pub negative: bool,
    pub blend: Blend,
    pub opacity: f32,
    pub displacement_axis: Axis,
    pub axis: Axis,
    pub mapping: Mapping,
    pub source: Source,
    pub remarks: Remarks,
}

/// What reading found out about a block as a whole.
#[derive(Default)]
pub struct Remarks {
    pub(super) drivers: Drivers,
    /// Whether it is a node, any of whose values an envelope drives.
    pub animated: bool,
    /// What it holds that is not understood, and so keeps it from being evaluated.
    pub unsupported: Option<String>,
    /// All that it holds, at any depth.
    pub(super) chunks: Vec<Chunk>,
}

/// TMAP: where the texture stands.
#[derive(Clone, Default)]
pub struct Mapping {
    pub placement: Placement,
    pub in_world: bool,
    pub reference_object: Option<String>,
    /// How far the centre moves in each frame, in metres. Only LWOB has this.
    pub velocity: [f32; 3],
}

pub enum Source {
    Image(ImageMap),
    Procedural(Procedural),
    Gradient(Gradient),
    Shader(Function),
}

#[derive(Clone)]
pub struct ImageMap {
    pub projection: Projection,
    pub clip: Option<Spanned<u32>>,
    pub sampler: Sampler,
    pub repeats: [f32; 2],
    pub uv_map: String,
    /// How many copies span the UV map, across and up. Only nodes can give other than 1.
    pub uv_tiles: [f32; 2],
    /// The time at which a front projection is fixed, in seconds.
    pub fixed_at: Option<f32>,
    pub amplitude: f32,
}

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Projection {
    Planar,
    Cylindrical,
    Spherical,
    Cubic,
    Front,
    #[strum(to_string = "UV")]
    Uv,
}

#[derive(Default)]
pub struct Procedural {
    pub value: [f32; 3],
    pub function: Function,
    /// None if the function is not known.
    pub(super) settings: Option<Settings>,
}

/// FUNC: a plug-in's name and its own data.
#[derive(Default)]
pub struct Function {
    pub name: String,
    pub data: Vec<u8>,
}

#[derive(Default)]
pub struct Gradient {
    pub input_name: String,
    /// What the input is measured from: a scene item, or a weight map.
    pub item: String,
    /// GRST and GREN, for display only.
    pub range: [f32; 2],
    pub keys: Vec<Key>,
    /// For each key, the span before it.
    pub spans: Vec<Interpolation>,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub input: f32,
    pub output: [f32; 4],
}

impl Block {
    pub fn new(span: Span, source: Source) -> Self {
        Self {
            span,
            ordinal: Spanned::default(),
            channel: None,
            enabled: true,
            negative: false,
            blend: Blend::Additive,
            opacity: 1.0,
            displacement_axis: Axis::X,
            axis: Axis::X,
            mapping: Mapping::default(),
            source,
            remarks: Remarks::default(),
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

    pub fn channel_id(&self) -> Option<&'static str> {
        self.channel.map(channels::id_of)
    }

    /// What it is, in a few words.
    pub fn title(&self) -> String {
        match &self.source {
            Source::Image(image) if image.has_axis() => format!("Image, {} {}", image.projection, self.axis),
            Source::Image(image) => format!("Image, {}", image.projection),
            Source::Gradient(gradient) => format!("Gradient, {}", gradient.input_name),
            Source::Procedural(Procedural { function, .. }) | Source::Shader(function) => {
                function.name.clone()
            }
        }
    }

    pub fn image(&self) -> Option<&ImageMap> {
        if let Source::Image(image) = &self.source { Some(image) } else { None }
    }

    pub fn clip(&self) -> Option<Spanned<u32>> {
        self.image()?.clip
    }

    /// Its share of [`limits::OBJECT_TERMS`].
    pub fn term_count(&self) -> usize {
        match &self.source {
            Source::Gradient(gradient) => gradient.keys.len(),
            Source::Procedural(Procedural { settings: Some(settings), .. }) => {
                settings.drawn_octaves() as usize
            }
            _ => 0,
        }
    }

    /// Why it cannot be evaluated, as a sentence. `has_clip` says whether the object defines its clip.
    pub fn obstacle(&self, has_clip: bool) -> Option<&str> {
        if let Some(reason) = &self.remarks.unsupported {
            return Some(reason);
        }
        match &self.source {
            Source::Shader(_) => Some("Shaders are plug-ins, and are not evaluated."),
            Source::Procedural(Procedural { settings: None, .. }) => {
                Some("This procedural is not known, and is left out.")
            }
            Source::Image(_) if !has_clip => Some("It has no image, so it is left out."),
            Source::Gradient(gradient) if gradient.keys.is_empty() => {
                Some("It has no keys, so it is left out.")
            }
            Source::Gradient(gradient) if gradient.input().is_none() => {
                Some("This input is not known, so the layer is left out.")
            }
            _ => None,
        }
    }
}

impl ImageMap {
    pub fn new(projection: Projection) -> Self {
        Self {
            projection,
            clip: None,
            sampler: Sampler { wrap: [Wrap::Repeat; 2], blends_pixels: false, antialiasing: 0.0 },
            repeats: [1.0; 2],
            uv_map: String::new(),
            uv_tiles: [1.0; 2],
            fixed_at: None,
            amplitude: 1.0,
        }
    }

    pub fn projection_name(&self) -> &'static str {
        self.projection.into()
    }

    pub fn is_wrapped(&self) -> bool {
        matches!(self.projection, Projection::Cylindrical | Projection::Spherical)
    }

    /// Whether its centre, size and rotation move it.
    pub fn is_placed(&self) -> bool {
        !matches!(self.projection, Projection::Uv | Projection::Front)
    }

    pub fn has_axis(&self) -> bool {
        self.is_wrapped() || self.projection == Projection::Planar
    }
}

impl Procedural {
    pub fn set_function(&mut self, function: Function) {
        self.settings = Settings::read(&function.name, &function.data);
        self.function = function;
    }
}

impl Gradient {
    /// What it measures. Which attribute a weight map becomes is up to the surface.
    pub fn input(&self) -> Option<GradientInput> {
        const NAMED: [(&str, GradientInput); 11] = [
            ("Previous Layer", GradientInput::PreviousLayer),
            ("Bump", GradientInput::Bump),
            ("Slope", GradientInput::Slope),
            ("Incidence Angle", GradientInput::IncidenceAngle),
            ("Light Incidence", GradientInput::LightIncidence),
            ("Distance to Camera", GradientInput::DistanceToCamera),
            ("Distance to Object", GradientInput::DistanceToItem),
            ("X Distance to Object", GradientInput::AxisDistanceToItem(Axis::X)),
            ("Y Distance to Object", GradientInput::AxisDistanceToItem(Axis::Y)),
            ("Z Distance to Object", GradientInput::AxisDistanceToItem(Axis::Z)),
            ("Weight Map", GradientInput::Weight(None)),
        ];
        let (_, input) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.input_name))?;
        Some(*input)
    }

    /// GRST to GREN, or from the least key to the greatest where those are not given.
    pub fn shown_range(&self) -> [f32; 2] {
        if self.range[0] < self.range[1] {
            return self.range;
        }
        let inputs = || self.keys.iter().map(|key| key.input);
        let least = inputs().reduce(f32::min).unwrap_or_default();
        let greatest = inputs().reduce(f32::max).unwrap_or_default();
        [least, greatest]
    }
}
