//! The materials that an overview counts, each under a name that says whose it is.

use hashbrown::HashMap;

use super::{graph::Graph, marks::Marks, status, target::Target};
use crate::{asset::Role, base::Key, prelude::*};

/// `library:material`, or `path:name` for a part of any other file.
pub(crate) fn qualified_name(graph: &Graph, target: Target) -> String {
    let entry = graph.entry(target.file);
    let part = graph.part(target);
    if part.is_qualified {
        return part.name.to_string();
    }
    let qualifier = entry.outline.qualifier.as_deref().unwrap_or(&entry.path);
    [qualifier, ":", &part.name].concat()
}

/// Every model's own material, and one part for each qualified name that is defined or only mentioned.
pub(super) fn counted(graph: &Graph) -> Vec<Target> {
    let mut tally = Tally { graph, used: Marks::used(graph), counted: Vec::new(), positions: HashMap::new() };
    let mut latecomers = Vec::new();
    for target in graph.targets() {
        match graph.role(target) {
            Role::OwnMaterial => tally.counted.push(target),
            Role::SharedMaterial if graph.node(target.file).rival.is_none() => tally.add(target),
            Role::SharedMaterial => latecomers.push(target),
            Role::Mention if graph.edges(target).any(|edge| edge.target().is_none()) => {
                latecomers.push(target);
            }
            _ => {}
        }
    }
    for target in latecomers {
        tally.add(target);
    }
    tally.counted
}

struct Tally<'a> {
    graph: &'a Graph,
    used: Marks,
    counted: Vec<Target>,
    /// Positions in `counted`, by qualified name.
    positions: HashMap<Key, usize>,
}

impl Tally<'_> {
    /// The first of a name stands for it, unless a model really has one that is worse off.
    fn add(&mut self, target: Target) {
        let graph = self.graph;
        let key = Key::of(&qualified_name(graph, target));
        let position = *self.positions.entry(key).or_insert(self.counted.len());
        let Some(earlier) = self.counted.get_mut(position) else { return self.counted.push(target) };
        let is_worn = graph.role(target) == Role::Mention || self.used.has(target);
        let ending = status::ending(graph, target);
        if is_worn && !ending.is_whole() && ending > status::ending(graph, *earlier) {
            *earlier = target;
        }
    }
}

/// The material with a qualified name. Of several, the one whose file comes first.
pub(super) fn named(graph: &Graph, name: &str) -> Option<Target> {
    let wanted = Key::of(name);
    let is_it = |&target: &Target| {
        graph.role(target) == Role::SharedMaterial && Key::of(&qualified_name(graph, target)) == wanted
    };
    // Nearly always the qualifier is the stem of the file, which spares a search through all the others.
    let (qualifier, _) = wanted.split_once(':')?;
    let likely_files = &graph.names.get(qualifier).files;
    let likely = likely_files.iter().flat_map(|&file| graph.targets_in(file)).filter(is_it);
    let best = likely.min_by_key(|target| graph.node(target.file).rival.is_some());
    best.or_else(|| graph.targets().find(is_it))
}
