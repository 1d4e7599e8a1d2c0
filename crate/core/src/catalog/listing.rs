//! Lists: the tree of files, search results, and everything that a count can be clicked for.

use super::{
    address::Address,
    graph::Graph,
    materials, missing, missing_objects,
    notice::{Notice, Review},
    row::Row,
    status::{self, Status},
    target::Target,
    tree, users,
};
use crate::{
    asset::{Kind, Role},
    base::{Code, Key},
    prelude::*,
};

/// Which rows to list. With nothing set, the tree of files.
#[apply(options)]
pub struct Query {
    /// Words that a name or path must hold. It narrows whatever else is set.
    pub text: String,
    /// Only files or parts of this kind. Among `pictures`, an object is a model too.
    pub kind: Option<Kind>,
    /// The materials and surfaces whose chains end so.
    pub status: Option<Status>,
    /// A missing map's name: the materials and models that it would mend. Or a missing object's: the items.
    pub missing: Option<String>,
    /// The findings with this code and `subject`.
    pub code: Option<Code>,
    /// A [`crate::Cause::subject`].
    pub subject: String,
    /// Everything whose chain passes through this, nearest first.
    pub used_by: Option<Address>,
    /// Only what has a picture: images, slices, materials, models and gauges.
    pub pictures: bool,
    /// Folders that the user has opened or closed, against their default.
    pub toggled: Vec<String>,
}

impl Query {
    fn admits(&self, kind: Kind) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind || (self.pictures && wanted == kind.of_tile()))
    }
}

#[derive(Clone, Copy)]
enum Item {
    Target(Target),
    Notice(Notice),
    Line(tree::Line),
}

/// The answer to a [`Query`], from which rows are made as they scroll into view.
#[derive(Default)]
pub struct Listing(Vec<Item>);

impl Listing {
    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn new(graph: &Graph, query: &Query) -> Self {
        let words = Words::of(query);
        if let Some(code) = query.code {
            let mut notices = Review::new(graph).all();
            notices.retain(|notice| notice.code == code && notice.subject(graph) == query.subject);
            notices.retain(|notice| words.find(graph, notice.target));
            return Self(notices.into_iter().map(Item::Notice).collect());
        }
        let Some(mut targets) = select(graph, query, &words) else {
            return Self(tree::lines(graph, &query.toggled).into_iter().map(Item::Line).collect());
        };
        targets.retain(|&target| query.admits(graph.kind(target)));
        targets.retain(|&target| words.find(graph, target));
        if let Some(word) = words.keys.first().filter(|_| !query.pictures) {
            let inexact: Vec<_> = targets.extract_if(.., |target| own_key(graph, *target) != word).collect();
            targets.extend(inexact);
        }
        Self(targets.into_iter().map(Item::Target).collect())
    }

    pub(super) fn rows(&self, graph: &Graph, start: usize, count: usize) -> Vec<Row> {
        self.0.iter().skip(start).take(count).map(|item| item.row(graph)).collect()
    }
}

impl Item {
    fn row(self, graph: &Graph) -> Row {
        match self {
            Self::Target(target) => Row::of(graph, target),
            Self::Notice(notice) => {
                let row = Row::of(graph, notice.target).noting(notice.finding(graph).to_string());
                Row { severity: Some(notice.code.severity()), ..row }
            }
            Self::Line(tree::Line { file, depth, folder: None }) => {
                Row { depth, ..Row::of(graph, Target::whole(file)).noting(String::new()) }
            }
            Self::Line(tree::Line { file, depth, folder: Some(folder) }) => {
                Row::of_folder(tree::folder_at(graph.path(file), depth).unwrap_or_default(), depth, folder)
            }
        }
    }
}

/// What the query is about, before its words and kind narrow that. Nothing, if it is about the tree.
fn select(graph: &Graph, query: &Query, words: &Words) -> Option<Vec<Target>> {
    if let Some(address) = &query.used_by {
        return Some(graph.locate(address).map_or(Vec::new(), |target| users::users(graph, target)));
    }
    if let Some(status) = query.status {
        let mut materials = materials::counted(graph);
        materials.retain(|&material| status::ending(graph, material) == status);
        return Some(materials);
    }
    let every = |test: &dyn Fn(Target) -> bool| graph.targets().filter(|&target| test(target)).collect();
    if let Some(map) = &query.missing {
        let map = Key::of(map);
        Some(every(&|target| waits_for(graph, target, &map)))
    } else if query.pictures {
        Some(every(&|target| has_tile(graph, target)))
    } else if query.kind.is_some() {
        Some(every(&|_| true))
    } else if !words.keys.is_empty() {
        Some(every(&|target| target.is_whole_file() || graph.kind(target).is_searched()))
    } else {
        None
    }
}

fn waits_for(graph: &Graph, target: Target, map: &Key) -> bool {
    let is_listed = match graph.role(target) {
        Role::Mention | Role::SharedMaterial | Role::OwnMaterial => true,
        // A model may name an image that none of its materials is known to use.
        Role::Step => {
            let names_a_file = graph.edges(target).any(|edge| edge.reference.file.is_some());
            names_a_file && graph.entry(target.file).kind().role() == Role::Model
        }
        _ => false,
    };
    let mut objects = graph.edges(target).filter_map(missing_objects::lacked_by);
    let mut waits = objects.any(|name| Key::of(name) == *map);
    if is_listed {
        missing::each_of(graph, target, &mut |name| waits |= Key::of(name) == *map);
    }
    waits
}

fn has_tile(graph: &Graph, target: Target) -> bool {
    let is_image_file = target.is_whole_file() && graph.role(target) == Role::Pixels;
    if is_image_file {
        // An image with parts has a tile for each of those instead.
        return graph.can_decode(target.file) && !graph.entry(target.file).outline.has_parts();
    }
    graph.kind(target).has_tile()
}

/// A part's name, or a file's stem.
fn own_key(graph: &Graph, target: Target) -> &Key {
    if target.is_whole_file() { &graph.entry(target.file).keys[0] } else { &graph.part(target).key }
}

struct Words {
    keys: Vec<Key>,
    /// Whether a part is found by its file's path alone.
    path_suffices: bool,
}

impl Words {
    fn of(query: &Query) -> Self {
        Self { keys: query.text.split_whitespace().map(Key::of).collect(), path_suffices: query.pictures }
    }

    /// A part is found by its own name, and further words may name its file.
    fn find(&self, graph: &Graph, target: Target) -> bool {
        if self.keys.is_empty() {
            return true;
        }
        let name = &graph.part(target).key;
        let needs_name = !target.is_whole_file() && !self.path_suffices;
        if needs_name && !self.keys.iter().any(|word| name.contains(&**word)) {
            return false;
        }
        let path = Key::of(graph.path(target.file));
        self.keys.iter().all(|word| name.contains(&**word) || path.contains(&**word))
    }
}
