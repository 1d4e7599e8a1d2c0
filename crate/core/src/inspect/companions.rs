//! The models that go with a file that is not one.

use hashbrown::HashSet;

use crate::{
    asset::Role,
    base::{Key, limits, path},
    catalog::{FileId, Graph, Row, Target, users},
    prelude::*,
};

/// Models to choose from, each once.
pub(super) struct Companions {
    /// The first [`limits::LISTED_TILES`].
    pub listed: Vec<Row>,
    /// How many there are, if that is more.
    pub total: Option<usize>,
}

/// The models that a file names.
pub(super) fn named_by(graph: &Graph, file: FileId) -> Companions {
    distinct(graph, &mut models_named_by(graph, file))
}

/// The models that are named together with a file, and then those that have its name.
pub(super) fn beside(graph: &Graph, file: FileId) -> Companions {
    let mut namers = users::direct_users(graph, &[file], &|named| named == Target::whole(file));
    namers.dedup_by_key(|namer| namer.file);
    let named_together = namers.iter().flat_map(|namer| models_named_by(graph, namer.file));
    let stem_of = |file: FileId| Key::of(path::stem(graph.path(file)));
    let stem = stem_of(file);
    let models = graph.files().map(|(other, _)| other).filter(|&other| is_model(graph, other));
    distinct(graph, &mut named_together.chain(models.filter(|&model| stem_of(model) == stem)))
}

fn is_model(graph: &Graph, file: FileId) -> bool {
    graph.entry(file).kind().role() == Role::Model
}

fn models_named_by(graph: &Graph, file: FileId) -> impl Iterator<Item = FileId> {
    let named = graph.edges_in(file).filter_map(|edge| edge.file());
    named.filter(move |&other| other != file && is_model(graph, other))
}

fn distinct(graph: &Graph, models: &mut dyn Iterator<Item = FileId>) -> Companions {
    let mut seen = HashSet::new();
    let mut listed = Vec::new();
    for model in models {
        if seen.insert(model) && listed.len() < limits::LISTED_TILES {
            listed.push(Row::of(graph, Target::whole(model)));
        }
    }
    let total = (seen.len() > listed.len()).then_some(seen.len());
    Companions { listed, total }
}
