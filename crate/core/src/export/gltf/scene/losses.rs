//! What a scene has that glTF cannot hold.

use super::{lights::fades_otherwise, recording::Recording};
use crate::{
    base::{
        limits,
        words::{decimals, grouped},
    },
    export::gltf::notes::Notes,
    model::{Backdrop, LightKind, NodeId, Pose, PosedLight},
    prelude::*,
};

pub fn losses(recording: &Recording) -> Vec<String> {
    let mut of_items = Notes::default();
    let mut note = |node: NodeId, text: &str| of_items.add(&recording.model[node].name, text.to_owned());
    for node in (0..recording.scene.item_count).map(NodeId::new) {
        of_item(recording, node).into_iter().for_each(|text| note(node, &text));
    }
    for light in &recording.rest.lights {
        of_light(light).for_each(|text| note(light.node, text));
    }
    let mut sentences = of_surroundings(recording.rest);
    sentences.extend(of_length(recording));
    sentences.extend(of_items.sentences());
    sentences
}

fn of_surroundings(pose: &Pose) -> Vec<String> {
    let mut sentences = Vec::new();
    if pose.ambient != [0.0; 3] {
        sentences.push(format!("glTF has no ambient light. The scene's is {}.", decimals(&pose.ambient)));
    }
    if pose.backdrop != Backdrop::default() {
        sentences.push("glTF has no backdrop.".to_owned());
    }
    if pose.fog.is_some() {
        sentences.push("glTF has no fog.".to_owned());
    }
    sentences
}

fn of_length(recording: &Recording) -> Option<String> {
    let last = recording.last_frame();
    (last < recording.scene.frames.last).then(|| {
        format!(
            "The animation stops at frame {last} of {}. The limits are {} frames, and {} for frames times nodes.",
            recording.scene.frames.last,
            grouped(limits::ANIMATION_FRAMES),
            grouped(limits::ANIMATION_SAMPLES),
        )
    })
}

fn of_item(recording: &Recording, item: NodeId) -> Option<String> {
    if recording.model[item].is_missing {
        Some("Its object is missing, so it is an empty node.".to_owned())
    } else if recording.opacity(item) == 0.0 {
        Some("It is wholly dissolved at every frame, so it is an empty node.".to_owned())
    } else if recording.fades(item) {
        Some(
            "glTF cannot fade, so it has one opacity, and vanishes while it has less than half of that."
                .to_owned(),
        )
    } else if recording.nodes[item.index()].is_adjusted {
        Some(format!(
            "glTF animates only its place, so its settings stay as at frame {}.",
            recording.rest.frame
        ))
    } else {
        None
    }
}

fn of_light(light: &PosedLight) -> impl Iterator<Item = &'static str> {
    let losses = [
        (
            matches!(light.kind, LightKind::Linear | LightKind::Area),
            "It is a point light, as glTF's have no size.",
        ),
        (
            fades_otherwise(light),
            "glTF's lights fade with the square of distance, so its brightness is right at only one.",
        ),
        (
            light.colour.iter().any(|part| part * light.intensity < 0.0),
            "glTF has no negative light, so it takes none away.",
        ),
        (
            !light.affects_diffuse || !light.affects_specular,
            "In glTF it gives both diffuse light and highlights.",
        ),
    ];
    losses.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note)
}
