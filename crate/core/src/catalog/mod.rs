//! The open files, and what their names resolve to. It knows outlines, and no byte layouts.

mod address;
mod chain;
mod entry;
mod listing;
mod needs;
mod notices;
mod overview;
mod report;
mod resolve;
mod status;
mod suggest;
mod users;

use hashbrown::HashMap;

pub use self::{
    address::Address,
    chain::{Candidate, Chain, Link, Outcome, Place, Suggestion},
    entry::Entry,
    listing::{Folder, Listing, Query, Row},
    overview::{Cause, Count, MissingMap, Overview},
    report::{ChainSummary, OtherLink, Report},
    status::Status,
};
pub(crate) use self::{address::Target, resolve::PALETTE};
use crate::{base::order, prelude::*};

/// The files that go by one name, and the files that ask for it.
#[derive(Default)]
struct Name {
    /// In path order, once linked.
    files: Vec<usize>,
    askers: Vec<usize>,
}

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
    /// By file number. Numbers are not reused.
    entries: Vec<Option<Entry>>,
    by_path: HashMap<String, usize>,
    names: HashMap<String, Name>,
    /// The user's choices among files of one name.
    picks: HashMap<String, String>,
    host_formats: &'static [&'static str],
    /// File numbers in path order, once linked.
    order: Vec<usize>,
    /// Files added since then, and names whose files changed.
    added: Vec<usize>,
    changed: Vec<String>,
    revision: u64,
}

/// A catalog whose references are all resolved, and so can answer questions.
#[derive(Clone, Copy)]
pub struct Linked<'a>(&'a Catalog);

impl Catalog {
    /// An empty catalog, for a host that can itself decode these formats, such as `JPEG`.
    pub fn new(host_formats: &'static [&'static str]) -> Self {
        Self { host_formats, ..Self::default() }
    }

    /// The number of files.
    pub fn len(&self) -> usize {
        self.by_path.len()
    }

    /// Whether there are no files.
    pub fn is_empty(&self) -> bool {
        self.by_path.is_empty()
    }

    /// Whether a file has this path.
    pub fn contains(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    /// Adds a file, and returns its path. Nothing is ever replaced: if the path is taken, the file
    /// keeps its name but goes into a folder `copy 2`, with a finding.
    pub fn insert(&mut self, mut entry: Entry) -> &str {
        if let Some(&first) = self.by_path.get(&entry.path) {
            let copies = self.entries[first].as_mut().map_or(&mut entry.copies, |first| &mut first.copies);
            let path = loop {
                *copies += 1;
                let path = format!("copy {copies}/{}", entry.path);
                if !self.by_path.contains_key(&path) {
                    break path;
                }
            };
            entry.move_aside(path);
        }
        let file = self.entries.len();
        for name in entry.names() {
            self.names.entry_ref(&name).or_default().files.push(file);
            self.changed.push(name);
        }
        for name in entry.outline.references.iter().filter_map(resolve::asked_name) {
            let askers = &mut self.names.entry_ref(&*name).or_default().askers;
            if askers.last() != Some(&file) {
                askers.push(file);
            }
        }
        self.by_path.insert(entry.path.clone(), file);
        self.added.push(file);
        self.revision += 1;
        self.entries.push(None);
        &self.entries[file].insert(entry).path
    }

    /// Removes a file, and returns whether it was there.
    pub fn remove(&mut self, path: &str) -> bool {
        let Some(file) = self.by_path.remove(path) else { return false };
        self.changed.extend(self.entries[file].take().iter().flat_map(Entry::names));
        self.revision += 1;
        true
    }

    /// Prefers the file at `path` to others that answer to `name`, which is a [`Link::choice`].
    /// An empty path goes back to the usual order.
    pub fn pick(&mut self, name: &str, path: &str) {
        self.picks.insert(name.to_owned(), path.to_owned());
        self.changed.push(name.to_owned());
        self.revision += 1;
    }

    fn order_added_files(&mut self) {
        let key = |file: usize| self.entries[file].as_ref().map(|entry| &entry.sort_key);
        // One more file is the common case, and needs no sort.
        if let [file] = self.added[..]
            && self.order.len() + 1 == self.by_path.len()
            && key(file).is_some()
        {
            self.order.insert(self.order.partition_point(|&other| key(other) < key(file)), file);
            return self.added.clear();
        }
        self.order.append(&mut self.added);
        put_in_path_order(&mut self.order, &self.entries);
    }

    /// Resolves whatever has changed.
    pub fn link(&mut self) -> Linked<'_> {
        if self.added.is_empty() && self.changed.is_empty() {
            return Linked(self);
        }
        let mut stale = vec![false; self.entries.len()];
        self.added.iter().for_each(|&file| stale[file] = true);
        let changed = order::sorted(core::mem::take(&mut self.changed), Ord::cmp);
        for same in changed.chunk_by(|a, b| a == b) {
            let Some(name) = self.names.get_mut(&same[0]) else { continue };
            name.askers.iter().for_each(|&file| stale[file] = true);
            put_in_path_order(&mut name.files, &self.entries);
            for &file in &name.files {
                self.entries[file].iter_mut().for_each(|entry| entry.has_namesakes = name.files.len() > 1);
            }
        }

        self.order_added_files();
        for position in 0..self.order.len() {
            let file = self.order[position];
            if stale[file] {
                let resolved = Linked(self).resolve_all(file);
                if let Some(entry) = &mut self.entries[file] {
                    entry.resolved = resolved;
                }
            }
        }
        Linked(self)
    }
}

/// Sorts file numbers, and drops those of files that were removed.
fn put_in_path_order(files: &mut Vec<usize>, entries: &[Option<Entry>]) {
    let key = |file: &usize| entries[*file].as_ref().map(|entry| &entry.sort_key);
    files.retain(|file| key(file).is_some());
    if files.len() > 1 {
        *files = order::sorted(core::mem::take(files), |a, b| key(a).cmp(&key(b)));
    }
}

impl<'a> Linked<'a> {
    pub(crate) fn entry(self, file: usize) -> &'a Entry {
        self.0.entries[file].as_ref().expect("only open files are numbered anywhere")
    }

    /// Every file with its number, in path order.
    pub(crate) fn files(self) -> impl Iterator<Item = (usize, &'a Entry)> {
        self.0.order.iter().map(move |&file| (file, self.entry(file)))
    }

    /// Changes whenever the files or picks do.
    pub(crate) fn revision(self) -> u64 {
        self.0.revision
    }

    /// The errors within files, as against those in the links between them.
    pub fn damage(self) -> impl Iterator<Item = &'a crate::base::Finding> {
        self.files().flat_map(|(_, entry)| &entry.findings).filter(|finding| finding.is_error())
    }
}
