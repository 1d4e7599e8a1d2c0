//! Lists: the tree of files, search results, and everything that a count can be clicked for.

use super::{
    address::Address,
    graph::Graph,
    likeness,
    marks::Marks,
    materials, missing, missing_objects,
    notice::{Notice, Review},
    row::Row,
    search::{Fit, Search},
    status::{self, Status},
    target::Target,
    tree, twins, users,
    workspace::{binding, format::Lack},
};
use crate::{
    asset::{Kind, Role},
    base::{Code, Key, Mark, Remark, sort},
    prelude::*,
};

/// Which rows to list. With nothing set, the tree of files.
#[apply(options)]
pub struct Query {
    /// Words that a name or path must hold, in which `*` stands for any letters. It narrows whatever else is set.
    pub text: String,
    /// Only files or parts of this kind. Among `pictures`, an object is a model too.
    /// With `used_by` or `missing`, `Model` gives the models and objects that hold the parts.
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
    /// Everything else that this can be compared with, likeliest first.
    pub compared_with: Option<Address>,
    /// Only what has a picture: images, slices, materials, models and gauges.
    pub pictures: bool,
    /// In order of name, with only the first of the ramps that have the same name and colours.
    pub distinct: bool,
    /// The files, parts and findings that have this mark.
    pub mark: Option<Mark>,
    /// Only what can be a substitute for such a thing.
    pub substitutes_for: Option<Lack>,
    /// Only the images that have a palette to lend.
    pub palettes: bool,
    /// Folders of the tree that are open even among many files.
    pub opened: Vec<String>,
    /// Folders of the tree that are closed even among few.
    pub closed: Vec<String>,
}

impl Query {
    fn is_tree(&self) -> bool {
        let names_parts = self.used_by.is_some() || self.missing.is_some() || self.status.is_some();
        let offers_choices = self.compared_with.is_some() || self.substitutes_for.is_some() || self.palettes;
        !names_parts
            && !offers_choices
            && !self.pictures
            && self.kind.is_none()
            && self.text.trim().is_empty()
    }

    fn wants_their_models(&self) -> bool {
        self.kind == Some(Kind::Model) && (self.used_by.is_some() || self.missing.is_some())
    }

    fn admits(&self, kind: Kind) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind || (self.pictures && wanted == kind.of_tile()))
    }
}

#[derive(Clone, Copy)]
enum Item {
    Target(Target),
    /// Its row says why it was found, which its name does not.
    Found(Target, Fit),
    Notice(Notice),
    Line(tree::Line),
}

/// The answer to a [`Query`], from which rows are made as they scroll into view.
#[derive(Default)]
pub struct Listing {
    items: Vec<Item>,
    search: Search,
}

impl Listing {
    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn new(graph: &Graph, query: &Query) -> Self {
        let search = Search::of(&query.text);
        let items = match (query.mark, query.code) {
            (Some(mark), _) => marked(graph, mark, &search),
            (_, Some(code)) => findings(graph, code, &query.subject, &search),
            _ if query.is_tree() => {
                tree::lines(graph, &query.opened, &query.closed).into_iter().map(Item::Line).collect()
            }
            _ => files_and_parts(graph, query, &search),
        };
        Self { items, search }
    }

    pub(super) fn rows(&self, graph: &Graph, start: usize, count: usize) -> Vec<Row> {
        self.items.iter().skip(start).take(count).map(|item| item.row(graph, &self.search)).collect()
    }
}

impl Item {
    fn row(self, graph: &Graph, search: &Search) -> Row {
        match self {
            Self::Target(target) => Row::of(graph, target),
            Self::Found(target, fit) => {
                let row = Row::of(graph, target);
                let Some(reason) = search.reason(graph, target, fit) else { return row };
                Row { note: format!("{reason}, in {}", graph.path(target.file)), ..row }
            }
            Self::Notice(notice) => {
                let row = Row::of(graph, notice.target).noting(notice.finding(graph).to_string());
                Row { severity: Some(notice.code.severity()), remark: notice.remark(graph).cloned(), ..row }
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

fn findings(graph: &Graph, code: Code, subject: &str, search: &Search) -> Vec<Item> {
    let mut notices = Review::new(graph).all();
    notices.retain(|notice| notice.code == code && notice.subject(graph) == subject);
    if !search.is_empty() {
        notices
            .retain(|notice| search.fit(graph, notice.target, &notice.finding(graph).to_string()).is_some());
    }
    notices.into_iter().map(Item::Notice).collect()
}

/// A search looks in the notes too.
fn marked(graph: &Graph, mark: Mark, search: &Search) -> Vec<Item> {
    let is_listed = |target: Target, remark: Option<&Remark>| {
        let remark = remark.filter(|remark| remark.mark == mark);
        remark.is_some_and(|remark| search.is_empty() || search.fit(graph, target, &remark.note).is_some())
    };
    let targets = graph.targets().filter(|&target| is_listed(target, graph.remarks.on(target)));
    let mut notices = Review::new(graph).all();
    notices.retain(|notice| is_listed(notice.target, notice.remark(graph)));
    targets.map(Item::Target).chain(notices.into_iter().map(Item::Notice)).collect()
}

fn files_and_parts(graph: &Graph, query: &Query, search: &Search) -> Vec<Item> {
    let mut targets = select(graph, query, search);
    if query.wants_their_models() {
        targets = models_of(graph, &targets);
    } else {
        targets.retain(|&target| query.admits(graph.kind(target)));
    }
    if query.distinct {
        twins::keep_one_of_each(graph, &mut targets);
    }
    if search.is_empty() {
        return targets.into_iter().map(Item::Target).collect();
    }
    if query.pictures || query.compared_with.is_some() {
        // These keep their order, and tiles have no room for reasons.
        targets.retain(|&target| search.fit(graph, target, "").is_some());
        return targets.into_iter().map(Item::Target).collect();
    }
    let fitted = |target| Some((target, search.fit(graph, target, "")?));
    let mut found: Vec<(Target, Fit)> = targets.into_iter().filter_map(fitted).collect();
    let is_shadowed = |target: Target| graph.node(target.file).rival.is_some();
    sort::by_key(&mut found, |&(target, fit)| (fit, is_shadowed(target)));
    found.into_iter().map(|(target, fit)| Item::Found(target, fit)).collect()
}

/// What the query is about, before its kind and its words narrow that.
fn select(graph: &Graph, query: &Query, search: &Search) -> Vec<Target> {
    if let Some(address) = &query.used_by {
        return graph.locate(address).map_or(Vec::new(), |target| users::users(graph, target));
    }
    if let Some(address) = &query.compared_with {
        return graph.locate(address).map_or(Vec::new(), |target| likeness::nearest_first(graph, target));
    }
    if let Some(status) = query.status {
        let mut materials = materials::counted(graph);
        materials.retain(|&material| status::ending(graph, material) == status);
        return materials;
    }
    let every = |test: &dyn Fn(Target) -> bool| graph.targets().filter(|&target| test(target)).collect();
    if let Some(map) = &query.missing {
        let map = Key::of(map);
        every(&|target| waits_for(graph, target, &map))
    } else if let Some(lack) = query.substitutes_for {
        every(&|target| binding::can_substitute(graph, lack, target))
    } else if query.palettes {
        every(&|target| target.is_whole_file() && graph.entry(target.file).outline.palette_len > 0)
    } else if query.pictures {
        every(&|target| has_tile(graph, target))
    } else if query.kind.is_some() {
        every(&|_| true)
    } else {
        every(&|target| search.singles_out(graph, target))
    }
}

/// The models and objects that hold these parts, once each.
fn models_of(graph: &Graph, parts: &[Target]) -> Vec<Target> {
    let mut listed = Marks::none(graph);
    let mut files: Vec<Target> = parts.iter().map(|part| Target::whole(part.file)).collect();
    files.retain(|&file| graph.role(file) == Role::Model && listed.mark(file));
    files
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
        missing::each_of(graph, target, &mut |edge| waits |= Key::of(edge.reference.file_name()) == *map);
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
