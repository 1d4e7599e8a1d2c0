//! Where a view shows the user's guess in place of what the files say.

use hashbrown::HashSet;

use super::{
    explain,
    graph::Graph,
    target::{FileId, Target},
};
use crate::{asset::Branch, prelude::*};

/// A sentence on each substitute and each applied palette that a file or part draws on.
pub(crate) fn in_view_of(graph: &Graph, start: Target) -> Vec<String> {
    let mut sentences = Vec::new();
    if graph.choices.substitutes.is_empty() && graph.choices.palettes.is_empty() {
        return sentences;
    }
    let mut said = HashSet::new();
    let mut visited = HashSet::new();
    let mut pending = vec![start];
    while let Some(target) = pending.pop() {
        if !visited.insert(target) {
            continue;
        }
        if target.is_whole_file() {
            pending.extend(graph.targets_in(target.file));
            sentences.extend(on_palette(graph, target.file));
        }
        for edge in graph.edges(target).filter(|edge| edge.branch() != Branch::Palette) {
            if edge.is_substituted() {
                sentences.extend(explain::why_doubtful(graph, edge).filter(|text| said.insert(text.clone())));
            }
            pending.extend(edge.target());
        }
    }
    sentences
}

pub(crate) fn on_palette(graph: &Graph, image: FileId) -> Option<String> {
    let lender = graph.path(graph.palette_of(image)?);
    Some(format!("{} is shown in the palette of {lender}, which is not its own.", graph.path(image)))
}
