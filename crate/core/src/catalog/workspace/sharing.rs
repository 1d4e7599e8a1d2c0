//! The part of a workspace that someone else needs in order to see the same picture.

use super::{
    format::{StoredPalette, StoredPick, StoredSubstitute, Workspace},
    paths,
};
use crate::{
    base::{Key, unicode::lowercase},
    catalog::{
        address::Address,
        graph::Graph,
        marks::Marks,
        target::{FileId, Target},
    },
    prelude::*,
};

/// The choices that are in force among some files, under their paths here. It has no mark, and names no other file.
pub(in crate::catalog) fn choices_among(graph: &Graph, files: &[FileId]) -> Workspace {
    let mut among = Marks::none(graph);
    for &file in files {
        among.mark(Target::whole(file));
    }
    let is_among = |file: FileId| among.has(Target::whole(file));
    let stored = |file: FileId| paths::stored(graph, graph.path(file));

    let mut choices = Workspace::default();
    for (name, file) in &graph.choices.picks {
        if is_among(*file) && graph.names.get(name).picks.contains(file) {
            choices.picks.push(StoredPick { name: name.to_string(), file: stored(*file) });
        }
    }
    for &file in files {
        if let Some(lender) = graph.palette_of(file).filter(|&lender| is_among(lender)) {
            choices.palettes.push(StoredPalette { file: stored(file), from: stored(lender) });
        }
        for edge in graph.edges_in(file).filter(|edge| edge.is_substituted()) {
            let Some(missing) = edge.lack() else { continue };
            let name = edge.reference.file_name();
            let chosen = graph.substitute_for(file, missing, &Key::of(name));
            if let Some(target) = chosen.filter(|target| is_among(target.file)) {
                let Address { part, .. } = graph.address(target);
                let file = stored(target.file);
                choices.substitutes.push(StoredSubstitute { missing, name: lowercase(name), file, part });
            }
        }
    }
    let mut each_once = Workspace::default();
    each_once.merge(choices);
    each_once
}
