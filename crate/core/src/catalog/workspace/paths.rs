//! Knowing a stored file among the open ones, which may lie in another folder or be spelled in another case.

use super::format::StoredFile;
use crate::{
    base::{Key, limits, path},
    catalog::{
        address::Address,
        graph::Graph,
        scope::Scope,
        target::{FileId, Target},
    },
    prelude::*,
};

/// How well an open file fits a stored one of its name. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_same_path: bool,
    /// Counted outward from the file.
    shared_folders: usize,
    is_same_size: bool,
}

pub(super) struct Matcher<'a> {
    pub graph: &'a Graph,
    /// How many folders hold every file that is not sealed. They say where an archive is, not where in it a file is.
    outer_folders: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut open = graph.in_path_order.iter().filter(|&&file| graph.node(file).scope == Scope::Open);
        let first = open.next().map_or("", |&file| graph.path(file));
        let last = open.next_back().map_or(first, |&file| graph.path(file));
        Self { graph, outer_folders: agreeing(&mut path::folders(first), &mut path::folders(last)) }
    }

    pub fn part(&self, stored: &StoredFile, part: &str) -> Option<Target> {
        self.graph.locate(&Address::new(self.graph.path(self.file(stored)?), part))
    }

    /// Nothing if two files fit equally well: a mark on the wrong one is worse than a mark on neither.
    pub fn file(&self, stored: &StoredFile) -> Option<FileId> {
        let graph = self.graph;
        if let Some(file) = graph.file_at(&stored.path) {
            return Some(file);
        }
        let namesakes = &graph.names.get(&Key::of(path::stem(&stored.path))).files;
        if namesakes.len() > limits::WORKSPACE_NAMESAKES {
            return None;
        }
        let mut best = None;
        let mut winner = None;
        for &file in namesakes {
            let fit = self.fit(stored, file);
            if fit >= best {
                winner = (fit > best).then_some(file);
                best = fit;
            }
        }
        winner
    }

    fn fit(&self, stored: &StoredFile, file: FileId) -> Option<Fit> {
        let node = self.graph.node(file);
        let open = node.entry.path.text();
        let is_same_name = Key::of(path::file_name(open)) == Key::of(path::file_name(&stored.path));
        if !is_same_name || node.scope != Scope::Open {
            return None;
        }
        let stored_depth = path::folders(&stored.path).count();
        let open_depth = path::folders(open).count();
        let inner_depth = open_depth.saturating_sub(self.outer_folders);
        let shared_folders = agreeing(&mut path::folders(&stored.path).rev(), &mut path::folders(open).rev());

        let is_same_path =
            shared_folders == stored_depth && (inner_depth..=open_depth).contains(&stored_depth);
        let is_nested = shared_folders >= stored_depth.min(inner_depth);
        let is_same_size = stored.size.is_none_or(|size| u64::from(size) == node.entry.size);
        let signs = usize::from(is_nested) + usize::from(shared_folders > 0) + usize::from(is_same_size);
        (is_same_path || signs >= 2).then_some(Fit { is_same_path, shared_folders, is_same_size })
    }
}

/// For how many folders two paths run alike.
fn agreeing(one: &mut dyn Iterator<Item = &str>, other: &mut dyn Iterator<Item = &str>) -> usize {
    one.zip(other).take_while(|(one, other)| Key::of(one) == Key::of(other)).count()
}

/// How to store the file at a path, which need not be open.
pub(super) fn stored(graph: &Graph, path: &str) -> StoredFile {
    let size = graph.file_at(path).and_then(|file| graph.entry(file).size.try_into().ok());
    StoredFile { path: path.to_owned(), size }
}
