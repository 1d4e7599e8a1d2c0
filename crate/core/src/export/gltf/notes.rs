//! What is said of a model's materials, with each thing said once.

use hashbrown::HashMap;

use crate::{
    base::words::{grouped, listed},
    prelude::*,
};

/// How many materials a note names; the rest are counted.
const NAMED: usize = 3;

#[derive(Default)]
pub struct Notes<'a> {
    /// Each note with the materials that it is about, in the order in which they were first made.
    all: Vec<(String, Vec<&'a str>)>,
    positions: HashMap<String, usize>,
}

impl<'a> Notes<'a> {
    pub fn add(&mut self, material: &'a str, note: String) {
        let position = *self.positions.entry(note.clone()).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push((note, Vec::new()));
        }
        self.all[position].1.push(material);
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.all.iter().map(|(note, materials)| format!("{}: {note}", named(materials)))
    }
}

fn named(materials: &[&str]) -> String {
    let first = listed(materials.iter().take(NAMED).map(|name| format!("\"{name}\"")));
    match materials.len().saturating_sub(NAMED) {
        0 => first,
        others => format!("{first} and {} more", grouped(others)),
    }
}
