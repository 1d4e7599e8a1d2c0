//! Changing a workspace. Each edit takes the place of every entry on the same matter, and leaves the rest alone.

use super::{
    binding, bound,
    format::{Lack, StoredFinding, StoredMark, StoredPalette, StoredPick, StoredSubstitute, Workspace},
    paths::{self, Matcher},
};
use crate::{
    base::{Key, Remark, limits, words::grouped},
    catalog::{address::Address, graph::Graph, notice::Review, target::Target},
    prelude::*,
};

/// Why a mark or a choice cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// No open file has this path, or it lacks the part.
    #[error("{0} is not open.")]
    NotOpen(String),
    /// The file has no finding with that offset and message.
    #[error("{0} has no such finding.")]
    NoFinding(String),
    /// It is not an image that can be drawn, or not an object.
    #[error("{0} cannot take the place of a missing {1}.")]
    Unfit(String, Lack),
    /// Its pixels are not indices that the core reads.
    #[error("{0} is not an indexed PCX, TGA, SGI or ILBM image.")]
    NotIndexed(String),
    /// It has no colours to lend.
    #[error("{0} has no palette.")]
    NoPalette(String),
    /// The workspace would pass [`limits::WORKSPACE_BYTES`].
    #[error("Notes and choices may hold {} bytes in all.", grouped(limits::WORKSPACE_BYTES))]
    Full,
}

type Edited = Result<Workspace, EditError>;

fn locate(graph: &Graph, address: &Address) -> Result<Target, EditError> {
    graph.locate(address).ok_or_else(|| EditError::NotOpen(address.in_words()))
}

pub(in crate::catalog) fn mark(graph: &Graph, address: &Address, remark: Option<Remark>) -> Edited {
    Ok(with_mark(graph, locate(graph, address)?, None, remark))
}

pub(in crate::catalog) fn mark_finding(
    graph: &Graph,
    path: &str,
    offset: usize,
    message: &str,
    remark: Option<Remark>,
) -> Edited {
    let file = locate(graph, &Address::new(path, ""))?.file;
    let mut notices = Vec::new();
    Review::new(graph).of_file(file, &mut notices);
    for notice in notices {
        let finding = notice.finding(graph);
        if finding.offset == offset && finding.message == message {
            return Ok(with_mark(graph, notice.target, Some(notice.identity(graph)), remark));
        }
    }
    Err(EditError::NoFinding(path.to_owned()))
}

fn with_mark(
    graph: &Graph,
    target: Target,
    finding: Option<StoredFinding>,
    remark: Option<Remark>,
) -> Workspace {
    let matcher = Matcher::new(graph);
    let topic = Some(bound::topic(target, finding.as_ref()));
    let mut workspace = graph.workspace.clone();
    let marks = &mut workspace.marks;
    let is_on_it = |stored: &StoredMark| binding::topic(&matcher, stored) == topic;
    let position = marks.iter().position(is_on_it).unwrap_or(marks.len());
    marks.retain(|stored| !is_on_it(stored));
    if let Some(Remark { mark, note }) = remark {
        let Address { path, part } = graph.address(target);
        marks.insert(position, StoredMark { file: paths::stored(graph, &path), part, finding, mark, note });
    }
    workspace
}

pub(in crate::catalog) fn substitute(
    graph: &Graph,
    missing: Lack,
    name: &str,
    with: Option<&Address>,
) -> Edited {
    let key = Key::of(name);
    let scope = with.map(|address| graph.scope_of(&address.path));
    let mut workspace = graph.workspace.clone();
    workspace.substitutes.retain(|stored| {
        let is_elsewhere = scope.is_some_and(|scope| scope != graph.scope_of(&stored.file.path));
        is_elsewhere || stored.missing != missing || Key::of(&stored.name) != key
    });
    if let Some(address) = with {
        if !binding::can_substitute(graph, missing, locate(graph, address)?) {
            return Err(EditError::Unfit(address.in_words(), missing));
        }
        let file = paths::stored(graph, &address.path);
        let part = address.part.clone();
        workspace.substitutes.push(StoredSubstitute { missing, name: name.to_owned(), file, part });
    }
    Ok(workspace)
}

/// This needs no linking, and its file need not be open yet.
pub(in crate::catalog) fn pick(graph: &mut Graph, name: &str, path: &str) {
    let key = Key::of(name);
    let mut picks = core::mem::take(&mut graph.workspace.picks);
    picks.retain(|stored| {
        let is_elsewhere = !path.is_empty() && graph.scope_of(path) != graph.scope_of(&stored.file.path);
        is_elsewhere || Key::of(&stored.name) != key
    });
    if !path.is_empty() {
        picks.push(StoredPick { name: name.to_owned(), file: paths::stored(graph, path) });
    }
    graph.workspace.picks = picks;
}

pub(in crate::catalog) fn palette(graph: &Graph, path: &str, from: Option<&str>) -> Edited {
    let image = locate(graph, &Address::new(path, ""))?.file;
    let matcher = Matcher::new(graph);
    let mut workspace = graph.workspace.clone();
    workspace.palettes.retain(|stored| matcher.file(&stored.file) != Some(image));
    if let Some(from) = from.filter(|&from| from != path) {
        let lender = locate(graph, &Address::new(from, ""))?.file;
        if !graph.entry(image).outline.is_indexed {
            return Err(EditError::NotIndexed(path.to_owned()));
        }
        if graph.entry(lender).outline.palette_len == 0 {
            return Err(EditError::NoPalette(from.to_owned()));
        }
        workspace
            .palettes
            .push(StoredPalette { file: paths::stored(graph, path), from: paths::stored(graph, from) });
    }
    Ok(workspace)
}
