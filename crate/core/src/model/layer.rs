//! A texture layer: where its values come from, where it stands, and how it joins the layers beneath.

use super::{
    axis::Axis,
    caveat::{Caveat, Fidelity},
    channel::Channel,
    ids::ImageId,
    source::Source,
    ties::Ties,
};
use crate::{base::Span, prelude::*};

/// One layer of a material.
#[derive(Debug, Clone)]
pub struct Layer {
    /// The bytes that define it.
    pub span: Span,
    /// What it changes. A plug-in that acts on the whole material has none.
    pub channel: Option<Channel>,
    /// Of two on a channel, the higher lies on top. With the same height, the later does.
    pub height: usize,
    /// Whether the file has it switched on.
    pub enabled: bool,
    /// Where its values come from.
    pub source: Source,
    /// Where it stands in the model.
    pub placement: Placement,
    /// Whether its value is taken from 1; for a pattern, its strength is.
    pub inverted: bool,
    /// How it joins the layers beneath.
    pub blend: Blend,
    /// From 0 to 1, though files may go beyond.
    pub opacity: f32,
    /// The axis along which a displacement moves the layers beneath.
    pub displacement_axis: Axis,
    /// What it takes from a scene.
    pub ties: Ties,
    /// What the format says of it, for people.
    pub text: LayerText,
    /// How its picture may differ from the original program's.
    pub caveats: Vec<Caveat>,
}

/// How a layer's value `t` changes the value `c` beneath it, at full opacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Blend {
    /// `t`.
    Normal,
    /// `c - t`.
    Subtractive,
    /// `|c - t|`.
    Difference,
    /// `c × t`.
    Multiply,
    /// `c / t`.
    Divide,
    /// The layers beneath show as far as `t` is bright and covers, and the channel's own value elsewhere.
    Alpha,
    /// `c`, but the layers beneath are moved by `t`.
    Displacement,
    /// `c + t`.
    Additive,
}

/// The frame of a projection or a pattern.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    /// In metres.
    pub centre: [f32; 3],
    /// In metres; 1 by default. It may be negative, or 0 on an unused axis.
    pub size: [f32; 3],
    /// Heading, pitch and bank, in radians.
    pub rotation: [f32; 3],
    /// How the distances along the axes make up the loss of opacity.
    pub falloff: Falloff,
    /// The opacity that is lost in each metre from the centre, along each axis.
    pub falloff_rates: [f32; 3],
}

/// How a layer fades with distance from its centre.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Falloff {
    /// Along each axis separately.
    Cubic,
    /// By the distance.
    Spherical,
    /// Along one axis.
    #[strum(to_string = "linear {0}")]
    Linear(Axis),
}

/// A layer in its format's own words.
#[derive(Debug, Clone, Default)]
pub struct LayerText {
    /// What the format calls such a layer.
    pub kind: &'static str,
    /// What it is, in a few words.
    pub title: String,
    /// Its settings.
    pub properties: Vec<Property>,
}

/// One setting, for people.
#[derive(Debug, Clone)]
pub struct Property {
    /// What it is.
    pub label: String,
    /// What it is set to.
    pub value: String,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            centre: [0.0; 3],
            size: [1.0; 3],
            rotation: [0.0; 3],
            falloff: Falloff::Cubic,
            falloff_rates: [0.0; 3],
        }
    }
}

impl Layer {
    /// A layer that wholly covers a channel.
    pub fn covering(channel: Channel, source: Source, span: Span) -> Self {
        Self {
            span,
            channel: Some(channel),
            height: 0,
            enabled: true,
            source,
            placement: Placement::default(),
            inverted: false,
            blend: Blend::Normal,
            opacity: 1.0,
            displacement_axis: Axis::X,
            ties: Ties::default(),
            text: LayerText::default(),
            caveats: Vec::new(),
        }
    }

    /// The image that it samples.
    pub fn image(&self) -> Option<ImageId> {
        match &self.source {
            Source::Image(source) => source.image,
            _ => None,
        }
    }

    /// Whether a caveat keeps it out of the picture.
    pub fn is_left_out(&self) -> bool {
        self.caveats.iter().any(|caveat| caveat.fidelity == Fidelity::NotEvaluated)
    }
}
