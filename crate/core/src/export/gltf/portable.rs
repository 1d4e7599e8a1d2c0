//! A material as it is from every side, which is all that glTF can hold, with a note on each thing that is lost.

use crate::{
    model::{
        AlphaMode, Bounds, Caveat, Channel, Fidelity, Gradient, GradientInput, ImageSource, Key, Layer,
        Material, Projection, Source,
    },
    prelude::*,
    shade::colour_at,
};

/// The angle at which a surface that faces the camera or the light is met, in degrees.
const FACING: f32 = 90.0;
/// A filter as wide as a texel, less a hair so that a texel for each pixel reads the very pixels.
const FILTER_WIDTH: f32 = 0.98;

/// Changes a material so that nothing in it depends on a camera, and returns all that should be said of it.
pub fn make_portable(material: &mut Material, bounds: Bounds) -> Vec<String> {
    let mut notes: Vec<_> = said(&material.caveats).map(str::to_owned).collect();
    notes.extend(lost_from(material).map(str::to_owned));
    for layer in material.layers.iter_mut().filter(|layer| layer.enabled) {
        let lost = if layer.is_left_out() { None } else { freeze(layer, bounds) };
        for text in said(&layer.caveats).chain(lost) {
            let note = format!("{}: {text}", title(layer));
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

/// What the viewer stands in for is another matter here, and has notes of its own.
fn said(caveats: &[Caveat]) -> impl Iterator<Item = &str> {
    let matters =
        |caveat: &&Caveat| matches!(caveat.fidelity, Fidelity::NotEvaluated | Fidelity::Approximate);
    caveats.iter().filter(matters).map(|caveat| &*caveat.text)
}

fn title(layer: &Layer) -> String {
    match layer.channel {
        Some(channel) => format!("{channel} layer \"{}\"", layer.text.title),
        None => format!("Shader \"{}\"", layer.text.title),
    }
}

fn lost_from(material: &Material) -> impl Iterator<Item = &'static str> {
    let lighting = material.lighting;
    let is_cut_and_blended = material.alpha_mode == AlphaMode::MaskedBlend
        || (material.alpha_mode == AlphaMode::Mask && material.uses(Channel::Transparency));
    let losses = [
        (
            lighting.additive > 0.0,
            "glTF cannot add light, so it is emission that is blended by its brightness.",
        ),
        (lighting.edges.is_some(), "glTF has no edge transparency."),
        (lighting.sharpness != 0.0, "glTF has no sharp terminator."),
        (lighting.colour_filter != 0.0, "What is seen through it is not tinted."),
        (material.uses(Channel::Translucency), "Its translucency is left out."),
        (
            material.reflection_image.is_some(),
            "It mirrors the viewer's surroundings, as glTF has no reflection image.",
        ),
        (is_cut_and_blended, "glTF cannot both cut and blend, so it is blended."),
    ];
    losses.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note)
}

/// Takes the camera out of a layer, and says what that loses.
fn freeze(layer: &mut Layer, bounds: Bounds) -> Option<&'static str> {
    match &mut layer.source {
        Source::Image(image) => freeze_image(image),
        Source::Gradient(gradient) => freeze_gradient(gradient, bounds),
        _ => None,
    }
}

fn freeze_image(image: &mut ImageSource) -> Option<&'static str> {
    image.sampler.antialiasing = FILTER_WIDTH;
    let Projection::Front { sticky } = &mut image.projection else { return None };
    *sticky = true;
    Some("It is projected from the camera, and is baked as if that stood in front of the model.")
}

fn freeze_gradient(gradient: &mut Gradient, bounds: Bounds) -> Option<&'static str> {
    let (input, note) = match gradient.input? {
        GradientInput::IncidenceAngle => (FACING, "It depends on the view, and is baked as seen head on."),
        GradientInput::LightIncidence => (FACING, "It depends on the light, and is baked as lit head on."),
        GradientInput::DistanceToCamera => {
            (bounds.distance, "It depends on the view, and is baked as seen from where the model fills it.")
        }
        _ => return None,
    };
    let output = colour_at(gradient, input);
    gradient.keys = vec![Key { output, ..*gradient.keys.first()? }];
    Some(note)
}
