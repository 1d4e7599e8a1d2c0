//! A scene as it was read, and its facts.

use super::{
    environment::Environment,
    item::Item,
    values::{fact, usual},
};
use crate::{
    asset::{Fact, Kind, Value},
    base::{Spanned, words::decimal},
    prelude::*,
};

pub const USUAL_FRAMES_PER_SECOND: f32 = 30.0;

#[derive(Clone)]
pub struct Scene {
    pub version: u32,
    pub first_frame: Spanned<i32>,
    pub last_frame: Spanned<i32>,
    /// Above 0.
    pub frames_per_second: Spanned<f32>,
    /// Counted from 0 among the cameras.
    pub current_camera: Spanned<usize>,
    pub environment: Environment,
    /// In file order.
    pub items: Vec<Item>,
    /// Positions in `items`, each after those that its place depends on.
    pub placing_order: Vec<usize>,
    /// What belongs to no one item.
    pub not_applied: Vec<Spanned<String>>,
    /// Each keyword and plug-in that was skipped, once.
    pub skipped: Vec<String>,
}

impl Scene {
    pub fn new(version: u32) -> Self {
        Self {
            version,
            first_frame: usual(1),
            last_frame: usual(1),
            frames_per_second: usual(USUAL_FRAMES_PER_SECOND),
            current_camera: usual(0),
            environment: Environment::new(),
            items: Vec::new(),
            placing_order: Vec::new(),
            not_applied: Vec::new(),
            skipped: Vec::new(),
        }
    }

    pub fn seconds(&self, frame: i32) -> f32 {
        frame as f32 / self.frames_per_second.value
    }

    pub fn own_facts(&self, seconds: f32) -> Vec<Fact> {
        let frames = format!("{} to {}", self.first_frame.value, self.last_frame.value);
        let rate = self.frames_per_second;
        let mut facts = vec![
            fact("Frames", &frames, self.first_frame.span),
            fact("Frames a second", &decimal(rate.value), rate.span),
            Fact::new("Items", Value::Count(self.items.len())),
        ];
        let mut cameras = self.items.iter().filter(|item| item.kind() == Kind::Camera);
        if let Some(camera) = cameras.nth(self.current_camera.value) {
            facts.push(fact("Camera", &camera.name, self.current_camera.span));
        }
        facts.extend(self.environment.facts(seconds));
        facts.extend(self.not_applied.iter().map(|note| fact("Not applied", &note.value, note.span)));
        if !self.skipped.is_empty() {
            facts.push(Fact::new("Skipped", Value::Quantity(self.skipped.len(), "keyword")));
        }
        facts
    }
}
