//! Narrowing the files of one name down by a search's preferences.
//!
//! A list remembers how it splits at each step, so that many references to many namesakes cost their sum and
//! not their product.

use core::cell::RefCell;

use hashbrown::HashMap;

use super::{graph::Graph, target::FileId};
use crate::{
    asset::{Contender, Test},
    base::{Key, path, short_name, sort, text_of},
    prelude::*,
};

/// What a name is looked up with, besides its key.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    /// The name as it is written.
    pub name: &'a str,
    /// The path of the file that asks.
    pub from: &'a str,
}

/// A way to split a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    /// By the search's preference at this position.
    Score(usize),
    Extension,
    ShortExtension,
    Spelling,
    /// By the folder this many levels out from the file.
    FolderOutward(usize),
    /// By the folder this many levels in from the top.
    FolderInward(usize),
}

/// What the files on one side of a split have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Facet {
    Score(usize),
    Text(Option<Key>),
    Spelling(String),
}

impl Facet {
    fn of(text: Option<&str>) -> Self {
        Self::Text(text.map(Key::of))
    }
}

/// The sides of a list, in the order of their facets.
struct Split(Vec<(Facet, Rc<Shortlist>)>);

impl Split {
    fn new(files: &[FileId], facet_of: &dyn Fn(FileId) -> Facet) -> Self {
        let mut members: Vec<_> = files.iter().map(|&file| (facet_of(file), file)).collect();
        sort::by(&mut members, |(a, _), (b, _)| a.cmp(b));
        let mut sides = Vec::new();
        for side in members.chunk_by(|(a, _), (b, _)| a == b) {
            let (facet, _) = &side[0];
            let files = side.iter().map(|&(_, file)| file).collect();
            sides.push((facet.clone(), Shortlist::new(files)));
        }
        Self(sides)
    }

    fn side(&self, wanted: &Facet) -> Option<Rc<Shortlist>> {
        let position = self.0.binary_search_by(|(facet, _)| facet.cmp(wanted)).ok()?;
        Some(self.0[position].1.clone())
    }

    fn first_side(&self) -> Option<Rc<Shortlist>> {
        self.0.first().map(|(_, side)| side.clone())
    }
}

/// Files in path order.
pub(super) struct Shortlist {
    pub files: Vec<FileId>,
    splits: RefCell<HashMap<Step, Rc<Split>>>,
}

impl Shortlist {
    pub fn new(files: Vec<FileId>) -> Rc<Self> {
        Rc::new(Self { files, splits: RefCell::default() })
    }

    /// The files that do best in the test at `position` of their search.
    pub fn narrow(
        self: Rc<Self>,
        graph: &Graph,
        position: usize,
        test: &Test,
        question: Question,
    ) -> Rc<Self> {
        if self.files.len() == 1 {
            return self;
        }
        match *test {
            Test::Holds(holds) => self.lowest(graph, position, &|file| usize::from(!holds(file))),
            Test::Lowest(score) => self.lowest(graph, position, &score),
            Test::SameExtension => self.with_extension_of(graph, question.name).unwrap_or(self),
            Test::SameFolders => self.along(graph, path::folders(question.name).rev(), Step::FolderOutward),
            Test::Nearest => self.along(graph, path::folders(question.from), Step::FolderInward),
        }
    }

    /// The files whose extension is that of `name`, if there are any.
    pub fn with_extension_of(&self, graph: &Graph, name: &str) -> Option<Rc<Self>> {
        self.with_text(graph, Step::Extension, path::extension(name))
    }

    /// The same, going by what DOS keeps of an extension.
    pub fn with_short_extension_of(&self, graph: &Graph, name: &str) -> Option<Rc<Self>> {
        self.with_text(graph, Step::ShortExtension, short_name::extension(path::extension(name)))
    }

    /// The files whose stem has the very bytes of that of `name`, or else all. Folding joins more than upper and
    /// lower case: in Shift-JIS, two letters may differ only as `A` and `a` do.
    pub fn spelled_as(self: Rc<Self>, graph: &Graph, name: &str) -> Rc<Self> {
        if self.files.len() == 1 {
            return self;
        }
        let spelling = |name: &str| Facet::Spelling(path::stem(name).to_owned());
        let split = self.split(Step::Spelling, &|file| spelling(&text_of(graph.entry(file).path.bytes())));
        split.side(&spelling(name)).unwrap_or(self)
    }

    fn lowest(
        self: Rc<Self>,
        graph: &Graph,
        position: usize,
        score: &dyn Fn(Contender) -> usize,
    ) -> Rc<Self> {
        let split = self.split(Step::Score(position), &|file| Facet::Score(score(graph.contender(file))));
        split.first_side().unwrap_or(self)
    }

    /// The files that have as many of `folders`, in turn, as any file has.
    fn along<'a>(
        mut self: Rc<Self>,
        graph: &Graph,
        folders: impl Iterator<Item = &'a str>,
        step_at: fn(usize) -> Step,
    ) -> Rc<Self> {
        for (level, folder) in folders.enumerate() {
            let Some(nearer) = self.with_text(graph, step_at(level), folder) else { break };
            self = nearer;
            if self.files.len() == 1 {
                break;
            }
        }
        self
    }

    fn with_text(&self, graph: &Graph, step: Step, wanted: &str) -> Option<Rc<Self>> {
        let split = self.split(step, &|file| Facet::of(text_at(step, graph.path(file))));
        split.side(&Facet::of(Some(wanted)))
    }

    fn split(&self, step: Step, facet_of: &dyn Fn(FileId) -> Facet) -> Rc<Split> {
        let mut splits = self.splits.borrow_mut();
        splits.entry(step).or_insert_with(|| Rc::new(Split::new(&self.files, facet_of))).clone()
    }
}

fn text_at(step: Step, path: &str) -> Option<&str> {
    match step {
        Step::Extension => Some(path::extension(path)),
        Step::ShortExtension => Some(short_name::extension(path::extension(path))),
        Step::FolderOutward(level) => path::folders(path).nth_back(level),
        Step::FolderInward(level) => path::folders(path).nth(level),
        Step::Score(_) | Step::Spelling => None,
    }
}
