//! Adding and removing files, and resolving again whatever that may have changed.

use hashbrown::{HashMap, HashSet};

use super::{
    address::Address,
    entry::Entry,
    finder::Finder,
    graph::{Graph, Node},
    linked::Linked,
    names::Asker,
    resolve,
    room::Room,
    scope::Scope,
    target::FileId,
    workspace::{
        binding, decisions,
        edit::{self, EditError},
        format::{Lack, Workspace, WorkspaceError},
    },
};
use crate::{
    asset::Format,
    base::{Key, Name, Remark, limits, sort},
    prelude::*,
};

/// A set of files. Adding or removing one relinks only the files that ask for its name.
///
/// ```
/// use texeltrace::{Catalog, Entry};
///
/// let mut catalog = Catalog::new(&[]);
/// catalog.insert(Entry::read("GAUGE/RADAR.GIM", b"[vertices]\nv0=0,0,0\n[level0]\nlinelist=hull v0 v1"));
/// let report = catalog.link().report();
/// assert_eq!(report.findings[0].to_string(), "GAUGE/RADAR.GIM, line 4: Vertex \"v1\" is not defined in [vertices].");
/// ```
#[derive(Default)]
pub struct Catalog {
    graph: Graph,
    room: Room,
    /// For each path that was taken, the last `copy` folder that a file went into.
    copies: HashMap<String, usize>,
    /// Since the last linking: the files that were added, and the keys whose files changed.
    added: Vec<FileId>,
    changed_keys: HashSet<Key>,
    has_removals: bool,
    has_new_workspace: bool,
}

impl Catalog {
    /// An empty catalog, for a host that can itself decode these formats, such as `JPEG`.
    pub fn new(host_formats: &'static [&'static str]) -> Self {
        Self { graph: Graph { host_formats, ..Graph::default() }, ..Self::default() }
    }

    /// The number of files.
    pub fn len(&self) -> usize {
        self.graph.by_path.len()
    }

    /// Whether there are no files.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// As [`Entry::read_head`], but spends no time on a file that [`Self::insert`] is sure to refuse.
    pub fn read(&self, path: impl Into<Name>, head: &[u8], size: u64) -> Entry {
        let path = path.into();
        let is_readable = size <= limits::FILE_BYTES && path.len() <= limits::TEXT_BYTES;
        if is_readable && self.room.has_refused() && self.room.rules_out(Format::of(&path, head), size) {
            return Entry::crowded_out(path, size);
        }
        Entry::read_head(path, head, size)
    }

    /// Adds a file, and returns its path. Nothing is ever replaced: if the path is taken, the file
    /// keeps its name but goes into a folder `copy 2`, with a finding. Past [`limits::RECORDS`], it is only listed.
    pub fn insert(&mut self, mut entry: Entry) -> &str {
        if !self.room.take(&entry) {
            entry = entry.into_crowded_out();
        }
        if self.graph.file_at(&entry.path).is_some() {
            let folder = self.free_copy_folder(&entry.path);
            entry.move_aside(&folder);
        }
        let file = self.next_id();
        for key in &entry.keys {
            self.graph.names.get_mut(key).files.push(file);
        }
        for (position, reference) in entry.outline.references().iter().enumerate() {
            for key in reference.file.iter().flat_map(|wanted| wanted.every_key()) {
                self.graph.names.get_mut(key).askers.push(Asker { file, reference: position });
            }
        }
        self.note_change_of(&entry);
        self.added.push(file);
        self.graph.by_path.insert(entry.path.to_string(), file);
        let scope = self.graph.scope_of(&entry.path);
        self.graph.nodes.push(Some(Node {
            entry,
            scope,
            resolutions: Vec::new(),
            rival: None,
            palette: None,
        }));
        self.graph.path(file)
    }

    /// Removes a file, and returns whether it was there.
    pub fn remove(&mut self, path: &str) -> bool {
        let Some(file) = self.graph.by_path.remove(path) else { return false };
        if let Some(node) = self.graph.nodes[file.position()].take() {
            self.room.free(&node.entry);
            self.note_change_of(&node.entry);
        }
        self.has_removals = true;
        true
    }

    /// Prefers the file at `path` to others that answer to `name`, which is a [`crate::Link::choice`].
    /// An empty path goes back to the usual order.
    pub fn pick(&mut self, name: &str, path: &str) {
        edit::pick(&mut self.graph, name, path);
        self.has_new_workspace = true;
    }

    /// The user's marks and choices, including those that match no open file.
    pub fn workspace(&self) -> &Workspace {
        &self.graph.workspace
    }

    /// Replaces every mark and choice. Each applies whenever its files are open.
    pub fn set_workspace(&mut self, workspace: Workspace) {
        self.graph.workspace = workspace;
        self.has_new_workspace = true;
    }

    /// As [`Workspace::merge`], unless the result could not be read again.
    pub fn merge_workspace(&mut self, other: Workspace) -> Result<(), WorkspaceError> {
        let mut merged = self.workspace().clone();
        merged.merge(other);
        self.set_workspace(merged.within_limit()?);
        Ok(())
    }

    /// Marks a file or part, or with `None`, takes its mark and its note away.
    pub fn mark(&mut self, address: &Address, remark: Option<Remark>) -> Result<(), EditError> {
        let edited = edit::mark(self.link().graph, address, remark)?;
        self.accept(edited)
    }

    /// The same for the finding of a file that has this offset and message.
    pub fn mark_finding(
        &mut self,
        path: &str,
        offset: usize,
        message: &str,
        remark: Option<Remark>,
    ) -> Result<(), EditError> {
        let edited = edit::mark_finding(self.link().graph, path, offset, message, remark)?;
        self.accept(edited)
    }

    /// Uses an image, a slice or an object wherever `name` is missing, or with `None`, stops doing so.
    pub fn substitute(&mut self, missing: Lack, name: &str, with: Option<&Address>) -> Result<(), EditError> {
        let edited = edit::substitute(self.link().graph, missing, name, with)?;
        self.accept(edited)
    }

    /// Shows an indexed image in the palette of another, or with `None`, in its own.
    pub fn apply_palette(&mut self, path: &str, from: Option<&str>) -> Result<(), EditError> {
        let edited = edit::palette(self.link().graph, path, from)?;
        self.accept(edited)
    }

    /// Drops the marks and choices that match nothing that is open.
    pub fn forget_unmatched(&mut self) {
        let rest = decisions::without_unmatched(self.link().graph);
        self.set_workspace(rest);
    }

    fn accept(&mut self, edited: Workspace) -> Result<(), EditError> {
        self.set_workspace(edited.within_limit().map_err(|_| EditError::Full)?);
        Ok(())
    }

    /// Makes the files below a top folder keep to themselves. No file or pick outside affects them, nor they it,
    /// except that a name which they lack is looked for among the files that are opened later.
    pub fn seal(&mut self, folder: &str) {
        let scope =
            Scope::Sealed { number: self.graph.sealed_folders.len(), first_later_file: self.next_id() };
        if self.graph.sealed_folders.try_insert(folder.to_owned(), scope).is_err() {
            return;
        }
        for (position, node) in self.graph.nodes.iter_mut().enumerate() {
            let Some(node) = node.as_mut().filter(|node| top_folder(&node.entry.path) == Some(folder)) else {
                continue;
            };
            node.scope = scope;
            self.changed_keys.extend(node.entry.keys.iter().cloned());
            self.added.push(FileId::at(position));
        }
        self.graph.revision += 1;
    }

    /// Narrows the overview, the report and all lists to a sealed folder. Any other name brings back every file.
    pub fn focus(&mut self, folder: &str) {
        self.graph.focus = self.graph.sealed_folders.get(folder).copied();
        self.graph.revision += 1;
    }

    /// Resolves whatever has changed.
    pub fn link(&mut self) -> Linked<'_> {
        if !self.added.is_empty() || !self.changed_keys.is_empty() || self.has_new_workspace {
            self.restore_order();
            let has_new_choices = binding::bind(&mut self.graph);
            if has_new_choices {
                self.note_new_choices();
            }
            self.resolve_again(has_new_choices);
            self.added.clear();
            self.changed_keys.clear();
            self.has_removals = false;
            self.has_new_workspace = false;
        }
        Linked::new(&self.graph)
    }

    fn next_id(&self) -> FileId {
        FileId::at(self.graph.nodes.len())
    }

    fn free_copy_folder(&mut self, path: &str) -> String {
        let number = self.copies.entry_ref(path).or_insert(1);
        loop {
            *number += 1;
            let folder = format!("copy {number}/");
            if self.graph.file_at(&format!("{folder}{path}")).is_none() {
                return folder;
            }
        }
    }

    fn note_change_of(&mut self, entry: &Entry) {
        self.changed_keys.extend(entry.keys.iter().cloned());
        // A name's claim on a short name's file depends on what other names there are.
        let wanted_files = entry.outline.references().iter().flat_map(|reference| &reference.file);
        let dos_keys = wanted_files.flat_map(|wanted| &wanted.dos_key);
        let contested = dos_keys.filter(|key| !self.graph.names.get(key).files.is_empty());
        self.changed_keys.extend(contested.cloned());
        self.graph.revision += 1;
    }

    /// A pick, or the end of one, also decides which namesakes are shadowed.
    fn note_new_choices(&mut self) {
        let graph = &self.graph;
        for &file in &graph.in_path_order {
            if graph.node(file).rival.is_some() {
                self.changed_keys.insert(graph.entry(file).stem().clone());
            }
        }
        self.changed_keys.extend(graph.choices.picks.iter().map(|(name, _)| name.clone()));
        self.graph.revision += 1;
    }

    /// Puts every list of files in path order, without the files that were removed.
    fn restore_order(&mut self) {
        let Graph { nodes, names, in_path_order, .. } = &mut self.graph;
        for key in &self.changed_keys {
            put_in_path_order(&mut names.get_mut(key).files, nodes);
        }
        if self.has_removals {
            names.forget_closed(&|file| nodes[file.position()].is_none());
        }
        if !self.added.is_empty() || self.has_removals {
            in_path_order.extend(&self.added);
            put_in_path_order(in_path_order, nodes);
        }
    }

    fn resolve_again(&mut self, is_all_stale: bool) {
        let graph = &self.graph;
        let mut finder = Finder::new(graph);
        let mut is_stale = vec![is_all_stale; graph.nodes.len()];
        for file in &self.added {
            is_stale[file.position()] = true;
        }
        let mut rivals = Vec::new();
        for key in &self.changed_keys {
            let namesakes = graph.names.get(key);
            for asker in &namesakes.askers {
                is_stale[asker.file.position()] = true;
            }
            for &file in namesakes.files.iter().filter(|&&file| graph.entry(file).stem() == key) {
                let is_alone = namesakes.files.len() == 1;
                rivals.push((file, if is_alone { None } else { resolve::rival(graph, &mut finder, file) }));
            }
        }

        let mut resolved = Vec::new();
        for &file in graph.in_path_order.iter().filter(|file| is_stale[file.position()]) {
            let references = graph.entry(file).outline.references().iter();
            let resolutions =
                references.map(|reference| resolve::resolve(graph, &mut finder, file, reference));
            resolved.push((file, resolutions.collect()));
        }

        for (file, resolutions) in resolved {
            self.graph.node_mut(file).resolutions = resolutions;
        }
        for (file, rival) in rivals {
            self.graph.node_mut(file).rival = rival;
        }
    }
}

fn top_folder(path: &str) -> Option<&str> {
    path.split_once('/').map(|(folder, _)| folder)
}

/// The sort finds the run that is in order already, so one more file costs one pass.
fn put_in_path_order(files: &mut Vec<FileId>, nodes: &[Option<Node>]) {
    let sort_key = |file: &FileId| nodes[file.position()].as_ref().map(|node| &node.entry.sort_key);
    files.retain(|file| sort_key(file).is_some());
    sort::by_key(files, sort_key);
    files.dedup();
}
