//! The files as a tree of folders, flattened to the lines that are on show.

use super::{graph::Graph, row::Folder, target::FileId};
use crate::{base::limits, prelude::*};

/// With more files than this, folders start closed.
const FEW_FILES: usize = 200;

/// A file, or the folder at `depth` in that file's path.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub file: FileId,
    pub depth: usize,
    pub folder: Option<Folder>,
}

/// The part of `path` up to the end of its folder at `depth`.
pub(super) fn folder_at(path: &str, depth: usize) -> Option<&str> {
    let (end, _) = path.match_indices('/').take(limits::NESTING).nth(depth)?;
    Some(&path[..end])
}

/// `opened` and `closed` are the folders for which the user has said which they are.
pub(super) fn lines(graph: &Graph, opened: &[String], closed: &[String]) -> Vec<Line> {
    let starts_open = graph.file_count() <= FEW_FILES;
    let exceptions = if starts_open { closed } else { opened };
    let mut lines = Vec::new();
    // The folders that hold the current file, as far down as they are on show.
    let mut holders = Vec::<Holder>::new();
    for (file, entry) in graph.files() {
        let still_holding = holders.iter().take_while(|holder| is_inside(&entry.path, holder.path)).count();
        holders.truncate(still_holding);
        while holders.last().is_none_or(|holder| holder.is_open) {
            let depth = holders.len();
            let Some(path) = folder_at(&entry.path, depth) else {
                lines.push(Line { file, depth, folder: None });
                break;
            };
            let is_open = starts_open != exceptions.iter().any(|other| other == path);
            holders.push(Holder { line: lines.len(), path, is_open });
            lines.push(Line { file, depth, folder: Some(Folder { files: 0, is_open }) });
        }
        for holder in &holders {
            if let Some(folder) = &mut lines[holder.line].folder {
                folder.files += 1;
            }
        }
    }
    lines
}

struct Holder<'a> {
    line: usize,
    path: &'a str,
    is_open: bool,
}

/// Path order ignores ASCII's letter case, so folders that differ only in that are one.
fn is_inside(path: &str, folder: &str) -> bool {
    let path = path.as_bytes();
    path.get(folder.len()) == Some(&b'/') && path[..folder.len()].eq_ignore_ascii_case(folder.as_bytes())
}
