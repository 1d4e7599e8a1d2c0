//! From a reference to the part that it stands for.

use super::{
    edge::{self, Doubt, Found, Miss, Resolution},
    finder::{Choice, Finder, Request},
    graph::Graph,
    shortlist::Question,
    target::{FileId, Target},
};
use crate::{
    asset::{Kind, Reference, WantedFile, WantedPart},
    base::{Key, path},
    prelude::*,
};

/// What a reference in `file` asks of the finder, if it needs another file.
pub(super) fn request<'a>(graph: &'a Graph, file: FileId, reference: &'a Reference) -> Option<Request<'a>> {
    Some(Request {
        wanted: reference.file.as_ref()?,
        question: Question { name: &reference.name, from: graph.path(file) },
        scope: graph.node(file).scope,
    })
}

pub(super) fn resolve(graph: &Graph, finder: &mut Finder, file: FileId, reference: &Reference) -> Resolution {
    let choice = match request(graph, file, reference) {
        Some(request) => finder.choose(request),
        None => Some(Choice { file, doubt: None }),
    };
    if choice.is_none()
        && let Some(target) = substitute(graph, file, reference)
    {
        return Ok(Found { target, doubt: Some(Doubt::Substitute) });
    }
    let resolution = choice.ok_or(Miss::NoFile).and_then(|choice| {
        let target = select(graph, choice.file, reference).ok_or(Miss::NoPart(choice.file))?;
        Ok(Found { target, doubt: choice.doubt })
    });
    if let (Err(_), WantedPart::Named(kind, _)) = (resolution, &reference.part)
        && let Some(target) = first_named(graph, file, *kind, &reference.name)
    {
        return Ok(Found { target, doubt: None });
    }
    resolution
}

/// A whole file gives the slice or layer that the reference asks for, if it has that.
fn substitute(graph: &Graph, file: FileId, reference: &Reference) -> Option<Target> {
    if graph.choices.substitutes.is_empty() {
        return None;
    }
    let chosen = graph.substitute_for(file, edge::lack_of(reference)?, &Key::of(reference.file_name()))?;
    if !chosen.is_whole_file() {
        return Some(chosen);
    }
    let first_slice = || graph.parts_of(chosen.file, Kind::Slice).next();
    select(graph, chosen.file, reference)
        .filter(|part| !part.is_whole_file())
        .or_else(first_slice)
        .or(Some(chosen))
}

fn select(graph: &Graph, file: FileId, reference: &Reference) -> Option<Target> {
    let outline = &graph.entry(file).outline;
    match &reference.part {
        &WantedPart::Id(part) => Some(Target { file, part }),
        WantedPart::Named(kind, name) => {
            first_named(graph, file, *kind, name).or_else(|| first_named(graph, file, *kind, &reference.name))
        }
        WantedPart::IfDivided(kind, name) if outline.has_parts() => first_named(graph, file, *kind, name),
        WantedPart::IfDivided(..) => Some(Target::whole(file)),
        &WantedPart::PaletteEntry(index) => {
            (usize::from(index) < outline.palette_len).then_some(Target::whole(file))
        }
    }
}

fn first_named(graph: &Graph, file: FileId, kind: Kind, name: &str) -> Option<Target> {
    let &part = graph.entry(file).parts_named(kind, &Key::of(name)).first()?;
    Some(Target { file, part })
}

/// The file that would be taken for this one by a reference that is no nearer to either.
pub(super) fn rival(graph: &Graph, finder: &mut Finder, file: FileId) -> Option<FileId> {
    let node = graph.node(file);
    let name = node.entry.path.file_name();
    let wanted = WantedFile {
        search: node.entry.search?,
        name: String::new(),
        keys: vec![node.entry.stem().clone()],
        dos_key: None,
        sequence: None,
    };
    let question = Question { name: path::file_name(name), from: "" };
    let choice = finder.choose(Request { wanted: &wanted, question, scope: node.scope })?;
    (choice.file != file && choice.doubt.is_none()).then_some(choice.file)
}
