//! The maps to go and ask for.

use core::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    graph::Graph,
    materials,
    target::{FileId, Target},
};
use crate::{
    asset::{Branch, Role},
    base::{Code, Key, sort, unicode::lowercase},
    prelude::*,
};

/// A file to go and ask for.
#[apply(plain_data)]
pub struct MissingMap {
    /// A map's name, or a LightWave image's file name, in lower case.
    pub name: String,
    /// The distinct materials and surfaces that it would mend.
    pub materials: usize,
    /// The distinct model and object files that it would mend.
    pub models: usize,
    /// The first of those materials.
    pub example: String,
}

/// Calls `visit` with the name of each missing map that a part's chains end at.
pub(super) fn each_of(graph: &Graph, from: Target, visit: &mut dyn FnMut(&str)) {
    for edge in graph.edges_on(from, Branch::TowardPixels) {
        if edge.absence().is_some_and(|absence| absence.code == Code::MissingMap) {
            visit(edge.reference.file_name());
        } else if let Some(next) = edge.target().filter(|_| !graph.part(from).is_damaged) {
            each_of(graph, next, visit);
        }
    }
}

/// The maps that these materials and all the models lack, most useful first.
pub(super) fn ranked(graph: &Graph, materials: &[Target]) -> Vec<MissingMap> {
    let mut tally = Tally { graph, positions: HashMap::new(), counts: Vec::new() };
    for &material in materials {
        each_of(graph, material, &mut |name| tally.of(name, material).add_material(material));
    }
    for (file, _) in graph.files().filter(|(_, entry)| entry.kind().role() == Role::Model) {
        for part in graph.targets_in(file) {
            each_of(graph, part, &mut |name| tally.of(name, part).add_model(file));
        }
    }
    let mut maps: Vec<MissingMap> = tally.counts.into_iter().map(|count| count.map).collect();
    sort::by(&mut maps, |a, b| rank(a).cmp(&rank(b)));
    maps
}

fn rank(map: &MissingMap) -> (Reverse<usize>, Reverse<usize>, &str) {
    (Reverse(map.models), Reverse(map.materials), &map.name)
}

struct Tally<'a> {
    graph: &'a Graph,
    positions: HashMap<Key, usize>,
    counts: Vec<Count>,
}

/// One map's count. It knows what it counted last, so that nothing counts twice.
struct Count {
    map: MissingMap,
    last_material: Option<Target>,
    last_model: Option<FileId>,
}

impl Tally<'_> {
    fn of(&mut self, name: &str, needed_by: Target) -> &mut Count {
        let position = *self.positions.entry(Key::of(name)).or_insert(self.counts.len());
        if position == self.counts.len() {
            let example = materials::qualified_name(self.graph, needed_by);
            let map = MissingMap { name: lowercase(name), materials: 0, models: 0, example };
            self.counts.push(Count { map, last_material: None, last_model: None });
        }
        &mut self.counts[position]
    }
}

impl Count {
    fn add_material(&mut self, material: Target) {
        if self.last_material.replace(material) != Some(material) {
            self.map.materials += 1;
        }
    }

    fn add_model(&mut self, model: FileId) {
        if self.last_model.replace(model) != Some(model) {
            self.map.models += 1;
        }
    }
}
