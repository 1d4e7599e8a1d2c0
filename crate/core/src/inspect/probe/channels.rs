//! A surface's channels and layers at a point, in words and numbers.

use crate::{
    asset::Fact,
    catalog::{Address, Place},
    inspect::{
        definition::Definition, error::Result, files::Files, layer_id::LayerId, look::Look,
        picture::FlatPicture, textures::Textures, trace,
    },
    model::{Caveat, Channel, Channels, Convention, Material, MaterialId, Shaping, Source},
    prelude::*,
    shade::{ChannelTrace, LayerTrace, Shader},
};

/// One channel at a point.
#[apply(plain_data)]
pub struct ChannelProbe {
    /// What the format calls it, such as `COLR`.
    pub id: String,
    /// Its name.
    pub label: String,
    /// Whether it has layers, or has a say in the surface's colour.
    pub counts: bool,
    /// Its value before any layer: three numbers for the colour, else one.
    pub base: Vec<f32>,
    /// That value's bytes, if the file gives it.
    pub bytes: Option<Place>,
    /// Its value after them all.
    pub value: Vec<f32>,
    /// Bottom first, with those that were left out.
    pub layers: Vec<LayerProbe>,
}

/// One layer at a point.
#[apply(plain_data)]
pub struct LayerProbe {
    /// What a [`Look`] calls it.
    pub id: LayerId,
    /// What the format calls such a layer, such as `IMAP`.
    #[serde(rename = "type")]
    pub kind: String,
    /// What it is.
    pub title: String,
    /// The bytes that define it.
    pub bytes: Place,
    /// Its blend mode.
    pub blend: String,
    /// False if it is switched off, hidden, or cannot be evaluated; then it has no coordinates or value.
    pub evaluated: bool,
    /// u and v, a point in the pattern, or a gradient's input.
    pub coordinates: Vec<f32>,
    /// The image that it samples.
    pub image: Option<Address>,
    /// The column and row of the nearest pixel in that image.
    pub pixel: Option<[usize; 2]>,
    /// How that pixel came to be, from the file's bytes to its colour.
    pub texel: Vec<Fact>,
    /// Its own value.
    pub value: Vec<f32>,
    /// Its opacity, times coverage, times falloff.
    pub opacity: f32,
    /// The channel's value after it.
    pub result: Vec<f32>,
    /// How this may differ from the original program's.
    pub caveats: Vec<Caveat>,
}

/// Puts a material's trace into words.
pub struct Report<'a> {
    pub files: Files<'a>,
    pub id: MaterialId,
    pub material: &'a Material,
    pub convention: Convention,
    pub frame: Option<i32>,
    pub definition: &'a Definition<'a>,
    pub shader: &'a Shader<'a>,
    pub textures: &'a Textures,
}

impl Report<'_> {
    pub fn channels(&self, traces: &Channels<ChannelTrace>) -> Vec<ChannelProbe> {
        traces.iter().map(|(channel, _)| self.channel(channel, traces)).collect()
    }

    fn channel(&self, channel: Channel, traces: &Channels<ChannelTrace>) -> ChannelProbe {
        let own = &self.material.channels[channel];
        let trace = &traces[channel];
        let layers = self.layers(channel, trace);
        ChannelProbe {
            id: own.id.to_owned(),
            label: channel.to_string(),
            counts: !layers.is_empty() || self.has_a_say(channel, traces),
            base: numbers(channel, trace.base),
            bytes: own.span.map(|span| Place { file: self.definition.material_file.to_owned(), span }),
            value: numbers(channel, trace.value),
            layers,
        }
    }

    fn has_a_say(&self, channel: Channel, traces: &Channels<ChannelTrace>) -> bool {
        let value_of = |channel: Channel| traces[channel].value[0];
        match channel {
            Channel::Colour => true,
            Channel::Diffuse => value_of(channel) != 1.0,
            Channel::Specular | Channel::Glossiness => {
                value_of(Channel::Specular) != 0.0 && self.material.lighting.specular_colour != [0.0; 3]
            }
            Channel::Luminosity | Channel::Reflection | Channel::Transparency => value_of(channel) != 0.0,
            Channel::Refraction | Channel::Translucency | Channel::Bump => false,
        }
    }

    fn layers(&self, channel: Channel, trace: &ChannelTrace) -> Vec<LayerProbe> {
        let mut layers = Vec::new();
        let mut result = trace.base;
        for (position, _) in self.material.layers_on(Some(channel)) {
            let mut probe = self.unevaluated(position);
            if let Some(step) = trace.layers.iter().find(|step| step.position == position) {
                result = step.result;
                probe.value = numbers(channel, step.value);
                self.add_step(&mut probe, step);
            }
            probe.result = numbers(channel, result);
            layers.push(probe);
        }
        layers
    }

    fn unevaluated(&self, position: usize) -> LayerProbe {
        let layer = &self.material.layers[position];
        LayerProbe {
            id: LayerId { material: self.id, position },
            kind: layer.text.kind.to_owned(),
            title: layer.text.title.clone(),
            bytes: Place { file: self.definition.layer_file.to_owned(), span: layer.span },
            blend: layer.blend.to_string(),
            evaluated: false,
            coordinates: Vec::new(),
            image: None,
            pixel: None,
            texel: Vec::new(),
            value: Vec::new(),
            opacity: 0.0,
            result: Vec::new(),
            caveats: self.textures.caveats_of_layer(layer),
        }
    }

    fn add_step(&self, probe: &mut LayerProbe, step: &LayerTrace) {
        probe.evaluated = true;
        probe.coordinates.clone_from(&step.coordinates);
        probe.opacity = step.opacity;
        if let Source::Image(source) = &self.material.layers[step.position].source
            && let Some(texture) = self.shader.texture(step.position)
            && let [u, v] = step.coordinates[..]
        {
            probe.coordinates = self.convention.uv([u, v]).to_vec();
            let image = self.textures.address(texture);
            probe.pixel = texture.nearest([u, v], source.sampler.wrap);
            if let Some(pixel) = probe.pixel {
                probe.texel =
                    self.texel(&image, pixel).unwrap_or_else(|why| vec![Fact::new("Lost", why.to_string())]);
            }
            probe.image = Some(image);
        }
    }

    fn texel(&self, image: &Address, [x, y]: [usize; 2]) -> Result<Vec<Fact>> {
        let look = Look { shaping: Shaping { frame: self.frame, ..Shaping::default() }, ..Look::default() };
        trace::trace(&FlatPicture::of(self.files, self.files.locate(image)?, &look)?, x, y)
    }
}

fn numbers(channel: Channel, value: [f32; 3]) -> Vec<f32> {
    value[..channel.width()].to_vec()
}
