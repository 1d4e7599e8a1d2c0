//! The questions that a catalog answers.

use super::{
    address::Address,
    causes,
    graph::Graph,
    guesses,
    listing::{Listing, Query},
    materials, needs, notice,
    overview::{self, Overview},
    report::{self, Report},
    row::Row,
    target::FileId,
    workspace::{
        decisions::{self, Decisions},
        format::Workspace,
        sharing,
    },
};
use crate::{base::Finding, prelude::*};

/// A catalog whose references are all resolved, and so can answer questions.
#[derive(Clone, Copy)]
pub struct Linked<'a> {
    pub(crate) graph: &'a Graph,
}

impl<'a> Linked<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self { graph }
    }

    /// What works, what is broken and what is missing.
    pub fn overview(self) -> Overview {
        overview::overview(self.graph, &materials::counted(self.graph), causes::causes(self.graph))
    }

    /// Every chain and every finding.
    pub fn report(self) -> Report {
        report::report(self.graph)
    }

    /// Every finding, gravest first.
    pub fn findings(self) -> Vec<Finding> {
        notice::all_findings(self.graph)
    }

    /// The errors within files, as against those in the links between them.
    pub fn damage(self) -> impl Iterator<Item = &'a Finding> {
        self.graph.files().flat_map(|(_, entry)| &entry.findings).filter(|finding| finding.is_error())
    }

    /// The first error in each of the files at `paths` that has one.
    pub fn damage_among(self, paths: &[String]) -> Vec<&'a Finding> {
        let files = self.files_at(paths).into_iter();
        files.filter_map(|file| self.graph.entry(file).first_error()).collect()
    }

    /// Every mark and choice of the workspace in words, and what has come of it.
    pub fn decisions(self) -> Decisions {
        decisions::decisions(self.graph)
    }

    /// What a link to these files must carry of the workspace: their choices, and never a mark or a note.
    pub fn choices_among(self, paths: &[String]) -> Workspace {
        sharing::choices_among(self.graph, &self.files_at(paths))
    }

    /// A sentence on each substitute and each applied palette that a view of `address` draws on.
    pub fn guesses(self, address: &Address) -> Vec<String> {
        self.graph.locate(address).map_or(Vec::new(), |target| guesses::in_view_of(self.graph, target))
    }

    /// Answers a query. The listing is good until the catalog changes.
    pub fn list(self, query: &Query) -> Listing {
        Listing::new(self.graph, query)
    }

    /// Up to `count` rows of a listing, from `start`.
    pub fn rows(self, listing: &Listing, start: usize, count: usize) -> Vec<Row> {
        listing.rows(self.graph, start, count)
    }

    /// The material that `library:name` stands for, or `path:name` for a model's own.
    pub fn material(self, reference: &str) -> Option<Address> {
        materials::named(self.graph, reference).map(|material| self.graph.address(material))
    }

    /// The paths of the files that a view of `address` draws on, its own first.
    pub fn needs(self, address: &Address) -> Vec<String> {
        let Some(target) = self.graph.locate(address) else { return Vec::new() };
        self.paths(needs::of_view(self.graph, target))
    }

    /// The paths of the files that the overview is about: those in a format of ours, and the pictures that they use.
    pub fn assets(self) -> Vec<String> {
        let files = self.graph.files().map(|(file, _)| file).collect();
        self.paths(needs::assets(self.graph, files))
    }

    /// Those of `paths` that are among [`Self::assets`], at the cost of only these.
    pub fn assets_among(self, paths: &[String]) -> Vec<String> {
        self.paths(needs::assets(self.graph, self.files_at(paths)))
    }

    /// What to show first of the files at `paths`: the one that the others serve, or else nothing, for an overview.
    pub fn main_file(self, paths: &[String]) -> Option<Address> {
        let graph = self.graph;
        let files = self.files_at(paths);
        let rank = |file: &FileId| graph.entry(*file).kind().rank_when_opened();
        let foremost = files.iter().map(rank).min()?;
        match files.into_iter().filter(|file| rank(file) == foremost).collect::<Vec<_>>()[..] {
            [file] => Some(Address::new(graph.path(file), "")),
            _ => None,
        }
    }

    fn files_at(self, paths: &[String]) -> Vec<FileId> {
        paths.iter().filter_map(|path| self.graph.file_at(path)).collect()
    }

    fn paths(self, files: Vec<FileId>) -> Vec<String> {
        files.into_iter().map(|file| self.graph.path(file).to_owned()).collect()
    }
}
