//! A scene's items at one frame.

use glam::Mat4;

use crate::{
    asset::{Fact, Kind},
    formats::lightwave::scene::{Item, Scene},
    model::PosedNode,
    prelude::*,
};

/// One of a scene's items.
#[apply(plain_data)]
pub struct ItemSummary {
    /// `object`, `null`, `bone`, `light` or `camera`.
    pub kind: Kind,
    /// Its name, which for an object is its file's stem.
    pub name: String,
    /// The line that begins it.
    pub line: usize,
    /// An object's path, as the scene spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The one layer of that file which it is, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<u32>,
    /// The position of the item that it moves with.
    pub parent: Option<usize>,
    /// The position of the item that it is aimed at.
    pub target: Option<usize>,
    /// The pivot that the scene gives it. Without one, `matrix` turns it about its origin.
    pub pivot: Option<Vec<f32>>,
    /// From its points to the world: 16 numbers, column by column, in LightWave's coordinates.
    pub matrix: Vec<f32>,
    /// Its properties, for people.
    pub facts: Vec<Fact>,
    /// Its bones, inverse kinematics, displacement, plug-ins and the like, of which `matrix` takes no account.
    pub not_applied: Vec<String>,
}

pub(super) fn summaries(scene: &Scene, seconds: f32) -> Vec<ItemSummary> {
    let summary = |(item, posed): (&Item, PosedNode)| ItemSummary {
        kind: item.kind(),
        name: item.name.clone(),
        line: item.line,
        file: item.file().map(str::to_owned),
        layer: item.layer(),
        parent: item.parent(),
        target: item.target(),
        pivot: item.motion.pivot.map(|pivot| pivot.value.to_vec()),
        matrix: Mat4::from(posed.world).to_cols_array().to_vec(),
        facts: item.facts(&scene.items, seconds),
        not_applied: item.not_applied.iter().map(|note| note.value.clone()).collect(),
    };
    scene.items.iter().zip(scene.posed_items(seconds)).map(summary).collect()
}
