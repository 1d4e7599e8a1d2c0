//! A material: a value for each channel, the layers stacked on them, and how the result is lit.

use super::{
    caveat::Caveat,
    channel::{Channel, Channels},
    ids::{AttributeId, ImageId},
    layer::Layer,
    ties::{Setting, Tracks},
};
use crate::{
    base::{Span, sort},
    prelude::*,
};

/// What a primitive is drawn with.
#[derive(Debug, Clone)]
pub struct Material {
    /// What its file calls it.
    pub name: String,
    /// The bytes that define it.
    pub span: Span,
    /// Each channel before any layer.
    pub channels: Channels<ChannelValue>,
    /// The layers of all channels. [`Self::stacked`] gives them from the bottom up.
    pub layers: Vec<Layer>,
    /// Its vertex attributes in the order of their buffers: those that it reads, then any other UVs and colours.
    pub attributes: Vec<Attribute>,
    /// Mixed into the colour before its layers.
    pub vertex_colours: Option<VertexColours>,
    /// What it mirrors, wrapped around it as a sphere about Y. Without one, it mirrors a studio or a backdrop.
    pub reflection_image: Option<ImageId>,
    /// The heading at which that image's left and right edges meet, in radians from +Z toward +X.
    pub reflection_seam: f32,
    /// How light acts on it, beyond what the channels say.
    pub lighting: Lighting,
    /// How its alpha is used.
    pub alpha_mode: AlphaMode,
    /// Whether the backs of its triangles are drawn.
    pub double_sided: bool,
    /// The envelopes of its own values. Its layers have theirs.
    pub tracks: Tracks,
    /// Whether a scene may show it on an item that is partly dissolved.
    pub dissolves: bool,
    /// How its picture may differ from the original program's, apart from its layers' own caveats.
    pub caveats: Vec<Caveat>,
    /// What another file should have given it. A plain colour stands in, and a caveat says why.
    pub missing: Option<Missing>,
}

/// Where the chain from a model's material to its picture breaks.
#[apply(keyword)]
pub enum Missing {
    /// The file that should define it.
    Library,
    /// Its definition in that file.
    Definition,
    /// The texture that the definition names.
    Texture,
    /// The texture's image.
    Map,
    /// Nothing is absent, but something on the way cannot be read.
    Unreadable,
}

/// A channel's own value.
#[derive(Debug, Clone)]
pub struct ChannelValue {
    /// What the format calls the channel.
    pub id: &'static str,
    /// A single number is given three times.
    pub value: [f32; 3],
    /// Its bytes, if the file gives it.
    pub span: Option<Span>,
}

/// Something that each vertex has, beside its position and its normal.
#[apply(plain_data)]
pub struct Attribute {
    /// What its numbers are.
    pub kind: AttributeKind,
    /// What its file calls it.
    pub name: String,
}

/// What the four numbers of an attribute are.
#[apply(plain_data)]
#[derive(Copy, Eq)]
pub enum AttributeKind {
    /// u and v, with v pointing up.
    Uv,
    /// Red, green, blue and alpha.
    Colour,
    /// One number.
    Weight,
}

/// A colour attribute's part in a material.
#[derive(Debug, Clone, Copy)]
pub struct VertexColours {
    /// Where the colours are.
    pub attribute: AttributeId,
    /// Their share in the colour, from 0 to 1, which their alpha scales.
    pub amount: f32,
}

/// The terms of the lighting sum that no layer changes.
#[derive(Debug, Clone, Copy)]
pub struct Lighting {
    /// What the ambient light shows.
    pub ambient: Ambient,
    /// The strength of direct light on the colour. The default, 0.7, makes 1 with the ambient light.
    pub direct: f32,
    /// The colour of highlights; white by default.
    pub specular_colour: [f32; 3],
    /// Added to the result, whatever the colour is; black by default.
    pub emission: [f32; 3],
    /// The least share of what is behind that shows, however opaque it is. At 1 it only adds light, as a flame does.
    pub additive: f32,
    /// How far highlights and reflections take on its colour, from 0 to 1.
    pub colour_highlights: f32,
    /// How far what is seen through it takes on its colour, from 0 to 1.
    pub colour_filter: f32,
    /// How far direct light keeps its strength up to the edge of the shadow, from 0 to 1.
    pub sharpness: f32,
    /// What becomes of its transparency where it is seen edge on.
    pub edges: Option<Edges>,
    /// Whether transparency leaves highlights and reflections their full strength, as on glass.
    pub is_glassy: bool,
    /// Whether it would mirror the other things in a scene, and not just the backdrop. Nothing is ray traced.
    pub mirrors_neighbours: bool,
}

/// A transparency of its own for the rim of a curved surface.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edges {
    /// Where the surface is seen exactly edge on.
    pub transparency: f32,
    /// The cosine between the normal and the eye at which the rim ends.
    pub width: f32,
}

/// What the ambient light shows of a material.
#[derive(Debug, Clone, Copy)]
pub enum Ambient {
    /// Its colour, times this.
    Tint([f32; 3]),
    /// This, whatever its colour is.
    Colour([f32; 3]),
}

/// How the alpha of a material's images becomes its own. Its transparency then scales the result.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum AlphaMode {
    /// As it is.
    #[default]
    Blend,
    /// 1 above a half, else 0.
    Mask,
    /// As it is above a half, else 0.
    MaskedBlend,
    /// This alpha, whatever the images and the transparency say: for showing what would be invisible.
    Fixed(f32),
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            ambient: Ambient::Tint([1.0; 3]),
            direct: 0.7,
            specular_colour: [1.0; 3],
            emission: [0.0; 3],
            additive: 0.0,
            colour_highlights: 0.0,
            colour_filter: 0.0,
            sharpness: 0.0,
            edges: None,
            is_glassy: false,
            mirrors_neighbours: false,
        }
    }
}

impl Material {
    /// A plain material, whose channels have their usual values and their own names as ids.
    pub fn new(name: &str, span: Span) -> Self {
        let usual = |channel: Channel| ChannelValue {
            id: channel.into(),
            value: [channel.usual_value(); 3],
            span: None,
        };
        Self {
            name: name.to_owned(),
            span,
            channels: Channels::from_fn(usual),
            layers: Vec::new(),
            attributes: Vec::new(),
            vertex_colours: None,
            reflection_image: None,
            reflection_seam: 0.0,
            lighting: Lighting::default(),
            alpha_mode: AlphaMode::default(),
            double_sided: false,
            tracks: Tracks::default(),
            dissolves: false,
            caveats: Vec::new(),
            missing: None,
        }
    }

    /// The channel that the format calls this.
    pub fn channel_with_id(&self, id: &str) -> Option<Channel> {
        let (channel, _) = self.channels.iter().find(|(_, own)| own.id == id)?;
        Some(channel)
    }

    /// Its layers from the bottom up, each with its position.
    pub fn stacked(&self) -> Vec<(usize, &Layer)> {
        let mut layers: Vec<_> = self.layers.iter().enumerate().collect();
        sort::by_key(&mut layers, |(_, layer)| layer.height);
        layers
    }

    /// The same, of those on a channel, or of those on none.
    pub fn layers_on(&self, channel: Option<Channel>) -> impl Iterator<Item = (usize, &Layer)> {
        self.stacked().into_iter().filter(move |(_, layer)| layer.channel == channel)
    }

    /// Whether a channel has layers, an envelope that a scene drives, or a value other than its usual one.
    pub fn uses(&self, channel: Channel) -> bool {
        let has_layers = self.layers.iter().any(|layer| layer.channel == Some(channel));
        let is_driven = self.tracks.drives(Setting::Channel(channel));
        has_layers || is_driven || self.channels[channel].value != [channel.usual_value(); 3]
    }

    /// Whether it is drawn only so that an object by itself has something to show. A scene shows it as it is.
    pub fn is_ghost(&self) -> bool {
        let may_appear = self.tracks.has(Setting::Channel(Channel::Transparency));
        matches!(self.alpha_mode, AlphaMode::Fixed(_)) && (may_appear || self.lighting.additive <= 0.0)
    }

    /// The images that it names: its layers' in order, then the one that it mirrors.
    pub fn images(&self) -> impl Iterator<Item = ImageId> {
        self.layers.iter().filter_map(Layer::image).chain(self.reflection_image)
    }
}
