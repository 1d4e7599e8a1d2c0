//! A report's thumbnails, within what one report may spend on them.

use super::markup::Html;
use crate::{
    asset::Kind,
    base::limits,
    catalog::{FileId, Graph, Linked, Target, needs},
    inspect::{Cache, Inspector, Look, Store},
    prelude::*,
};

/// In pixels. The style sheet has it too.
const SIDE: usize = 96;

/// What a thumbnail is of.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject {
    pub target: Target,
    /// In a model, the surfaces that do not wear this are faded.
    pub picked_out: Option<Target>,
}

impl Subject {
    pub fn plain(target: Target) -> Self {
        Self { target, picked_out: None }
    }

    /// A file, with a link of its chains picked out if it is a model.
    pub fn within(graph: &Graph, file: FileId, link: Option<Target>) -> Self {
        let is_model = matches!(graph.entry(file).kind(), Kind::Model | Kind::Object);
        Self { target: Target::whole(file), picked_out: link.filter(|_| is_model) }
    }
}

pub(super) struct Pictures<'a> {
    catalog: Linked<'a>,
    store: &'a dyn Store,
    cache: Cache,
    tried: Vec<Subject>,
    bytes_read: u64,
    /// How many were wanted, and are past a limit or could not be drawn.
    pub left_out: usize,
}

impl<'a> Pictures<'a> {
    pub fn new(catalog: Linked<'a>, store: &'a dyn Store) -> Self {
        Self { catalog, store, cache: Cache::default(), tried: Vec::new(), bytes_read: 0, left_out: 0 }
    }

    /// Adds a figure, the first time that a subject comes up. A photograph that nothing uses never gets one.
    pub fn add(&mut self, html: &mut Html, subject: Subject, caption: &str) {
        let graph = self.catalog.graph;
        let is_asset = || !needs::assets(graph, vec![subject.target.file]).is_empty();
        if self.tried.contains(&subject) || !graph.kind(subject.target).has_tile() || !is_asset() {
            return;
        }
        self.tried.push(subject);
        let Some(png) = self.draw(subject) else {
            self.left_out += 1;
            return;
        };
        html.markup("<figure>");
        html.picture(&png);
        html.fill("<figcaption>{}</figcaption></figure>", &[caption]);
    }

    fn draw(&mut self, subject: Subject) -> Option<Vec<u8>> {
        if self.tried.len() > limits::REPORT_PICTURES {
            return None;
        }
        let graph = self.catalog.graph;
        let bytes = needs::bytes_of_view(graph, subject.target);
        if bytes > limits::THUMBNAIL_BYTES || self.bytes_read + bytes > limits::REPORT_PICTURE_BYTES {
            return None;
        }
        self.bytes_read += bytes;

        let picked_out = subject.picked_out.map(|target| graph.address(target));
        let look = Look { marks_missing: true, picked_out, ..Look::default() };
        let inspector = Inspector::new(self.catalog, self.store, &self.cache);
        let image = inspector.thumbnail(&graph.address(subject.target), &look, SIDE).ok()?;
        self.store.encode_png(&image).ok()
    }
}
