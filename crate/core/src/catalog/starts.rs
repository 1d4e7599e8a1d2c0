//! Which chains a file or a part has, and which of them come first.

use hashbrown::HashMap;

use super::{edge::Edge, graph::Graph, status, target::Target};
use crate::{
    asset::{Branch, Kind, Role},
    prelude::*,
};

/// Where one chain starts.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub part: Target,
    /// Which way it goes, from a part that has a chain for each of its references.
    pub(super) branch: Option<Target>,
    /// The way down to it, in the chain of a scene.
    pub(super) placed: Option<Placed>,
}

/// How a scene comes to show a surface.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub item: Target,
    pub layer: Target,
}

impl Start {
    fn at(part: Target) -> Self {
        Self { part, branch: None, placed: None }
    }

    fn placed_by(self, item: Target) -> Self {
        Self { placed: self.placed.map(|placed| Placed { item, ..placed }), ..self }
    }

    pub fn last(self) -> Target {
        self.branch.unwrap_or(self.part)
    }
}

/// Whether anything is wrong with a part, or on any way that leads on from it.
fn is_broken(graph: &Graph, part: Target) -> bool {
    let is_amiss = |edge: Edge| status::fault(graph, edge).is_some() || edge.doubt().is_some();
    let has_bad_ending = status::status(graph, part).is_some_and(|status| !status.is_whole());
    has_bad_ending || graph.part(part).is_damaged || status::leads_to(graph, part, &is_amiss)
}

/// The chains of a part, or those that a file's parts start.
pub(crate) fn of(graph: &Graph, target: Target) -> Vec<Start> {
    if !target.is_whole_file() {
        return starts_at(graph, target);
    }
    let has_chain = |&part: &Target| graph.kind(part).starts_chains() && graph.edges(part).next().is_some();
    let mut parts = graph.targets_in(target.file).filter(has_chain);
    match graph.kind(target) {
        Kind::Scene => one_for_each_item(graph, &mut parts),
        _ => parts.flat_map(|part| starts_at(graph, part)).collect(),
    }
}

fn starts_at(graph: &Graph, part: Target) -> Vec<Start> {
    let starts = match graph.kind(part) {
        Kind::Item => through_item(graph, part),
        Kind::ObjectLayer => surfaces_of(graph, part).flat_map(|surface| starts_at(graph, surface)).collect(),
        _ if graph.role(part) == Role::OwnMaterial => {
            graph.edges(part).map(|edge| Start { branch: edge.target(), ..Start::at(part) }).collect()
        }
        _ => Vec::new(),
    };
    if starts.is_empty() { vec![Start::at(part)] } else { starts }
}

/// The chains of all the surfaces that an item shows.
fn through_item(graph: &Graph, item: Target) -> Vec<Start> {
    let Some(loaded) = graph.follow(item, Branch::Aside) else { return Vec::new() };
    let layers = graph.parts_of(loaded.file, Kind::ObjectLayer);
    let mut starts = Vec::new();
    for layer in layers.filter(|&layer| loaded.is_whole_file() || layer == loaded) {
        let own = surfaces_of(graph, layer).flat_map(|surface| starts_at(graph, surface));
        starts.extend(own.map(|start| Start { placed: Some(Placed { item, layer }), ..start }));
    }
    starts
}

fn surfaces_of(graph: &Graph, layer: Target) -> impl Iterator<Item = Target> {
    graph.edges(layer).filter_map(Edge::target)
}

/// A scene has too many to show them all. Each item gives its first broken one, or else its first with an image.
fn one_for_each_item(graph: &Graph, items: &mut dyn Iterator<Item = Target>) -> Vec<Start> {
    let foremost = |item: Target| {
        let rank = |start: &Start| (!is_broken(graph, start.last()), start.branch.is_none());
        through_item(graph, item).into_iter().min_by_key(rank)
    };
    let mut by_loaded = HashMap::new();
    let mut starts = Vec::new();
    for item in items {
        let loaded = graph.follow(item, Branch::Aside);
        let start = *by_loaded.entry(loaded).or_insert_with(|| foremost(item));
        starts.push(start.map_or(Start::at(item), |start| start.placed_by(item)));
    }
    starts
}

/// Keeps `most` items, those whose part is broken first, and returns how many it dropped.
pub(crate) fn keep_broken_first<T: Copy>(
    graph: &Graph,
    items: &mut Vec<T>,
    most: usize,
    part_of: fn(T) -> Target,
) -> usize {
    let excess = items.len().saturating_sub(most);
    if excess > 0 {
        let sound: Vec<_> = items.extract_if(.., |item| !is_broken(graph, part_of(*item))).collect();
        items.extend(sound);
        items.truncate(most);
    }
    excess
}
