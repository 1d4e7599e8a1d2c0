//! Names that are close to one that was not found.

use core::cell::OnceCell;

use super::{
    edge::{Edge, Miss},
    graph::Graph,
    link::Suggestion,
    marks::Marks,
    nearness::Spelling,
    target::Target,
    workspace::{binding, format::Lack},
};
use crate::{
    asset::{WantedFile, WantedPart},
    base::{Key, limits, path, sort},
    prelude::*,
};

/// Something with a near name, after how far that is.
type Near = (usize, Target);

/// A file that nothing uses, and that could be a substitute.
struct Unused<'a> {
    target: Target,
    lack: Lack,
    stem: Spelling<'a>,
}

pub(super) struct Suggester<'a> {
    graph: &'a Graph,
    unused: OnceCell<Vec<Unused<'a>>>,
}

impl<'a> Suggester<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, unused: OnceCell::new() }
    }

    /// The unused files whose names are nearest to that of a missing map or object.
    pub fn unused_near(&self, lack: Lack, name: &str) -> Vec<Suggestion> {
        let key = Key::of(path::stem(name));
        let wanted = Spelling::of(&key);
        let mut near = Vec::new();
        for unused in self.unused.get_or_init(|| unused_files(self.graph)) {
            if unused.lack == lack {
                near.extend(wanted.distance_to(&unused.stem).map(|distance| (distance, unused.target)));
            }
        }
        self.nearest(near, true)
    }

    /// For a broken link: those, and then any other file or part whose name is near.
    pub fn for_link(&self, edge: Edge) -> Vec<Suggestion> {
        let unused = edge.lack().map(|lack| self.unused_near(lack, edge.reference.file_name()));
        let mut suggestions = unused.unwrap_or_default();
        for near in self.nearest(all_near(self.graph, edge), false) {
            if suggestions.iter().all(|other| other.address != near.address) {
                suggestions.push(near);
            }
        }
        suggestions.truncate(limits::SUGGESTIONS);
        suggestions
    }

    fn nearest(&self, mut near: Vec<Near>, is_unused: bool) -> Vec<Suggestion> {
        let graph = self.graph;
        sort::by_key(&mut near, |&(distance, _)| distance);
        near.truncate(limits::SUGGESTIONS);
        let suggestion =
            |(_, target)| Suggestion { name: graph.title(target), address: graph.address(target), is_unused };
        near.into_iter().map(suggestion).collect()
    }
}

fn unused_files(graph: &Graph) -> Vec<Unused<'_>> {
    let used = Marks::used(graph);
    let mut unused = Vec::new();
    for (file, entry) in graph.files() {
        let target = Target::whole(file);
        for lack in [Lack::Map, Lack::Object] {
            if !used.has(target) && binding::can_substitute(graph, lack, target) {
                unused.push(Unused { target, lack, stem: Spelling::of(entry.stem()) });
            }
        }
    }
    unused
}

fn all_near(graph: &Graph, edge: Edge) -> Vec<Near> {
    match (edge.resolution, &edge.reference.file, &edge.reference.part) {
        (Err(Miss::NoFile), Some(wanted), _) => near_files(graph, wanted),
        (Err(Miss::NoPart(file)), _, WantedPart::Named(kind, name)) => {
            let key = Key::of(name);
            let wanted = Spelling::of(&key);
            let with_distance =
                |part| Some((wanted.distance_to(&Spelling::of(&graph.part(part).key))?, part));
            graph.parts_of(file, *kind).filter_map(with_distance).collect()
        }
        _ => Vec::new(),
    }
}

fn near_files(graph: &Graph, wanted: &WantedFile) -> Vec<Near> {
    let stem = Spelling::of(wanted.choice());
    let mut near = Vec::new();
    for (file, entry) in graph.files() {
        let shortens_alike = wanted.dos_key.as_ref().is_some_and(|key| entry.keys.contains(key));
        let distance = if shortens_alike { Some(1) } else { stem.distance_to(&Spelling::of(entry.stem())) };
        if let Some(distance) = distance.filter(|_| (wanted.search.admits)(graph.contender(file))) {
            near.push((distance, Target::whole(file)));
        }
    }
    near
}
