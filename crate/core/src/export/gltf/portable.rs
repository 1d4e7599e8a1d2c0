//! A material as it is from every side, which is all that glTF can hold, with a note on each thing that is lost.

use glam::Vec4;

use crate::{
    model::{
        AlphaMode, Bounds, Caveat, Channel, Fidelity, Gradient, GradientInput, ImageSource, Key, Layer,
        Material, Pose, Projection, Source, Tracks,
    },
    prelude::*,
    shade::colour_at,
};

/// The angle at which a surface that faces the camera or the light is met, in degrees.
const FACING: f32 = 90.0;
/// How many angles a mean over a ball is taken at.
const ANGLES: usize = 16;
/// A filter as wide as a texel, less a hair so that a texel for each pixel reads the very pixels.
const FILTER_WIDTH: f32 = 0.98;

/// Changes a material so that nothing in it depends on a viewer, and returns all that should be said of it. What it
/// takes from a scene stays, to be baked as `pose` has it.
pub fn make_portable(material: &mut Material, bounds: Bounds, pose: &Pose) -> Vec<String> {
    let mut notes: Vec<_> = said(&material.caveats).map(str::to_owned).collect();
    notes.extend(lost_from(material).map(str::to_owned));
    if follows_time(material) {
        notes.push(format!("It may change with time, and is baked as at frame {}.", pose.frame));
    }
    for layer in material.layers.iter_mut().filter(|layer| layer.enabled) {
        let lost = if layer.is_left_out() { None } else { freeze(layer, bounds, pose) };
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

/// Whether a scene drives it by an envelope, or moves it with a reference object.
fn follows_time(material: &Material) -> bool {
    let is_driven = |tracks: &Tracks| tracks.0.iter().any(|track| track.slot.is_some());
    let follows = |layer: &Layer| is_driven(&layer.ties.tracks) || layer.ties.reference.slot.is_some();
    is_driven(&material.tracks) || material.layers.iter().filter(|layer| layer.enabled).any(follows)
}

fn title(layer: &Layer) -> String {
    match layer.channel {
        Some(channel) => format!("{channel} layer \"{}\"", layer.text.title),
        None => format!("Shader \"{}\"", layer.text.title),
    }
}

fn lost_from(material: &Material) -> impl Iterator<Item = &'static str> {
    let lighting = material.lighting;
    let is_clear = material.uses(Channel::Transparency);
    let shines = material.uses(Channel::Specular) || material.uses(Channel::Reflection);
    let is_cut_and_blended =
        material.alpha_mode == AlphaMode::MaskedBlend || (material.alpha_mode == AlphaMode::Mask && is_clear);
    let losses = [
        (
            lighting.additive > 0.0,
            "glTF cannot add light, so it is emission that is blended by its brightness.",
        ),
        (lighting.edges.is_some(), "glTF has no edge transparency."),
        (lighting.sharpness != 0.0, "glTF has no sharp terminator."),
        (lighting.colour_filter != 0.0, "What is seen through it is not tinted."),
        (lighting.is_glassy && is_clear && shines, "Its shine fades with its alpha, which glass's does not."),
        (material.uses(Channel::Translucency), "Its translucency is left out."),
        (
            material.reflection_image.is_some(),
            "It mirrors the viewer's surroundings, as glTF has no reflection image.",
        ),
        (is_cut_and_blended, "glTF cannot both cut and blend, so it is blended."),
    ];
    losses.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note)
}

/// Takes the viewer out of a layer, and says what that loses.
fn freeze(layer: &mut Layer, bounds: Bounds, pose: &Pose) -> Option<&'static str> {
    let has_item = layer.ties.item.slot.is_some();
    let is_in_scene =
        |input| has_item || (input == Some(GradientInput::DistanceToCamera) && pose.camera().is_some());
    match &mut layer.source {
        Source::Image(image) => freeze_image(image, has_item),
        Source::Gradient(gradient) if is_in_scene(gradient.input) => None,
        Source::Gradient(gradient) => freeze_gradient(gradient, layer.channel, bounds),
        _ => None,
    }
}

fn freeze_image(image: &mut ImageSource, has_camera: bool) -> Option<&'static str> {
    image.sampler.antialiasing = FILTER_WIDTH;
    let Projection::Front { sticky } = &mut image.projection else { return None };
    *sticky = true;
    (!has_camera)
        .then_some("It is projected from the camera, and is baked as if that stood in front of the model.")
}

/// The base colour is the one that a probe finds, which looks head on. On other channels that would lose what
/// shows only toward a rim, such as all of a glass.
fn freeze_gradient(
    gradient: &mut Gradient,
    channel: Option<Channel>,
    bounds: Bounds,
) -> Option<&'static str> {
    let is_base_colour = matches!(channel, Some(Channel::Colour | Channel::Diffuse));
    let (output, note) = match gradient.input? {
        GradientInput::IncidenceAngle | GradientInput::LightIncidence if is_base_colour => {
            (colour_at(gradient, FACING), "It depends on the view or the light, and is baked as met head on.")
        }
        GradientInput::IncidenceAngle | GradientInput::LightIncidence => {
            (mean_over_ball(gradient), "It depends on the view or the light, and is baked as its mean.")
        }
        GradientInput::DistanceToCamera => (
            colour_at(gradient, bounds.distance),
            "It depends on the view, and is baked as seen from where the model fills it.",
        ),
        _ => return None,
    };
    gradient.keys = vec![Key { output, ..*gradient.keys.first()? }];
    Some(note)
}

/// The mean of a gradient over incidence, across the disc that a ball shows.
fn mean_over_ball(gradient: &Gradient) -> [f32; 4] {
    let at_ring = |ring: usize| {
        let area_within = (ring as f32 + 0.5) / ANGLES as f32;
        let angle = libm::atan2f(libm::sqrtf(1.0 - area_within), libm::sqrtf(area_within));
        Vec4::from(colour_at(gradient, angle.to_degrees()))
    };
    ((0..ANGLES).map(at_ring).sum::<Vec4>() / ANGLES as f32).into()
}
