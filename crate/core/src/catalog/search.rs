//! What typed words find: a file or part, by any name that the page shows for it.

use super::{graph::Graph, materials, missing, target::Target};
use crate::{asset::Role, base::Key, prelude::*};

/// Why something was found, the best reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// A word is the whole of its name.
    Exact,
    /// A word is the whole name of something that it asks for in vain.
    ExactLack,
    /// A word is in its name.
    Name,
    /// A word is in the label that its file gives it.
    Label,
    /// A word is in the name of something that it lacks.
    Lack,
    /// The words are all in its file's path, or in its row's remark.
    Place,
}

/// Each word must be in a name or in the path. Letter case is ignored.
#[derive(Default)]
pub(super) struct Search {
    words: Vec<Word>,
}

impl Search {
    pub fn of(text: &str) -> Self {
        Self { words: text.split_whitespace().map(Word::of).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How a row fits, if it does. `remark` is whatever else the row says.
    pub fn fit(&self, graph: &Graph, target: Target, remark: &str) -> Option<Fit> {
        let path = Key::of(graph.path(target.file));
        let remark = Key::of(remark);
        let mut best = Fit::Place;
        for word in &self.words {
            match word.fit(graph, target) {
                Some(fit) => best = best.min(fit),
                None if word.is_in_path(&path) || word.is_in(&remark) => {}
                None => return None,
            }
        }
        Some(best)
    }

    /// Whether a search of everything lists it. A part needs a word of its own, or a file would bring all its parts.
    pub fn singles_out(&self, graph: &Graph, target: Target) -> bool {
        if target.is_whole_file() {
            return true;
        }
        if graph.kind(target).is_searched() {
            return self.words.iter().any(|word| word.fit(graph, target).is_some());
        }
        // Other parts only stand for something else, which is found in their place unless it is missing.
        self.lack_of(graph, target).is_some()
    }

    /// What a row must add, for a reader to see why it was found.
    pub fn reason(&self, graph: &Graph, target: Target, fit: Fit) -> Option<String> {
        if let Some(label) = graph.entry(target.file).outline.label(target.part) {
            return Some(label.to_owned());
        }
        let lack = self.lack_of(graph, target).filter(|_| matches!(fit, Fit::ExactLack | Fit::Lack))?;
        Some(format!("lacks {lack}"))
    }

    /// The name of something that a part lacks, and that a word is in.
    fn lack_of(&self, graph: &Graph, target: Target) -> Option<String> {
        self.words.iter().find_map(|word| word.lack_of(graph, target))
    }
}

struct Word {
    key: Key,
    /// With `/` for each `\`, as the catalog writes paths.
    path_key: Key,
    is_pattern: bool,
}

impl Word {
    fn of(text: &str) -> Self {
        Self {
            key: Key::of(text),
            path_key: Key::of(&text.replace('\\', "/")),
            is_pattern: text.contains('*'),
        }
    }

    fn is_in(&self, name: &str) -> bool {
        name.contains(&*self.key) || (self.is_pattern && fits_pattern(&self.key, name))
    }

    /// A pattern may start at any folder.
    fn is_in_path(&self, path: &str) -> bool {
        let mut tails = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).chain([path]);
        path.contains(&*self.path_key)
            || (self.is_pattern && tails.any(|tail| fits_pattern(&self.path_key, tail)))
    }

    fn fit(&self, graph: &Graph, target: Target) -> Option<Fit> {
        let by_name = if target.is_whole_file() {
            self.fit_of_file(graph, target)
        } else {
            self.fit_of_part(graph, target)
        };
        if by_name.is_some() {
            return by_name;
        }
        let label = graph.entry(target.file).outline.label(target.part);
        if label.is_some_and(|label| self.is_in(&Key::of(label))) {
            return Some(Fit::Label);
        }
        let lack = self.lack_of(graph, target)?;
        Some(if Key::of(&lack) == self.key { Fit::ExactLack } else { Fit::Lack })
    }

    fn fit_of_file(&self, graph: &Graph, file: Target) -> Option<Fit> {
        let entry = graph.entry(file.file);
        if *entry.stem() == self.key {
            return Some(Fit::Exact);
        }
        self.fit_of_name(&Key::of(entry.path.file_name()))
    }

    fn fit_of_part(&self, graph: &Graph, target: Target) -> Option<Fit> {
        let part = graph.part(target);
        if part.kind.is_numbered() {
            // A few letters of "slice" would find every slice.
            let is_in_title = self.key == part.key || *self.key == *part.kind.name();
            return is_in_title.then_some(Fit::Name);
        }
        let by_name = self.fit_of_name(&part.key);
        let is_material = matches!(part.kind.role(), Role::SharedMaterial | Role::OwnMaterial);
        if by_name.is_none() && is_material && self.key.contains(':') {
            return self.fit_of_name(&Key::of(&materials::qualified_name(graph, target)));
        }
        by_name
    }

    fn fit_of_name(&self, name: &Key) -> Option<Fit> {
        if *name == self.key {
            return Some(Fit::Exact);
        }
        self.is_in(name).then_some(Fit::Name)
    }

    /// A part lacks what its own broken references name, and a material also the maps at the ends of its chains.
    fn lack_of(&self, graph: &Graph, target: Target) -> Option<String> {
        let mut found = None;
        let mut consider = |name: &str| {
            let key = Key::of(name);
            let is_first = found.is_none() && !name.is_empty() && self.is_in(&key);
            if is_first || key == self.key {
                found = Some(name.to_owned());
            }
        };
        for edge in graph.edges(target) {
            let Some(absence) = edge.absence() else { continue };
            consider(&edge.reference.name);
            consider(&(absence.subject)(edge.reference));
        }
        if matches!(graph.role(target), Role::SharedMaterial | Role::OwnMaterial) {
            missing::each_of(graph, target, &mut |edge| consider(edge.reference.file_name()));
        }
        found
    }
}

/// Whether `pattern` has a `*`, which stands for any letters, and spells the whole of `text`.
fn fits_pattern(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return false };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(after_start) = text.strip_prefix(start) else { return false };
    let Some(mut between) = after_start.strip_suffix(end) else { return false };
    for piece in middle.split('*') {
        let Some(position) = between.find(piece) else { return false };
        between = &between[position + piece.len()..];
    }
    true
}
