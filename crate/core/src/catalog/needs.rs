//! Which files a view draws on, and so which a link may carry.

use core::cell::LazyCell;

use super::{
    frames::FrameFiles,
    graph::Graph,
    marks::Marks,
    target::{FileId, Target},
};
use crate::{base::path, prelude::*};

/// The files that a view of one file or part draws on, its own first.
pub(crate) fn of_view(graph: &Graph, start: Target) -> Vec<FileId> {
    let is_drawn_whole = graph.entry(start.file).kind().is_drawn_whole();
    let mut pending = vec![if is_drawn_whole { Target::whole(start.file) } else { start }];
    let mut visited = Marks::none(graph);
    let mut files = Vec::new();
    while let Some(target) = pending.pop() {
        if !visited.mark(target) {
            continue;
        }
        files.push(target.file);
        files.extend(graph.palette_of(target.file));
        if target.is_whole_file() {
            pending.extend(graph.targets_in(target.file));
        }
        for edge in graph.edges(target) {
            match edge.target() {
                Some(next) => pending.push(next),
                // Without the file that was searched, the chain would break at another link.
                None => files.extend(edge.file()),
            }
            files.extend(FrameFiles::of(graph, edge).into_iter().flat_map(|frames| frames.files));
        }
    }
    let mut listed = Marks::none(graph);
    files.retain(|&file| listed.mark(Target::whole(file)));
    files
}

/// The size of those files together.
pub(crate) fn bytes_of_view(graph: &Graph, start: Target) -> u64 {
    of_view(graph, start).into_iter().map(|file| graph.entry(file).size).sum()
}

/// The assets among some files. A folder also holds notes, hidden files and photographs, which are not.
pub(crate) fn assets(graph: &Graph, mut files: Vec<FileId>) -> Vec<FileId> {
    // This walks the whole catalog, and most views have no file that calls for it.
    let used = LazyCell::new(|| Marks::used(graph));
    files.retain(|&file| {
        let entry = graph.entry(file);
        let is_evidently_ours = entry.format.is_decoded() && !path::is_hidden(&entry.path);
        let is_needed = || graph.is_understood(file) && used.has(Target::whole(file));
        entry.has_content() && (is_evidently_ours || is_needed())
    });
    files
}
