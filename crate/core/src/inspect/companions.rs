//! The models that go with a file that is not one.

use crate::{
    asset::Role,
    base::{Key, limits, path},
    catalog::{FileId, Graph, Row, Target, users},
    prelude::*,
};

/// The models that a file names.
pub(super) fn named_by(graph: &Graph, file: FileId) -> Vec<Row> {
    rows(graph, &mut models_named_by(graph, file))
}

/// The models that are named together with a file, and then those that have its name.
pub(super) fn beside(graph: &Graph, file: FileId) -> Vec<Row> {
    let namers = users::direct_users(graph, &[file], &|named| named == Target::whole(file));
    let named_together = namers.iter().flat_map(|namer| models_named_by(graph, namer.file));
    let stem_of = |file: FileId| Key::of(path::stem(graph.path(file)));
    let stem = stem_of(file);
    let models = graph.files().map(|(other, _)| other).filter(|&other| is_model(graph, other));
    rows(graph, &mut named_together.chain(models.filter(|&model| stem_of(model) == stem)))
}

fn is_model(graph: &Graph, file: FileId) -> bool {
    graph.entry(file).kind().role() == Role::Model
}

fn models_named_by(graph: &Graph, file: FileId) -> impl Iterator<Item = FileId> {
    let named = graph.edges_in(file).filter_map(|edge| edge.file());
    named.filter(move |&other| other != file && is_model(graph, other))
}

/// Each once, up to [`limits::LISTED_TILES`].
fn rows(graph: &Graph, models: &mut dyn Iterator<Item = FileId>) -> Vec<Row> {
    let mut distinct = Vec::new();
    for model in models {
        if distinct.len() < limits::LISTED_TILES && !distinct.contains(&model) {
            distinct.push(model);
        }
    }
    distinct.into_iter().map(|model| Row::of(graph, Target::whole(model))).collect()
}
