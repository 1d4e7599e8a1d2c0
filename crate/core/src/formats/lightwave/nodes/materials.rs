//! From the material that feeds a graph's Surface node to the surface's channels.

use super::{
    graph::Graph,
    inputs::{Inputs, Line},
    remainder::Remainder,
};
use crate::{
    formats::lightwave::{
        own_clips::OwnClips,
        surface::{SPHERE_MAP, Surface, sort_by_ordinal},
    },
    model::Channel,
    prelude::*,
    read::Log,
};

/// The share of the light that a Principled specular of 1 reflects head on.
const FULL_SPECULAR: f32 = 0.08;
/// A straight line through the glossiness of each roughness, for images, which layers cannot put through a curve.
const ROUGHNESS_AS_GLOSSINESS: Line = Line::one_minus(1.2);

impl Graph {
    /// Gives a surface its values and blocks. One whose material is of another sort stays plain.
    pub fn evaluate(mut self, surface: &mut Surface, clips: &mut OwnClips, log: &Log) {
        let mut remainder = Remainder::default();
        let root = self.nodes.iter().position(|node| node.server == "Surface");
        if let Some((connection, node)) = root.and_then(|root| self.source_of(root, "Material"))
            && let Some(convert) = conversion(&self.nodes[node].server)
        {
            self.connections[connection].is_evaluated = true;
            let mut inputs = Inputs { graph: self, node, surface, remainder: &mut remainder, clips, log };
            convert(&mut inputs);
            self = inputs.graph;
        }
        sort_by_ordinal(&mut surface.blocks);
        self.apply_shader(surface, clips, &mut remainder);
        for connection in self.connections.iter().filter(|connection| !connection.is_evaluated) {
            remainder.leave_out(&format!("{} into {}", connection.from, connection.input), connection.span);
        }
        surface.remainder = Some(remainder);
    }

    fn apply_shader(&self, surface: &mut Surface, clips: &mut OwnClips, remainder: &mut Remainder) {
        let setting = |name: &str| self.shader.iter().find(|attribute| attribute.name == name);
        let number = |name: &str| setting(name).and_then(|attribute| attribute.number());
        let map = |options: &str, image: &str| {
            let uses_image = number(options).is_some_and(|choice| choice != 0.0);
            setting(image)?.clip.as_ref().filter(|_| uses_image)
        };
        if has(surface, Channel::Reflection)
            && let Some(clip) = map("Reflection Options", "Reflection Map Image")
        {
            surface.reflection_mode = Some(SPHERE_MAP);
            surface.reflection_image = clips.add(clip);
            surface.finish.reflection_seam = number("Reflection Map Seam Angle");
        }
        if has(surface, Channel::Transparency)
            && let Some(clip) = map("Refraction Options", "Refraction Map Image")
        {
            remainder.leave_out("Refraction Map Image", clip.span);
        }
    }
}

/// Whether a channel may be other than 0, before the surface has its stack.
fn has(surface: &Surface, channel: Channel) -> bool {
    surface.value(channel)[0] != 0.0 || surface.blocks.iter().any(|block| block.channel == Some(channel))
}

fn conversion(server: &str) -> Option<fn(&mut Inputs)> {
    match server {
        "Standard" => Some(standard),
        "Principled BSDF" => Some(principled),
        _ => None,
    }
}

/// The surface of LWO2, under other names.
fn standard(inputs: &mut Inputs) {
    shared(inputs);
    inputs.copy("Diffuse", Channel::Diffuse);
    inputs.copy("Luminosity", Channel::Luminosity);
    inputs.copy("Specular", Channel::Specular);
    inputs.copy("Glossiness", Channel::Glossiness);
    inputs.copy("Reflection", Channel::Reflection);
    inputs.surface.finish.colour_highlights = inputs.number("Color Highlight");
    inputs.surface.finish.colour_filter = inputs.number("Color Filter");
    inputs.surface.finish.sharpness = inputs.number("Diffuse Sharpness");
    inputs.leave_out_unless_zero(&["Refraction Blur"]);
}

fn principled(inputs: &mut Inputs) {
    shared(inputs);
    principled_shine(inputs);
    principled_glow(inputs);
    inputs.leave_out_unless_zero(&["Sheen", "Subsurface", "Anisotropic", "Clearcoat"]);
    inputs.remainder.approximation = Some(
        "It is a Principled BSDF, whose roughness, specular and metallic are turned into these channels.",
    );
}

/// The inputs that both materials have.
fn shared(inputs: &mut Inputs) {
    inputs.copy("Color", Channel::Colour);
    inputs.copy("Transparency", Channel::Transparency);
    inputs.copy("Refraction Index", Channel::Refraction);
    inputs.copy("Translucency", Channel::Translucency);
    let height = inputs.take("Bump Height");
    let bump = inputs.take("Bump").with_value_of(&height);
    inputs.set(Channel::Bump, bump, Line::SAME);
    if !height.is_even() {
        let span = inputs.graph.nodes[inputs.node].span;
        inputs.remainder.leave_out("the texture of Bump Height", span);
    }
}

/// A metal mirrors in its own colour. A rough one scatters instead, since no reflection here is blurred.
fn principled_shine(inputs: &mut Inputs) {
    let roughness = inputs.take("Roughness");
    let metallic = inputs.take("Metallic");
    let specular = inputs.take("Specular");
    let usual_roughness = roughness.number().unwrap_or(0.5).clamp(0.0, 1.0);
    let usual_metallic = metallic.number().unwrap_or(0.0).clamp(0.0, 1.0);

    let tint = inputs.number("Specular Tint").unwrap_or(0.0);
    let metal_tint = if metallic.is_even() { usual_metallic } else { 1.0 };
    inputs.surface.finish.colour_highlights = Some(tint.max(metal_tint));
    let polish = 1.0 - usual_roughness;
    inputs.set(Channel::Diffuse, metallic.again(), Line::one_minus(polish));
    inputs.set(Channel::Reflection, metallic, Line::times(polish));

    let exponent = exponent_of(usual_roughness);
    if roughness.is_even() {
        inputs.set_number(Channel::Glossiness, &roughness, Channel::glossiness_of(exponent));
    } else {
        inputs.set(Channel::Glossiness, roughness, ROUGHNESS_AS_GLOSSINESS);
    }
    // A highlight holds the same light however tight it is, as far as a screen can show that.
    let peak = (FULL_SPECULAR * (exponent + 8.0) / 8.0).min(1.0);
    inputs.set(
        Channel::Specular,
        specular,
        Line { offset: usual_metallic, factor: peak * (1.0 - usual_metallic) },
    );
}

/// The exponent whose highlight is as wide, within what a glossiness from 0 to 1 gives.
fn exponent_of(roughness: f32) -> f32 {
    let slope = roughness * roughness;
    (2.0 / (slope * slope) - 2.0).clamp(4.0, 4096.0)
}

/// An even glow has a colour of its own. One from an image takes the surface's, as luminosity does.
fn principled_glow(inputs: &mut Inputs) {
    let luminous = inputs.take("Luminous");
    let colour = inputs.take("Luminous Color");
    let strength = luminous.number().unwrap_or(0.0);
    if luminous.is_even() && colour.is_even() {
        inputs.remainder.emission = colour.colour().unwrap_or([1.0; 3]).map(|component| component * strength);
    } else if luminous.is_even() && strength == 0.0 {
        // Nothing glows, whatever its colour.
    } else {
        inputs.set(Channel::Luminosity, luminous, Line::SAME);
        let span = inputs.graph.nodes[inputs.node].span;
        inputs.remainder.leave_out("Luminous Color", span);
    }
}
