//! What is said of a model's materials or items, with each thing said once.

use hashbrown::HashMap;

use crate::{base::words::first_names, prelude::*};

/// How many of them a note names; the rest are counted.
const NAMED: usize = 3;

#[derive(Default)]
pub struct Notes<'a> {
    /// Each note with the names that it is about, in the order in which they were first made.
    all: Vec<(String, Vec<&'a str>)>,
    positions: HashMap<String, usize>,
}

impl<'a> Notes<'a> {
    pub fn add(&mut self, name: &'a str, note: String) {
        let position = *self.positions.entry(note.clone()).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push((note, Vec::new()));
        }
        let (_, names) = &mut self.all[position];
        if names.last() != Some(&name) {
            names.push(name);
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        self.all.iter().map(|(note, names)| format!("{}: {note}", first_names(names, NAMED)))
    }
}
