//! The objects to go and ask for.

use core::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    address::Address, edge::Edge, graph::Graph, link::Suggestion, suggest::Suggester, workspace::format::Lack,
};
use crate::{
    asset::Kind,
    base::{Key, limits, sort, unicode::lowercase},
    prelude::*,
};

/// An object that scenes name, and that is not open.
#[apply(plain_data)]
pub struct MissingObject {
    /// Its file name, in lower case.
    pub name: String,
    /// The distinct scene files that it would mend.
    pub scenes: usize,
    /// The path of the first of those.
    pub example: String,
    /// What the user has chosen in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub substitute: Option<Address>,
    /// The unused objects whose names are nearest. Only the first [`limits::SUGGESTED_NAMES`] have any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<Suggestion>,
}

/// The name of the object that a reference lacks, if it lacks one.
pub(super) fn lacked_by(edge: Edge<'_>) -> Option<&str> {
    (edge.lack()? == Lack::Object).then(|| edge.reference.file_name())
}

/// Most wanted first.
pub(super) fn ranked(graph: &Graph) -> Vec<MissingObject> {
    let mut objects = Vec::new();
    let mut last_scenes = Vec::new();
    let mut positions: HashMap<Key, usize> = HashMap::new();
    for (scene, entry) in graph.files().filter(|(_, entry)| entry.kind() == Kind::Scene) {
        for name in graph.edges_in(scene).filter_map(lacked_by) {
            let position = *positions.entry(Key::of(name)).or_insert(objects.len());
            if position == objects.len() {
                let substitute = graph.substitute_for(scene, Lack::Object, &Key::of(name));
                objects.push(MissingObject {
                    name: lowercase(name),
                    scenes: 0,
                    example: entry.path.to_string(),
                    substitute: substitute.map(|target| graph.address(target)),
                    suggestions: Vec::new(),
                });
                last_scenes.push(None);
            }
            if last_scenes[position].replace(scene) != Some(scene) {
                objects[position].scenes += 1;
            }
        }
    }
    sort::by(&mut objects, |a, b| rank(a).cmp(&rank(b)));
    let suggester = Suggester::new(graph);
    for object in objects.iter_mut().take(limits::SUGGESTED_NAMES) {
        object.suggestions = suggester.unused_near(Lack::Object, &object.name);
    }
    objects
}

fn rank(object: &MissingObject) -> (Reverse<usize>, &str) {
    (Reverse(object.scenes), &object.name)
}
