//! A block's settings, for people.

use crate::{
    base::words::{decimal, decimals, hex},
    formats::lightwave::{
        block::{Block, Function, Gradient, ImageMap, Procedural, Projection, Source},
        clip::Clip,
        primitives::names_something,
    },
    model::{Channel, LayerText, Placement, Property},
    prelude::*,
};

pub fn of_block(block: &Block, clip: Option<&Clip>) -> LayerText {
    let placement = &block.mapping.placement;
    let mut list = Properties::default();
    match &block.source {
        Source::Image(image) => list.image(block, image, clip),
        Source::Procedural(procedural) => list.procedural(block, procedural),
        Source::Gradient(gradient) => list.gradient(block, gradient),
        Source::Shader(function) => list.data(function),
    }
    if placement.falloff_rates != [0.0; 3] {
        list.add("Falloff", decimals(&placement.falloff_rates));
    }
    if block.mapping.in_world {
        list.add("Coordinates", "world");
    }
    if let Some(name) = &block.mapping.reference_object {
        list.add("Reference", name);
    }
    if block.negative {
        list.add("Inverted", "yes");
    }
    if !block.ordinal.value.is_empty() {
        list.add("Ordinal", hex(&block.ordinal.value));
    }
    LayerText { kind: block.type_id(), title: block.title(), properties: list.0 }
}

/// As many of a value's numbers as the block's channel uses.
fn value_text(block: &Block, value: &[f32]) -> String {
    let width = block.channel.map_or(3, Channel::width);
    decimals(&value[..width])
}

#[derive(Default)]
struct Properties(Vec<Property>);

impl Properties {
    fn add(&mut self, label: &str, value: impl Into<String>) {
        self.0.push(Property { label: label.to_owned(), value: value.into() });
    }

    fn image(&mut self, block: &Block, image: &ImageMap, clip: Option<&Clip>) {
        if let Some(Clip { path: Some(path), .. }) = clip {
            self.add("Image", &path.value);
        }
        if image.projection == Projection::Uv {
            self.add("UV map", &image.uv_map);
            if image.uv_tiles != [1.0; 2] {
                self.add("Tiles", decimals(&image.uv_tiles));
            }
        }
        if let (Projection::Front, Some(seconds)) = (image.projection, image.fixed_at) {
            self.add("Fixed at", format!("{} s", decimal(seconds)));
        }
        let [across, down] = image.sampler.wrap;
        self.add("Wrap", format!("{across}, {down}"));
        if image.is_wrapped() {
            self.add("Repeats", decimals(&image.repeats));
        }
        self.add("Pixel blending", if image.sampler.blends_pixels { "on" } else { "off" });
        self.add("Antialiasing", decimal(image.sampler.antialiasing));
        if block.channel == Some(Channel::Bump) {
            self.add("Amplitude", decimal(image.amplitude));
        }
        if image.is_placed() {
            self.placement(&block.mapping.placement);
        }
    }

    fn procedural(&mut self, block: &Block, procedural: &Procedural) {
        self.add("Value", value_text(block, &procedural.value));
        self.add("Axis", block.axis.to_string());
        match &procedural.settings {
            Some(settings) => {
                for (label, number) in settings.labelled() {
                    self.add(label, decimal(number));
                }
            }
            None => self.data(&procedural.function),
        }
        self.placement(&block.mapping.placement);
    }

    fn gradient(&mut self, block: &Block, gradient: &Gradient) {
        if names_something(&gradient.item) {
            self.add("Measures", &gradient.item);
        }
        let [from, to] = gradient.shown_range().map(decimal);
        self.add("Range", format!("{from} to {to}"));
        for key in &gradient.keys {
            let label = format!("Key at {}", decimal(key.input));
            self.add(&label, format!("{}; alpha {}", value_text(block, &key.output), decimal(key.output[3])));
        }
    }

    fn data(&mut self, function: &Function) {
        if !function.data.is_empty() {
            self.add("Data", hex(&function.data));
        }
    }

    fn placement(&mut self, placement: &Placement) {
        self.add("Centre", decimals(&placement.centre));
        self.add("Size", decimals(&placement.size));
        if placement.rotation != [0.0; 3] {
            self.add("Rotation", decimals(&placement.rotation));
        }
    }
}
