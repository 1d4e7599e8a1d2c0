//! A report while it is being written.

use super::{markup::Html, pictures::Pictures};
use crate::{
    asset::Kind,
    base::{path, words::grouped},
    catalog::{FileId, Graph, Linked},
    inspect::Store,
    prelude::*,
};

/// A part of the report.
pub(super) struct Section {
    pub id: &'static str,
    pub title: &'static str,
    /// What it lists, for a reader who knows nothing of the formats.
    pub explanation: &'static str,
}

pub(super) struct Page<'a> {
    pub graph: &'a Graph,
    pub html: Html,
    pub pictures: Pictures<'a>,
    /// A clause on each thing that the report leaves out.
    pub omissions: Vec<String>,
}

impl<'a> Page<'a> {
    pub fn new(catalog: Linked<'a>, store: &'a dyn Store) -> Self {
        let pictures = Pictures::new(catalog, store);
        Self { graph: catalog.graph, html: Html::default(), pictures, omissions: Vec::new() }
    }

    pub fn link_to(&mut self, section: &Section, count: usize) {
        if count > 0 {
            let template = "<li><a href=\"#{}\">{}: <b>{}</b></a></li>";
            self.html.fill(template, &[section.id, section.title, &grouped(count)]);
        }
    }

    pub fn begin(&mut self, section: &Section) {
        let template = "\n<h2 id=\"{}\">{}</h2><p class=\"quiet\">{}</p>";
        self.html.fill(template, &[section.id, section.title, section.explanation]);
    }

    /// Notes that so many of something are left out, if any are.
    pub fn omit(&mut self, count: usize, what: &str) {
        if count > 0 {
            self.omissions.push(format!("{what}: {}", grouped(count)));
        }
    }

    /// Says under a section's list how many did not fit it.
    pub fn cut_short(&mut self, section: &Section, count: usize) {
        if count > 0 {
            self.html.fill("<p><b>{} more did not fit on this page.</b></p>", &[&grouped(count)]);
            self.omit(count, section.title);
        }
    }
}

/// Whether a file has nothing to do with the assets, for all that is known of it. Its name is not sent.
pub(super) fn is_private(graph: &Graph, file: FileId) -> bool {
    let entry = graph.entry(file);
    let is_foreign = entry.kind() == Kind::Other && !path::has_extension(&entry.path, &["zip"]);
    is_foreign || path::is_hidden(&entry.path)
}
