//! Where a picture is less than what LightWave would render.

use crate::{
    base::limits,
    formats::lightwave::{
        block::{self, Block, Function, Gradient, ImageMap, Projection},
        clip::Clip,
        primitives::names_something,
        surface::Surface,
    },
    model::{
        AlphaMode, Blend, Caveat, Caveats, Channel, GradientInput, Interpolation, Material, Pattern, Source,
    },
    prelude::*,
};

const ENVELOPES: &str = "Envelopes are held at their static values.";

/// How it stands with the vertex map that a block reads.
#[derive(Clone, Copy)]
pub struct MapState<'a> {
    pub name: &'a str,
    pub exists: bool,
    /// Whether it is among the maps that the limit lets the surface read.
    pub has_room: bool,
}

pub fn of_surface(surface: &Surface, material: &Material) -> Vec<Caveat> {
    let is_set = |channel: Channel| {
        surface.value(channel)[0] != channel.usual_value()
            || material.layers_on(Some(channel)).next().is_some()
    };
    let mut all = Vec::new();
    if !surface.is_defined {
        all.not_evaluated("No SURF chunk defines this surface, so it is plain grey.");
    }
    if let AlphaMode::Fixed(_) = material.alpha_mode {
        all.approximate("It is wholly transparent, and is drawn partly opaque so that it can be seen.");
    }
    if surface.has_nodes {
        all.not_evaluated("Its node graph is not evaluated.");
    }
    if surface.animated {
        all.needs_scene(ENVELOPES);
    }
    if surface.vertex_colours.is_some() {
        all.approximate("Vertex colours are mixed into the colour before its layers.");
    }
    if is_set(Channel::Reflection) {
        if surface.reflection_map().is_some_and(|clip| clip.value != 0) {
            all.approximate("The reflection image is drawn as a sphere map about Y.");
        } else {
            all.needs_scene("There is nothing to reflect; view the channel alone.");
        }
    }
    if is_set(Channel::Refraction) || is_set(Channel::Translucency) {
        all.needs_scene("Refraction and translucency are not in the lit view; view the channels alone.");
    }
    all
}

/// `source` is what the block's own has become.
pub fn of_block(block: &Block, source: &Source, clip: Option<&Clip>, map: Option<MapState>) -> Vec<Caveat> {
    let mut all = Vec::new();
    if let Some(reason) = &block.remarks.unsupported {
        all.not_evaluated(reason);
    }
    match &block.source {
        block::Source::Shader(_) => {
            all.not_evaluated("Shaders are plug-ins, and are not evaluated.");
            return all;
        }
        block::Source::Procedural(procedural) => add_procedural(&mut all, &procedural.function, source),
        block::Source::Image(image) => {
            add_clip(&mut all, clip);
            add_projection(&mut all, image);
            add_map(&mut all, map);
            if block.channel != Some(Channel::Colour) {
                all.approximate("Brightness uses Rec. 601 weights; LightWave's are unpublished.");
            }
        }
        block::Source::Gradient(gradient) => add_gradient(&mut all, gradient, map),
    }
    add_mapping(&mut all, block);
    add_blend(&mut all, block);
    all
}

fn add_procedural(all: &mut Vec<Caveat>, function: &Function, source: &Source) {
    match source {
        Source::Pattern { pattern: Some(Pattern::Constant), .. } => {}
        Source::Pattern { pattern: Some(Pattern::Noise(noise)), .. } => {
            all.approximate("LightWave's noise is unpublished; this is our own.");
            let asked = function.octaves();
            let drawn = noise.octaves;
            if asked > drawn {
                all.approximate(&format!(
                    "Of its {asked} octaves, the first {drawn} are drawn, which is the limit."
                ));
            }
        }
        _ => all.not_evaluated("This procedural is not known, and is left out."),
    }
}

fn add_clip(all: &mut Vec<Caveat>, clip: Option<&Clip>) {
    let Some(clip) = clip else { return all.not_evaluated("It has no image, so it is left out.") };
    if clip.moves {
        all.needs_scene("The first frame stands for the sequence.");
    }
    if !clip.unapplied.is_empty() {
        all.approximate(&format!("The clip's {} is not applied.", clip.unapplied.join(" and ")));
    }
}

fn add_projection(all: &mut Vec<Caveat>, image: &ImageMap) {
    match image.projection {
        Projection::Front if image.sticky => {
            all.needs_scene("A sticky projection stays with a camera in front of the object.");
        }
        Projection::Front => all.needs_scene("It is projected from the viewer's camera."),
        _ => {}
    }
}

fn add_map(all: &mut Vec<Caveat>, map: Option<MapState>) {
    let Some(MapState { name, exists, has_room }) = map else { return };
    if !exists {
        all.approximate(&format!("The object has no vertex map \"{name}\", so it reads 0 everywhere."));
    }
    if !has_room {
        let limit = limits::SURFACE_MAPS;
        all.not_evaluated(&format!("The surface uses more than {limit} vertex maps, which is the limit."));
    }
}

fn add_gradient(all: &mut Vec<Caveat>, gradient: &Gradient, map: Option<MapState>) {
    if gradient.keys.is_empty() {
        all.not_evaluated("It has no keys, so it is left out.");
    }
    match gradient.input() {
        Some(input) => add_input(all, input, &gradient.item),
        None => all.not_evaluated("This input is not known, so the layer is left out."),
    }
    add_map(all, map);
    // The first key has no span before it.
    let mut spans = gradient.spans.iter().take(gradient.keys.len()).skip(1);
    if spans.any(|span| *span == Interpolation::Spline) {
        all.approximate("LightWave's spline is unpublished; spans are eased in and out.");
    }
}

fn add_input(all: &mut Vec<Caveat>, input: GradientInput, item: &str) {
    match input {
        GradientInput::PreviousLayer => {
            all.approximate("The input is taken as the brightness of all that is beneath.");
        }
        GradientInput::Bump => all.approximate("The input is taken as the bump channel's height."),
        GradientInput::Slope => all.approximate("Slope is taken as 0 on the level and 1 on a wall."),
        GradientInput::IncidenceAngle => {
            all.needs_scene("It is measured from the viewer's camera, taking 0° as grazing.");
        }
        GradientInput::LightIncidence => {
            all.needs_scene("It is measured from the viewer's light, taking 0° as grazing.");
        }
        GradientInput::DistanceToCamera => all.needs_scene("It is measured from the viewer's camera."),
        GradientInput::DistanceToOrigin | GradientInput::AxisDistanceToOrigin(_) => {
            let item = if names_something(item) { item } else { "the item" };
            all.needs_scene(&format!("The origin stands in for {item}."));
        }
        GradientInput::Weight(_) => {}
    }
}

fn add_mapping(all: &mut Vec<Caveat>, block: &Block) {
    let mapping = &block.mapping;
    if let Some(name) = &mapping.reference_object {
        all.needs_scene(&format!("The origin stands in for the reference object \"{name}\"."));
    }
    if mapping.in_world {
        all.needs_scene("World coordinates are taken to be the object's.");
    }
    if block.remarks.animated {
        all.needs_scene(ENVELOPES);
    }
    if mapping.placement.falloff_rates != [0.0; 3] {
        all.approximate("The falloff formula is inferred.");
    }
}

fn add_blend(all: &mut Vec<Caveat>, block: &Block) {
    match block.blend {
        Blend::Normal => {}
        Blend::Displacement => all.approximate(
            "The amount of displacement is unpublished; white moves the layers beneath by a tenth of their size.",
        ),
        _ => all.approximate("The arithmetic of this blend mode is inferred from its name."),
    }
    if block.channel == Some(Channel::Bump) {
        all.approximate("The height of bumps in the lit view is our own.");
    }
}
