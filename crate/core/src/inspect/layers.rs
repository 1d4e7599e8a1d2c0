//! A model's materials and their stacks of layers, for people to read.

use strum::VariantArray;

use super::{
    definition::Definition, files::Files, layer_id::LayerId, models, open_model::OpenModel,
    textures::Textures,
};
use crate::{
    asset::{Fact, Value},
    base::words::decimal,
    catalog::{Address, Graph, Place},
    image::{Colour, from_unit},
    model::{
        Caveat, Channel, ChannelValue, Gradient, Layer, MaterialId, Model, Pose, Property, Setting, Source,
        Track, Tracks,
    },
    prelude::*,
    shade::colour_at,
};

/// The steps in the picture of a gradient.
const BAR_STEPS: u8 = 48;

/// A surface's channels and their layers.
#[apply(plain_data)]
pub struct SurfaceView {
    /// Its position among the model's, by which a [`super::Look`] hides it.
    pub position: usize,
    /// Where it is.
    pub address: Address,
    /// All ten channels, then the shaders if there are any.
    pub channels: Vec<ChannelView>,
    /// How its picture may differ from the original program's.
    pub caveats: Vec<Caveat>,
}

/// A channel's own value and its layers.
#[apply(plain_data)]
pub struct ChannelView {
    /// What the format calls it, such as `COLR`; empty for the shaders.
    pub id: String,
    /// Its name and its value before any layer.
    pub base: Fact,
    /// Bottom first.
    pub layers: Vec<LayerView>,
}

/// A texture layer or shader.
#[apply(plain_data)]
pub struct LayerView {
    /// What a [`super::Look`] calls it.
    pub id: LayerId,
    /// What it is.
    pub title: String,
    /// How it combines with what is beneath.
    pub blend: String,
    /// Whether the file has it switched on.
    pub enabled: bool,
    /// Its bytes.
    pub bytes: Place,
    /// Its clip, whose picture is the image.
    pub clip: Option<Address>,
    /// Colours from left to right: a gradient's range, or a procedural's value.
    pub bar: Vec<Colour>,
    /// Its settings.
    pub facts: Vec<Fact>,
    /// How its picture may differ from the original program's.
    pub caveats: Vec<Caveat>,
}

impl SurfaceView {
    pub(super) fn of(files: Files, open: &OpenModel, id: MaterialId) -> Self {
        let material = &open.model[id];
        let textures = models::textures(files, open, id);
        let definition = Definition::of(files, open, id);
        let layers_on = |channel| -> Vec<_> {
            let ids = material.layers_on(channel).map(|(position, _)| LayerId { material: id, position });
            ids.map(|id| LayerView::of(files.graph, open, id, definition.layer_file, &textures)).collect()
        };
        let mut channels = Vec::new();
        for &channel in Channel::VARIANTS {
            let own = &material.channels[channel];
            let layers = layers_on(Some(channel));
            let value = driven(&material.tracks, Setting::Channel(channel), own.value, open.pose());
            let base = base_fact(channel, own, value).in_file(definition.material_file);
            channels.push(ChannelView { id: own.id.to_owned(), base, layers });
        }
        let shaders = layers_on(None);
        if !shaders.is_empty() {
            channels.push(ChannelView { id: String::new(), base: Fact::new("Shaders", ""), layers: shaders });
        }
        let address = models::material_address(files.graph, open, id);
        Self { position: id.index(), address, channels, caveats: textures.caveats_of_material(material) }
    }
}

impl LayerView {
    fn of(graph: &Graph, open: &OpenModel, id: LayerId, file: &str, textures: &Textures) -> Self {
        let layer = &open.model[id.material].layers[id.position];
        let fact = |Property { label, value }: &Property| Fact::new(label, value.as_str());
        let mut facts: Vec<_> = layer.text.properties.iter().map(fact).collect();
        facts.extend(driven_facts(&layer.ties.tracks, open.pose()));
        Self {
            id,
            title: layer.text.title.clone(),
            blend: blend_text(layer, open.pose()),
            enabled: layer.enabled,
            bytes: Place { file: file.to_owned(), span: layer.span },
            clip: layer.image().map(|image| graph.address(models::part_of_image(open, image))),
            bar: bar(layer),
            facts,
            caveats: textures.caveats_of_layer(layer),
        }
    }
}

/// The first material that has layers, or else the very first.
pub(super) fn first_to_show(model: &Model) -> Option<MaterialId> {
    let textured = model.material_ids().find(|&id| !model[id].layers.is_empty());
    textured.or(model.material_ids().next())
}

/// Nothing, unless a scene drives it.
fn value_at(track: &Track, pose: &Pose) -> Option<f32> {
    track.slot.map(|_| track.envelope.at(track.clock.time(pose.frame, pose.seconds)))
}

/// A setting as a pose has it.
fn driven(tracks: &Tracks, setting: Setting, mut value: [f32; 3], pose: &Pose) -> [f32; 3] {
    for track in tracks.0.iter().filter(|track| track.setting == setting) {
        value[track.component] = value_at(track, pose).unwrap_or(value[track.component]);
    }
    value
}

/// One for each of a layer's settings that a scene drives.
fn driven_facts(tracks: &Tracks, pose: &Pose) -> Vec<Fact> {
    let mut facts = Vec::new();
    for of_setting in tracks.0.chunk_by(|one, next| one.setting == next.setting) {
        let values: Vec<_> = of_setting.iter().filter_map(|track| value_at(track, pose)).collect();
        if !values.is_empty() {
            let label = format!("{} at frame {}", of_setting[0].setting, pose.frame);
            facts.push(Fact::new(&label, Value::Decimals(values)));
        }
    }
    facts
}

fn base_fact(channel: Channel, own: &ChannelValue, value: [f32; 3]) -> Fact {
    let mut fact = Fact::new(&channel.to_string(), Value::Decimals(value[..channel.width()].to_vec()));
    fact.span = own.span;
    if channel == Channel::Colour { fact.coloured(from_unit(value)) } else { fact }
}

fn blend_text(layer: &Layer, pose: &Pose) -> String {
    if layer.channel.is_none() {
        return String::new();
    }
    let [opacity, ..] = driven(&layer.ties.tracks, Setting::Opacity, [layer.opacity; 3], pose);
    let percent = libm::roundf(opacity * 1000.0) / 10.0;
    format!("{} {}%", layer.blend, decimal(percent))
}

fn bar(layer: &Layer) -> Vec<Colour> {
    let stops = match &layer.source {
        &Source::Pattern { value: [red, green, blue], .. } => {
            vec![[red, green, blue, 0.0], [red, green, blue, 1.0]]
        }
        Source::Gradient(gradient) => gradient_stops(gradient),
        Source::Image(_) | Source::PlugIn => Vec::new(),
    };
    stops.into_iter().map(|stop| stop_colour(layer, stop)).collect()
}

fn gradient_stops(gradient: &Gradient) -> Vec<[f32; 4]> {
    let [from, to] = gradient.shown_range;
    let input = |step: u8| from + (to - from) * f32::from(step) / f32::from(BAR_STEPS);
    (0..=BAR_STEPS).map(|step| colour_at(gradient, input(step))).collect()
}

/// A single number is shown as a grey.
fn stop_colour(layer: &Layer, [red, green, blue, coverage]: [f32; 4]) -> Colour {
    let colour = if layer.channel == Some(Channel::Colour) { [red, green, blue] } else { [red; 3] };
    let [red, green, blue, _] = from_unit(colour);
    let [alpha, ..] = from_unit([coverage; 3]);
    Colour([red, green, blue, alpha])
}
