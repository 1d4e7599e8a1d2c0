//! Adding and removing files, and resolving again whatever that may have changed.

use hashbrown::{HashMap, HashSet};

use super::{
    entry::Entry,
    finder::Finder,
    graph::{Graph, Node},
    linked::Linked,
    names::{Asker, Pick},
    resolve,
    room::Room,
    scope::Scope,
    target::FileId,
};
use crate::{
    asset::Format,
    base::{Key, Name, limits, sort},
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
    sealed_folders: HashMap<String, Scope>,
    /// For each path that was taken, the last `copy` folder that a file went into.
    copies: HashMap<String, usize>,
    /// Since the last linking: the files that were added, and the keys whose files or picks changed.
    added: Vec<FileId>,
    changed_keys: HashSet<Key>,
    has_removals: bool,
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

    /// Whether a file has this path.
    pub fn contains(&self, path: &str) -> bool {
        self.graph.file_at(path).is_some()
    }

    /// As [`Entry::read_head`], but spends no time on a file that [`Self::insert`] is sure to refuse.
    pub fn read(&self, path: impl Into<Name>, head: &[u8], size: u64) -> Entry {
        let path = path.into();
        let is_readable = size <= limits::FILE_BYTES && path.len() <= limits::TEXT_BYTES;
        if is_readable && self.room.rules_out(Format::of(&path, head), size) {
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
        if self.contains(&entry.path) {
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
        let scope = self.scope_of(&entry.path);
        self.graph.nodes.push(Some(Node { entry, scope, resolutions: Vec::new(), rival: None }));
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
        let key = Key::of(name);
        let scope = self.scope_of(path);
        let picks = &mut self.graph.names.get_mut(&key).picks;
        if path.is_empty() {
            picks.clear();
        } else {
            picks.retain(|pick| pick.scope != scope);
            picks.push(Pick { scope, path: path.to_owned() });
        }
        self.changed_keys.insert(key);
        self.graph.revision += 1;
    }

    /// Makes the files below a top folder keep to themselves. No file or pick outside affects them, nor they it,
    /// except that a name which they lack is looked for among the files that are opened later.
    pub fn seal(&mut self, folder: &str) {
        let scope = Scope::Sealed { number: self.sealed_folders.len(), first_later_file: self.next_id() };
        if self.sealed_folders.try_insert(folder.to_owned(), scope).is_err() {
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
        self.graph.focus = self.sealed_folders.get(folder).copied();
        self.graph.revision += 1;
    }

    /// Resolves whatever has changed.
    pub fn link(&mut self) -> Linked<'_> {
        if !self.added.is_empty() || !self.changed_keys.is_empty() {
            self.restore_order();
            self.resolve_again();
            self.added.clear();
            self.changed_keys.clear();
            self.has_removals = false;
        }
        Linked::new(&self.graph)
    }

    fn next_id(&self) -> FileId {
        FileId::at(self.graph.nodes.len())
    }

    fn scope_of(&self, path: &str) -> Scope {
        let sealed = top_folder(path).and_then(|folder| self.sealed_folders.get(folder));
        sealed.copied().unwrap_or(Scope::Open)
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

    /// Puts every list of files in path order, without the files that were removed.
    fn restore_order(&mut self) {
        let Graph { nodes, names, in_path_order, .. } = &mut self.graph;
        for key in &self.changed_keys {
            let namesakes = names.get_mut(key);
            put_in_path_order(&mut namesakes.files, nodes);
            namesakes.askers.retain(|asker| nodes[asker.file.position()].is_some());
        }
        if !self.added.is_empty() || self.has_removals {
            in_path_order.extend(&self.added);
            put_in_path_order(in_path_order, nodes);
        }
    }

    fn resolve_again(&mut self) {
        let graph = &self.graph;
        let mut finder = Finder::new(graph);
        let mut is_stale = vec![false; graph.nodes.len()];
        for file in &self.added {
            is_stale[file.position()] = true;
        }
        let mut rivals = Vec::new();
        for key in &self.changed_keys {
            let namesakes = graph.names.get(key);
            for asker in &namesakes.askers {
                is_stale[asker.file.position()] = true;
            }
            for &file in namesakes.files.iter().filter(|&&file| graph.entry(file).keys[0] == *key) {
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
            self.node_mut(file).resolutions = resolutions;
        }
        for (file, rival) in rivals {
            self.node_mut(file).rival = rival;
        }
    }

    fn node_mut(&mut self, file: FileId) -> &mut Node {
        self.graph.nodes[file.position()].as_mut().expect("only open files are resolved")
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
