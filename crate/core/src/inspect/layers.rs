//! A LightWave surface's stack of layers, for people to read.

use super::{Body, Inspector};
use crate::{
    asset::{Fact, Kind},
    base::{
        Span, limits,
        words::{decimal, decimals, hex},
    },
    catalog::{Address, Row, Target},
    formats::lightwave::{
        Object,
        block::{AXES, BLENDS, Block, Gradient, Projection, Source, WRAPS},
        geometry::PolygonKind,
        links::part_of_clip,
        surface::Channel,
    },
    image::{css, from_unit},
    prelude::*,
    shade::{caveats::Caveat, num::Num},
};

/// One of an object's layers of geometry.
#[apply(plain_data)]
pub struct ObjectLayerView {
    /// Its number and name.
    pub name: String,
    /// Whether the file marks it as hidden.
    pub marked_hidden: bool,
}

/// A surface's channels and their layers.
#[apply(plain_data)]
pub struct SurfaceView {
    /// Where it is.
    pub address: Address,
    /// All ten channels, then the shaders if there are any.
    pub channels: Vec<ChannelView>,
    /// How its picture may differ from LightWave's.
    pub caveats: Vec<Caveat>,
}

/// A channel's own value and its layers.
#[apply(plain_data)]
pub struct ChannelView {
    /// `COLR`, `DIFF` and so on; empty for the shaders.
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
    pub id: usize,
    /// What it is.
    pub title: String,
    /// How it combines with what is beneath.
    pub blend: String,
    /// Whether the file has it switched on.
    pub enabled: bool,
    /// Its bytes.
    pub span: Span,
    /// Its clip, whose picture is the image.
    pub clip: Option<Address>,
    /// CSS colours from left to right: a gradient's range, or a procedural's value.
    pub bar: Vec<String>,
    /// Its settings.
    pub facts: Vec<Fact>,
    /// How its picture may differ from LightWave's.
    pub caveats: Vec<Caveat>,
}

pub(super) fn layer_id(surface: usize, position: usize) -> usize {
    surface * limits::LAYERS + position
}

impl Inspector<'_> {
    pub(super) fn object_body(self, target: Target) -> Result<Body, String> {
        let (catalog, stage) = (self.catalog, self.stage(target.file)?);
        let object = stage.object();
        let surfaces: Vec<_> = catalog.parts_of(target.file, Kind::Surface).collect();
        let first_textured =
            || object.surfaces.iter().position(|surface| !surface.stack.is_empty()).unwrap_or(0);
        let selected = if target.is_whole_file() { first_textured() } else { catalog.part(target).index };
        let layers = object.geometry.layers.iter().map(|layer| ObjectLayerView {
            name: format!("{} {}", u32::from(layer.number) + 1, layer.name).trim().to_owned(),
            marked_hidden: layer.hidden,
        });
        let has_cage = object.geometry.polygons.iter().any(|polygon| polygon.kind == PolygonKind::Cage);
        let sampled = format!(
            "Where more than {} faces meet, which is the limit, an even sample of them is smoothed.",
            limits::SMOOTHED_FACES
        );
        let notes = [
            (stage.mesh.indices.is_empty(), "It has no polygons to draw."),
            (has_cage, "Subpatches are drawn as their cage."),
            (object.form.has_node_materials(), "Node materials are not evaluated."),
            (crate::mesh::normals::is_sampled(object), &sampled),
        ];
        Ok(Body::Object {
            layers: layers.collect(),
            surface: surfaces.get(selected).map(|&part| self.surface_view(&stage, part)),
            surfaces: surfaces.into_iter().map(|part| Row::of(catalog, part)).collect(),
            note: notes
                .iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, note)| *note)
                .collect::<Vec<_>>()
                .join(" "),
        })
    }

    pub(super) fn surface_colour(self, target: Target) -> Result<[f32; 3], String> {
        let opened = self.open(target.file)?;
        Ok(opened.document.object().map_or([0.0; 3], |object| {
            object.surfaces[self.catalog.part(target).index].value(Channel::Colour)
        }))
    }

    fn surface_view(self, stage: &super::scene::Stage, part: Target) -> SurfaceView {
        let (object, index) = (stage.object(), self.catalog.part(part).index);
        let surface = &object.surfaces[index];
        let super::scene::Dressed { mut caveats, own_caveats, .. } = self.dress(stage, index);
        let mut layer = |position: usize| {
            let block = &surface.stack[position];
            let clip = block.clip().and_then(|clip| object.clip(clip.value));
            LayerView {
                id: layer_id(index, position),
                title: block.title(),
                blend: block.channel.map_or(String::new(), |_| {
                    format!(
                        "{} {}%",
                        BLENDS[block.blend as usize],
                        decimal(libm::roundf(block.opacity * 1000.0) / 10.0)
                    )
                }),
                enabled: block.enabled,
                span: block.span,
                clip: clip
                    .map(|clip| self.catalog.address(Target { file: part.file, part: part_of_clip(clip) })),
                bar: bar(block),
                facts: facts(object, block),
                caveats: core::mem::take(&mut caveats[position]).0,
            }
        };
        let mut channels = Vec::from(Channel::ALL.map(|channel| {
            let value = surface.value(channel);
            let base = Fact {
                span: surface.values[channel as usize].map(|given| given.span),
                ..Fact::new(channel.label(), decimals(&value[..channel.width()]))
            };
            let base = if channel == Channel::Colour { base.coloured(from_unit(value)) } else { base };
            ChannelView {
                id: channel.id().to_owned(),
                base,
                layers: surface.layers(channel).map(&mut layer).collect(),
            }
        }));
        let shaders: Vec<_> = (0..surface.stack.len())
            .filter(|&position| surface.stack[position].channel.is_none())
            .map(layer)
            .collect();
        if !shaders.is_empty() {
            channels.push(ChannelView { id: String::new(), base: Fact::new("Shaders", ""), layers: shaders });
        }
        SurfaceView { address: self.catalog.address(part), channels, caveats: own_caveats.0 }
    }
}

fn bar(block: &Block) -> Vec<String> {
    const STOPS: u8 = 48;
    let shown = |[r, g, b]: [f32; 3], alpha: f32| {
        let [r, g, b, _] = from_unit(if block.channel == Some(Channel::Colour) { [r, g, b] } else { [r; 3] });
        css([r, g, b, from_unit([alpha; 3])[0]])
    };
    match &block.source {
        Source::Procedural(procedural) => vec![shown(procedural.value, 0.0), shown(procedural.value, 1.0)],
        Source::Gradient(gradient) => {
            let [from, to] = shown_range(gradient);
            let stop =
                |nth: u8| gradient.at(Num::Known(from + (to - from) * f32::from(nth) / f32::from(STOPS)));
            (0..=STOPS).map(stop).map(|(colour, alpha)| shown(colour.value(), alpha.value())).collect()
        }
        _ => Vec::new(),
    }
}

/// GRST to GREN, or from the first key to the last where those are not given.
fn shown_range(gradient: &Gradient) -> [f32; 2] {
    let inputs = || gradient.keys.iter().map(|key| key.input);
    if gradient.range[0] < gradient.range[1] {
        gradient.range
    } else {
        [inputs().reduce(f32::min), inputs().reduce(f32::max)].map(Option::unwrap_or_default)
    }
}

fn facts(object: &Object, block: &Block) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add =
        |applies: bool, label: &str, value: String| facts.extend(applies.then(|| Fact::new(label, value)));
    let mapping = &block.mapping;
    let is_placed = match &block.source {
        Source::Image(image) => {
            let path = image.clip.and_then(|clip| object.clips[object.clip(clip.value)?].path.as_ref());
            add(path.is_some(), "Image", path.map(|path| path.value.clone()).unwrap_or_default());
            add(image.projection == Projection::Uv, "UV map", image.uv_map.clone());
            add(true, "Wrap", image.wrap.map(|wrap| WRAPS[wrap as usize]).join(", "));
            add(
                matches!(image.projection, Projection::Cylindrical | Projection::Spherical),
                "Repeats",
                decimals(&image.repeats),
            );
            add(true, "Pixel blending", if image.blends_pixels { "on" } else { "off" }.to_owned());
            add(true, "Antialiasing", decimal(image.antialiasing));
            add(block.channel == Some(Channel::Bump), "Amplitude", decimal(image.amplitude));
            !matches!(image.projection, Projection::Uv | Projection::Front)
        }
        Source::Procedural(procedural) => {
            add(true, "Value", decimals(&procedural.value[..block.channel.map_or(3, Channel::width)]));
            add(true, "Axis", AXES[block.axis].to_owned());
            add(!procedural.function.data.value.is_empty(), "Data", hex(&procedural.function.data.value));
            true
        }
        Source::Gradient(gradient) => {
            add(true, "Range", decimals(&shown_range(gradient)).replace(", ", " to "));
            for key in &gradient.keys {
                let value = decimals(&key.output[..block.channel.map_or(3, Channel::width)]);
                add(
                    true,
                    &format!("Key at {}", decimal(key.input)),
                    format!("{value}; alpha {}", decimal(key.output[3])),
                );
            }
            false
        }
        Source::Shader(function) => {
            add(!function.data.value.is_empty(), "Data", hex(&function.data.value));
            false
        }
    };
    add(is_placed, "Centre", decimals(&mapping.centre));
    add(is_placed, "Size", decimals(&mapping.size));
    add(is_placed && mapping.rotation != [0.0; 3], "Rotation", decimals(&mapping.rotation));
    add(mapping.falloff_rates != [0.0; 3], "Falloff", decimals(&mapping.falloff_rates));
    add(block.negative, "Inverted", "yes".to_owned());
    add(!block.ordinal.value.is_empty(), "Ordinal", hex(&block.ordinal.value));
    facts
}
