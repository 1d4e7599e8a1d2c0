//! Every file that is worth asking for, with what it would mend.

use core::cmp::Reverse;

use hashbrown::{HashMap, HashSet};
use strum::EnumCount;

use super::{
    edge::{Edge, Miss},
    graph::Graph,
    link::Suggestion,
    materials, status,
    suggest::Suggester,
    target::{FileId, Target},
    workspace::format::Lack,
};
use crate::{
    asset::{Branch, Kind, LinkRole},
    base::{Code, Key, limits, sort},
    prelude::*,
};

/// Why a file is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumCount)]
pub(crate) enum Trouble {
    MissingLibrary,
    MissingObject,
    MissingMap,
    MissingOther,
    /// It is here, and not all of it can be read.
    Damaged,
    /// It is here and sound, and lacks a part that is named.
    Incomplete,
}

/// A file to ask for.
pub(crate) struct Want<'a> {
    pub trouble: Trouble,
    /// What it is known by: the key of a missing name, or of a path.
    key: Key,
    /// The copy that is here, if any is.
    pub file: Option<FileId>,
    /// The references that it would mend. One may be there twice.
    pub edges: Vec<Edge<'a>>,
    /// The materials and surfaces that it would mend, as the overview counts them.
    pub materials: Vec<Target>,
    /// The files other than libraries that it would mend.
    pub users: Vec<User>,
    /// The parts of those files whose chains it would mend.
    parts: Vec<Target>,
    /// What the user has chosen in its place.
    pub substitute: Option<Target>,
    /// Files with near names. Only the first [`limits::SUGGESTED_NAMES`] of each trouble have any.
    pub near: Vec<Suggestion>,
}

/// A file that a wanted one would mend.
#[derive(Clone, Copy)]
pub(crate) struct User {
    pub file: FileId,
    /// The part that names the wanted file, if all of this file's chains to it pass through one.
    pub through: Option<Target>,
}

impl Want<'_> {
    /// The scenes that load an object, or a layer of one, that it would mend.
    pub fn scenes_beyond(&self, graph: &Graph) -> Vec<FileId> {
        let mut mended: HashSet<Target> = self.parts.iter().copied().collect();
        mended.extend(self.users.iter().map(|user| Target::whole(user.file)));
        let is_mended = |edge: Edge| edge.target().is_some_and(|target| mended.contains(&target));
        let mut scenes = Vec::new();
        for (file, entry) in graph.files() {
            if entry.kind() == Kind::Scene && graph.edges_in(file).any(is_mended) {
                scenes.push(file);
            }
        }
        scenes
    }

    fn add_material(&mut self, material: Target) {
        if self.materials.last() != Some(&material) {
            self.materials.push(material);
        }
    }

    fn add_user(&mut self, part: Target, edge: Edge) {
        if self.parts.last() != Some(&part) {
            self.parts.push(part);
        }
        match self.users.last_mut() {
            Some(user) if user.file == part.file => {
                user.through = user.through.filter(|&one| one == edge.from);
            }
            _ => self.users.push(User { file: part.file, through: Some(edge.from) }),
        }
    }

    fn rank(&self) -> (Trouble, Reverse<usize>, Reverse<usize>, &Key) {
        (self.trouble, Reverse(self.users.len()), Reverse(self.materials.len()), &self.key)
    }
}

/// By trouble, and within each, the most useful first.
pub(crate) fn ranked(graph: &Graph) -> Vec<Want<'_>> {
    let mut tally = Tally::new(graph);
    tally.add_damaged_files();
    tally.add_materials();
    tally.add_users();
    tally.add_edges();
    let mut wants = tally.wants;
    sort::by(&mut wants, |a, b| a.rank().cmp(&b.rank()));

    let suggester = Suggester::new(graph);
    for alike in wants.chunk_by_mut(|a, b| a.trouble == b.trouble) {
        for (position, want) in alike.iter_mut().enumerate() {
            add_guesses(graph, &suggester, want, position);
        }
    }
    wants
}

fn add_guesses(graph: &Graph, suggester: &Suggester, want: &mut Want, position: usize) {
    let Some(&edge) = want.edges.first().filter(|_| want.file.is_none()) else { return };
    let Some(lack) = edge.lack() else {
        // This search goes through every file, where the other goes only through the unused.
        if position < limits::REPORT_DETAILED_FILES {
            want.near = suggester.for_link(edge);
        }
        return;
    };
    want.substitute = graph.substitute_for(edge.from.file, lack, &want.key);
    if position < limits::SUGGESTED_NAMES {
        want.near = suggester.unused_near(lack, edge.reference.file_name());
    }
}

/// What would mend one reference.
enum Remedy {
    FileNamed(Trouble, Key),
    OtherCopy(Trouble, FileId),
}

fn remedy(graph: &Graph, edge: Edge) -> Option<Remedy> {
    if let Some(lack) = edge.lack() {
        let trouble = if lack == Lack::Map { Trouble::MissingMap } else { Trouble::MissingObject };
        return Some(Remedy::FileNamed(trouble, Key::of(edge.reference.file_name())));
    }
    if matches!(edge.resolution, Err(Miss::NoFile)) {
        let is_library = edge.absence()?.role == LinkRole::Is(Kind::Library);
        let trouble = if is_library { Trouble::MissingLibrary } else { Trouble::MissingOther };
        return Some(Remedy::FileNamed(trouble, Key::of(&name_to_ask_for(edge))));
    }
    let file = edge.file()?;
    let entry = graph.entry(file);
    let fault = status::fault(graph, edge);
    if !entry.is_sound() {
        let is_used_whole = entry.kind().is_used_whole() && file != edge.from.file;
        return (fault.is_some() || is_used_whole).then_some(Remedy::OtherCopy(Trouble::Damaged, file));
    }
    let lacks_part = matches!(
        fault?,
        Code::MissingMaterial | Code::MissingTexture | Code::MissingRamp | Code::MissingLayer
    );
    lacks_part.then_some(Remedy::OtherCopy(Trouble::Incomplete, file))
}

/// `wood.tga`, or where a reference gives only a stem, `scorch.vtx, .tga or .bsl`.
pub(crate) fn name_to_ask_for(edge: Edge) -> String {
    let mut name = edge.reference.file_name().to_owned();
    let Some(wanted) = &edge.reference.file else { return name };
    if let Some(extension) = wanted.choice().strip_prefix("*.") {
        return format!("any .{extension} file");
    }
    let extensions = wanted.search.extensions;
    for (position, extension) in extensions.iter().enumerate() {
        name += match position {
            0 => ".",
            _ if position + 1 == extensions.len() => " or .",
            _ => ", .",
        };
        name += extension;
    }
    name
}

/// Calls `visit` with each reference along a part's chains that another file would mend.
fn each_fault<'a>(graph: &'a Graph, from: Target, visit: &mut dyn FnMut(Edge<'a>, Remedy)) {
    for edge in graph.edges(from) {
        let leads_on = edge.branch() == Branch::TowardPixels && !graph.part(from).is_damaged;
        if let Some(remedy) = remedy(graph, edge) {
            visit(edge, remedy);
        } else if let Some(next) = edge.target().filter(|_| leads_on) {
            each_fault(graph, next, visit);
        }
    }
}

struct Tally<'a> {
    graph: &'a Graph,
    wants: Vec<Want<'a>>,
    /// Positions in `wants`, by trouble and name.
    by_name: [HashMap<Key, usize>; Trouble::COUNT],
    /// The same, by file.
    by_file: Vec<Option<usize>>,
}

impl<'a> Tally<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self { graph, wants: Vec::new(), by_name: Default::default(), by_file: vec![None; graph.nodes.len()] }
    }

    fn add_damaged_files(&mut self) {
        for (file, _) in self.graph.files().filter(|(_, entry)| !entry.is_sound()) {
            self.insert(Remedy::OtherCopy(Trouble::Damaged, file));
        }
    }

    fn add_materials(&mut self) {
        for material in materials::counted(self.graph) {
            each_fault(self.graph, material, &mut |edge, remedy| {
                self.want_for(edge, remedy).add_material(material);
            });
        }
    }

    fn add_users(&mut self) {
        let graph = self.graph;
        for (file, _) in graph.files().filter(|(_, entry)| entry.kind() != Kind::Library) {
            for part in graph.targets_in(file) {
                each_fault(graph, part, &mut |edge, remedy| self.want_for(edge, remedy).add_user(part, edge));
            }
        }
    }

    /// A reference that nothing leads to makes no file wanted.
    fn add_edges(&mut self) {
        let graph = self.graph;
        for (file, _) in graph.files() {
            for edge in graph.edges_in(file) {
                if let Some(position) = remedy(graph, edge).and_then(|remedy| self.position(&remedy)) {
                    self.wants[position].edges.push(edge);
                }
            }
        }
    }

    fn position(&self, remedy: &Remedy) -> Option<usize> {
        match remedy {
            Remedy::FileNamed(trouble, name) => self.by_name[*trouble as usize].get(name).copied(),
            Remedy::OtherCopy(_, file) => self.by_file[file.position()],
        }
    }

    /// It keeps the first edge, which may lie in a file that is out of focus.
    fn want_for(&mut self, edge: Edge<'a>, remedy: Remedy) -> &mut Want<'a> {
        let position = self.position(&remedy).unwrap_or_else(|| self.insert(remedy));
        let want = &mut self.wants[position];
        if want.edges.is_empty() {
            want.edges.push(edge);
        }
        want
    }

    fn insert(&mut self, remedy: Remedy) -> usize {
        let position = self.wants.len();
        match remedy {
            Remedy::FileNamed(trouble, name) => {
                self.by_name[trouble as usize].insert(name.clone(), position);
                self.push(trouble, name, None);
            }
            Remedy::OtherCopy(trouble, file) => {
                self.by_file[file.position()] = Some(position);
                self.push(trouble, Key::of(self.graph.path(file)), Some(file));
            }
        }
        position
    }

    fn push(&mut self, trouble: Trouble, key: Key, file: Option<FileId>) {
        self.wants.push(Want {
            trouble,
            key,
            file,
            edges: Vec::new(),
            materials: Vec::new(),
            users: Vec::new(),
            parts: Vec::new(),
            substitute: None,
            near: Vec::new(),
        });
    }
}
