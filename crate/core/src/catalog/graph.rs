//! The open files and the edges between their parts. Every question that a catalog answers is a walk over these.

use hashbrown::HashMap;

use super::{
    edge::{Edge, Resolution},
    entry::Entry,
    names::Names,
    scope::Scope,
    target::{FileId, Target},
    workspace::{
        bound::{Choices, Remarks},
        format::{Lack, Workspace},
    },
};
use crate::{
    asset::{Branch, Contender, Kind, Part, Role},
    base::Key,
    prelude::*,
};

/// An entry, and what has been worked out about it from the other files.
pub(super) struct Node {
    pub entry: Entry,
    pub scope: Scope,
    /// For each of the entry's references.
    pub resolutions: Vec<Resolution>,
    /// The file of the same name that references prefer, other things being equal.
    pub rival: Option<FileId>,
    /// The file whose palette the user has given it.
    pub palette: Option<FileId>,
}

#[derive(Default)]
pub(crate) struct Graph {
    /// By id. A removed file leaves a gap.
    pub(super) nodes: Vec<Option<Node>>,
    pub(super) by_path: HashMap<String, FileId>,
    pub(super) in_path_order: Vec<FileId>,
    /// The only scope that is listed and counted, if not all are.
    pub(super) focus: Option<Scope>,
    pub(super) sealed_folders: HashMap<String, Scope>,
    pub(super) names: Names,
    pub(super) workspace: Workspace,
    /// Its marks and its choices, as far as their files are open.
    pub(super) remarks: Remarks,
    pub(super) choices: Choices,
    /// The formats that the host decodes itself.
    pub(super) host_formats: &'static [&'static str],
    /// Changes whenever any answer may have.
    pub(super) revision: u64,
}

impl Graph {
    pub(super) fn node(&self, file: FileId) -> &Node {
        self.nodes[file.position()].as_ref().expect("a linked graph leads only to open files")
    }

    pub(super) fn node_mut(&mut self, file: FileId) -> &mut Node {
        self.nodes[file.position()].as_mut().expect("only open files are resolved")
    }

    pub(super) fn scope_of(&self, path: &str) -> Scope {
        let sealed = path.split_once('/').and_then(|(top_folder, _)| self.sealed_folders.get(top_folder));
        sealed.copied().unwrap_or(Scope::Open)
    }

    /// What the user has chosen for a name that `asker` lacks.
    pub(super) fn substitute_for(&self, asker: FileId, lack: Lack, name: &Key) -> Option<Target> {
        let chosen = &self.names.get(name).substitutes;
        self.node(asker).scope.reaches().find_map(|reach| {
            let mut targets = chosen.iter().filter(|chosen| chosen.lack == lack).map(|chosen| chosen.target);
            targets.find(|target| reach.holds(target.file, self.node(target.file).scope))
        })
    }

    /// The file whose palette the user has given an image.
    pub fn palette_of(&self, image: FileId) -> Option<FileId> {
        self.node(image).palette
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn file_count(&self) -> usize {
        if self.focus.is_some() { self.files().count() } else { self.by_path.len() }
    }

    pub fn file_at(&self, path: &str) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    /// Every file in focus, in path order.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &Entry)> {
        let in_focus = self.in_path_order.iter().filter(|&&file| self.is_in_focus(file));
        in_focus.map(|&file| (file, self.entry(file)))
    }

    pub fn is_in_focus(&self, file: FileId) -> bool {
        self.focus.is_none_or(|scope| self.node(file).scope == scope)
    }

    pub fn entry(&self, file: FileId) -> &Entry {
        &self.node(file).entry
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.entry(file).path
    }

    pub fn part(&self, target: Target) -> &Part {
        self.entry(target.file).outline.part(target.part)
    }

    pub fn kind(&self, target: Target) -> Kind {
        self.part(target).kind
    }

    pub fn role(&self, target: Target) -> Role {
        self.kind(target).role()
    }

    /// The file itself, and then its parts.
    pub fn targets_in(&self, file: FileId) -> impl Iterator<Item = Target> {
        self.entry(file).outline.parts().map(move |(part, _)| Target { file, part })
    }

    /// Every file and part in focus, in path order.
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.files().flat_map(|(file, _)| self.targets_in(file))
    }

    pub fn parts_of(&self, file: FileId, kind: Kind) -> impl Iterator<Item = Target> {
        self.targets_in(file).filter(move |&target| self.kind(target) == kind)
    }

    /// The name that people know it by.
    pub fn title(&self, target: Target) -> String {
        if target.is_whole_file() {
            self.entry(target.file).path.file_name().to_owned()
        } else {
            self.part(target).title()
        }
    }

    /// A part's references, with what each stands for.
    pub fn edges(&self, from: Target) -> impl Iterator<Item = Edge<'_>> {
        let node = self.node(from.file);
        let outline = &node.entry.outline;
        let positions = outline.references_of(from.part);
        let references = &outline.references()[positions.clone()];
        let resolutions = &node.resolutions[positions];
        references.iter().zip(resolutions).map(move |(reference, &resolution)| Edge {
            from,
            reference,
            resolution,
        })
    }

    pub fn edges_on(&self, from: Target, branch: Branch) -> impl Iterator<Item = Edge<'_>> {
        self.edges(from).filter(move |edge| edge.branch() == branch)
    }

    /// The references of a file and all of its parts.
    pub fn edges_in(&self, file: FileId) -> impl Iterator<Item = Edge<'_>> {
        self.targets_in(file).flat_map(|target| self.edges(target))
    }

    /// What a part's first reference on a branch stands for.
    pub fn follow(&self, from: Target, branch: Branch) -> Option<Target> {
        self.edges_on(from, branch).next()?.target()
    }

    /// A part, and each that its first reference on a branch leads to in turn.
    pub fn descent(&self, from: Target, branch: Branch) -> impl Iterator<Item = Target> {
        core::iter::successors(Some(from), move |&target| self.follow(target, branch))
    }

    /// The references on the way from a part to its image, of which the last may lead nowhere.
    pub fn way_to_pixels(&self, from: Target) -> impl Iterator<Item = Edge<'_>> {
        let parts = self.descent(from, Branch::TowardPixels);
        parts.filter_map(|part| self.edges_on(part, Branch::TowardPixels).next())
    }

    /// The image or slice that a part is, or that its chain reaches.
    pub fn pixels_of(&self, from: Target) -> Option<Target> {
        self.descent(from, Branch::TowardPixels).find(|&target| self.role(target) == Role::Pixels)
    }

    /// Whether a file is in a format that the core or the host reads.
    pub fn is_understood(&self, file: FileId) -> bool {
        let format = self.entry(file).format;
        format.is_decoded() || self.host_formats.contains(&format.name)
    }

    pub fn can_decode(&self, file: FileId) -> bool {
        self.entry(file).kind().role() == Role::Pixels && self.is_understood(file)
    }

    /// Whether a file is an image that can be decoded whole.
    pub fn can_draw(&self, file: FileId) -> bool {
        self.entry(file).is_sound() && self.can_decode(file)
    }

    pub fn contender(&self, file: FileId) -> Contender<'_> {
        let entry = self.entry(file);
        Contender {
            path: &entry.path,
            kind: entry.kind(),
            format: entry.format.name,
            is_sound: entry.is_sound() && self.is_understood(file),
        }
    }
}
