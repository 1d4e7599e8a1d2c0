//! The maps to go and ask for.

use core::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    address::Address,
    edge::Edge,
    graph::Graph,
    link::Suggestion,
    materials,
    suggest::Suggester,
    target::{FileId, Target},
    workspace::format::Lack,
};
use crate::{
    asset::{Branch, Role},
    base::{Key, limits, sort, unicode::lowercase},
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
    /// What the user has chosen in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub substitute: Option<Address>,
    /// The unused images whose names are nearest. Only the first [`limits::SUGGESTED_NAMES`] maps have any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<Suggestion>,
}

/// Calls `visit` with each reference to a missing map that a part's chains end at.
pub(super) fn each_of(graph: &Graph, from: Target, visit: &mut dyn FnMut(Edge)) {
    for edge in graph.edges_on(from, Branch::TowardPixels) {
        if edge.lack() == Some(Lack::Map) {
            visit(edge);
        } else if let Some(next) = edge.target().filter(|_| !graph.part(from).is_damaged) {
            each_of(graph, next, visit);
        }
    }
}

/// The maps that these materials and all the models lack, most useful first.
pub(super) fn ranked(graph: &Graph, materials: &[Target]) -> Vec<MissingMap> {
    let mut tally = Tally { graph, positions: HashMap::new(), counts: Vec::new() };
    for &material in materials {
        each_of(graph, material, &mut |edge| tally.of(edge, material).add_material(material));
    }
    for (file, _) in graph.files().filter(|(_, entry)| entry.kind().role() == Role::Model) {
        for part in graph.targets_in(file) {
            each_of(graph, part, &mut |edge| tally.of(edge, part).add_model(file));
        }
    }
    let mut maps: Vec<MissingMap> = tally.counts.into_iter().map(|count| count.map).collect();
    sort::by(&mut maps, |a, b| rank(a).cmp(&rank(b)));
    let suggester = Suggester::new(graph);
    for map in maps.iter_mut().take(limits::SUGGESTED_NAMES) {
        map.suggestions = suggester.unused_near(Lack::Map, &map.name);
    }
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
    fn of(&mut self, edge: Edge, needed_by: Target) -> &mut Count {
        let name = edge.reference.file_name();
        let position = *self.positions.entry(Key::of(name)).or_insert(self.counts.len());
        if position == self.counts.len() {
            let example = materials::qualified_name(self.graph, needed_by);
            let substitute = self.graph.substitute_for(edge.from.file, Lack::Map, &Key::of(name));
            let map = MissingMap {
                name: lowercase(name),
                materials: 0,
                models: 0,
                example,
                substitute: substitute.map(|target| self.graph.address(target)),
                suggestions: Vec::new(),
            };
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
