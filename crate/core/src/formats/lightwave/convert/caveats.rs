//! Where a picture is less than what LightWave would render.

use crate::{
    base::{limits, words::decimal},
    formats::lightwave::{
        block::{Block, Gradient, ImageMap, Procedural, Projection, Source},
        clip::Clip,
        envelope::Drivers,
        primitives::names_something,
        procedural::{Kind, Settings},
        surface::Surface,
    },
    model::{
        AlphaMode, Blend, Caveat, Caveats, Channel, Fidelity, GradientInput,
        InScene::{self, Goes, Says, Stays},
        Interpolation, Material, Tracks,
    },
    prelude::*,
};

const STUDIO: &str = "A neutral studio stands in for what it reflects.";
const ENVELOPES: &str = "Envelopes are held at their static values.";
const GRAZING: InScene = Says("0° is taken as grazing.");

/// How it stands with the vertex map that a block reads.
#[derive(Clone, Copy)]
pub struct MapState<'a> {
    pub name: &'a str,
    pub exists: bool,
    /// Whether it is among the maps that the limit lets the surface read.
    pub has_room: bool,
}

pub fn of_surface(surface: &Surface, material: &Material) -> Vec<Caveat> {
    let mut all = Vec::new();
    if !surface.is_defined {
        all.not_evaluated("No SURF chunk defines this surface, so it is plain grey.");
    }
    if let AlphaMode::Fixed(_) = material.alpha_mode {
        let how = if material.lighting.additive > 0.0 { "added to what is behind" } else { "drawn faintly" };
        let text = format!("It is wholly transparent, and is {how} so that it can be seen.");
        all.add(Fidelity::Approximate, &text, if material.is_ghost() { Goes } else { Stays });
    }
    add_envelopes(&mut all, &material.tracks, &surface.drivers, surface.animated);
    if surface.vertex_colours.is_some() {
        all.approximate("Vertex colours are mixed into the colour before its layers.");
    }
    add_lighting(&mut all, material);
    all
}

fn add_envelopes(all: &mut Vec<Caveat>, tracks: &Tracks, drivers: &Drivers, of_nodes: bool) {
    if of_nodes {
        all.needs_scene(ENVELOPES, Says("The envelopes of nodes are held at their static values."));
    } else if tracks.0.len() < drivers.count() {
        all.needs_scene(ENVELOPES, Says("An envelope that it names is not used, so the static value is."));
    } else if !tracks.0.is_empty() {
        all.needs_scene(ENVELOPES, Goes);
    }
}

fn add_lighting(all: &mut Vec<Caveat>, material: &Material) {
    let lighting = material.lighting;
    let is_clear = material.uses(Channel::Transparency) || lighting.additive > 0.0;
    if material.uses(Channel::Reflection) {
        match material.reflection_image {
            Some(_) => all.approximate("Which way the reflection image runs from its seam is inferred."),
            None if lighting.mirrors_neighbours => {
                all.needs_scene(
                    STUDIO,
                    Says("What it would mirror is left out, since nothing is ray traced."),
                );
            }
            None => all.needs_scene(STUDIO, Goes),
        }
    }
    if is_clear && material.uses(Channel::Refraction) {
        all.needs_scene("Refraction is not in the lit view; view the channel alone.", Stays);
    }
    if material.uses(Channel::Translucency) {
        all.needs_scene("Translucency is not in the lit view; view the channel alone.", Stays);
    }
    if is_clear && lighting.colour_filter != 0.0 {
        all.approximate("The arithmetic of the colour filter is inferred.");
    }
    if lighting.sharpness != 0.0 {
        all.approximate("The curve of diffuse sharpness is our own.");
    }
    if lighting.edges.is_some() {
        all.approximate("The curve of edge transparency is our own.");
    }
}

pub fn of_block(block: &Block, tracks: &Tracks, clip: Option<&Clip>, map: Option<MapState>) -> Vec<Caveat> {
    let mut all = Vec::new();
    if let Some(obstacle) = block.obstacle(clip.is_some()) {
        all.not_evaluated(obstacle);
        return all;
    }
    match &block.source {
        Source::Procedural(Procedural { settings: Some(settings), .. }) => add_procedural(&mut all, settings),
        Source::Image(image) => {
            all.extend(clip.map(Clip::caveats).unwrap_or_default());
            add_projection(&mut all, image);
            if block.channel != Some(Channel::Colour) {
                all.approximate("Brightness uses Rec. 601 weights; LightWave's are unpublished.");
            }
        }
        Source::Gradient(gradient) => add_gradient(&mut all, gradient),
        Source::Procedural(_) | Source::Shader(_) => {}
    }
    add_map(&mut all, map);
    add_mapping(&mut all, block, tracks);
    add_blend(&mut all, block);
    all
}

fn add_procedural(all: &mut Vec<Caveat>, settings: &Settings) {
    if settings.kind.is_published() {
        all.approximate("The formula is the SDK's, but the layout of its parameters is inferred.");
    } else if settings.kind != Kind::Value {
        all.approximate("LightWave's formula is unpublished; this is a likeness of our own.");
    }
    if settings.is_animated {
        all.approximate("The envelopes of its own parameters are held at their static values.");
    }
    if settings.basis != 0 {
        all.approximate(&format!("Perlin's noise stands in for noise type {}.", settings.basis));
    }
    if settings.octaves() > settings.drawn_octaves() {
        let asked = decimal(settings.octaves());
        let drawn = limits::OCTAVES;
        all.approximate(&format!("Of its {asked} octaves, the first {drawn} are drawn, which is the limit."));
    }
}

fn add_projection(all: &mut Vec<Caveat>, image: &ImageMap) {
    match image.projection {
        Projection::Front if image.fixed_at.is_some() => {
            all.needs_scene(
                "A sticky projection stays with a camera in front of the object.",
                Says("That a sticky projection moves with its object is inferred."),
            );
        }
        Projection::Cylindrical if image.repeats[1] != 1.0 => {
            all.approximate("That a cylinder repeats up its height is inferred.");
        }
        Projection::Front => all.needs_scene("It is projected from the viewer's camera.", Goes),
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

fn add_gradient(all: &mut Vec<Caveat>, gradient: &Gradient) {
    if let Some(input) = gradient.input() {
        add_input(all, input, &gradient.item);
    }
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
            all.needs_scene("It is measured from the viewer's camera, taking 0° as grazing.", GRAZING);
        }
        GradientInput::LightIncidence => {
            all.needs_scene("It is measured from the viewer's light, taking 0° as grazing.", GRAZING);
        }
        GradientInput::DistanceToCamera => all.needs_scene("It is measured from the viewer's camera.", Goes),
        GradientInput::DistanceToItem | GradientInput::AxisDistanceToItem(_) => {
            let item = if names_something(item) { item } else { "the item" };
            all.needs_scene(&format!("The origin stands in for {item}."), Goes);
        }
        GradientInput::Weight(_) => {}
    }
}

fn add_mapping(all: &mut Vec<Caveat>, block: &Block, tracks: &Tracks) {
    let mapping = &block.mapping;
    if let Some(name) = &mapping.reference_object {
        all.needs_scene(
            &format!("The origin stands in for the reference object \"{name}\"."),
            Says("How its reference object applies is inferred."),
        );
    }
    if mapping.in_world {
        all.needs_scene("World coordinates are taken to be the object's.", Goes);
    }
    add_envelopes(all, tracks, &block.remarks.drivers, block.remarks.animated);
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
        all.approximate("Bump layers start from 0, and BUMP scales them. Their height in metres is our own.");
    }
}
