//! Which of a model's surfaces a look sets apart: those that lack a map, or those that wear something.

use super::{files::Files, look::Look, open_model::OpenModel};
use crate::{
    catalog::{Graph, Target, status},
    prelude::*,
    shade::Marking,
};

/// For each of the model's materials; or none at all, if the look marks nothing.
pub(super) fn of(files: Files, open: &OpenModel, look: &Look) -> Vec<Option<Marking>> {
    let graph = files.graph;
    let picked_out = look.picked_out.as_ref().and_then(|address| graph.locate(address));
    let worn = picked_out.map(|target| files.meant_by(target));
    if worn.is_none() && !look.marks_missing {
        return Vec::new();
    }
    let marking_of = |surface: Target| {
        if worn.is_some_and(|worn| !wears(graph, surface, worn)) {
            Some(Marking::Faded)
        } else {
            (look.marks_missing && is_broken(graph, surface)).then_some(Marking::Striped)
        }
    };
    open.origins.surfaces.iter().map(|origin| marking_of(origin.part)).collect()
}

fn is_broken(graph: &Graph, surface: Target) -> bool {
    !surface.is_whole_file() && status::status(graph, surface).is_some_and(|status| !status.is_whole())
}

/// Whether any chain from a part passes through `worn`, or through a part of it if it is a file.
pub(super) fn wears(graph: &Graph, part: Target, worn: Target) -> bool {
    if part == worn || Target::whole(part.file) == worn {
        return true;
    }
    !part.is_whole_file()
        && graph.edges(part).filter_map(|edge| edge.target()).any(|next| wears(graph, next, worn))
}
