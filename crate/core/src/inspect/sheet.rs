//! A file's parts side by side.

use super::files::Files;
use crate::{
    asset::{Branch, Caption, Heading, Kind},
    base::{
        limits,
        words::{and_more, listed},
    },
    catalog::{FileId, Graph, Row, Target, starts, users},
    prelude::*,
};

/// How many of a part's users its caption names.
const NAMED_USERS: usize = 2;

/// Tiles under a heading.
#[apply(plain_data)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// Up to [`limits::LISTED_TILES`], of which broken ones are kept first.
    pub tiles: Vec<Row>,
    /// How many there are.
    pub total: usize,
}

/// Those of a file's sections that have something in them.
pub(super) fn sections(files: Files, file: FileId, headings: &[Heading]) -> Vec<Section> {
    let sections = headings.iter().map(|heading| section(files, file, heading));
    sections.filter(|section| section.total > 0).collect()
}

/// The parts of a file that a ramp can colour.
pub(super) fn grey_slices(graph: &Graph, file: FileId) -> Vec<Row> {
    let slices = graph.parts_of(file, Kind::Slice);
    slices
        .filter(|&slice| graph.part(slice).reading.is_grey_slice())
        .map(|slice| Row::of(graph, slice))
        .collect()
}

fn section(files: Files, file: FileId, heading: &Heading) -> Section {
    let mut parts: Vec<Target> = files.graph.parts_of(file, heading.kind).collect();
    let total = parts.len();
    starts::keep_broken_first(files.graph, &mut parts, limits::LISTED_TILES, |part| part);
    let tiles = parts.into_iter().map(|part| tile(files, part, heading.caption)).collect();
    Section { title: heading.title.to_owned(), tiles, total }
}

fn tile(files: Files, part: Target, caption: Caption) -> Row {
    let graph = files.graph;
    let shown = match caption {
        Caption::OfNamedFile => graph.follow(part, Branch::Aside).unwrap_or(part),
        _ => part,
    };
    let note = match caption {
        Caption::None | Caption::OfNamedFile => String::new(),
        Caption::References => references(graph, part),
        Caption::Users => format!("{}\n{}", label(graph, part), first_users(graph, part)),
    };
    Row::of(graph, shown).noting(note)
}

fn references(graph: &Graph, part: Target) -> String {
    let edges = graph.edges(part).filter(|edge| edge.branch() != Branch::Palette);
    listed(edges.map(|edge| edge.reference.name.to_string()))
}

fn label(graph: &Graph, part: Target) -> &str {
    graph.entry(part.file).outline.label(part.part).unwrap_or("not in the directory")
}

fn first_users(graph: &Graph, part: Target) -> String {
    let users = users::direct_users(graph, &[part.file], &|next| next == part);
    if users.is_empty() {
        return "no texture selects it".to_owned();
    }
    let named = listed(users.iter().take(NAMED_USERS).map(|&user| graph.title(user)));
    and_more(named, users.len().saturating_sub(NAMED_USERS))
}
