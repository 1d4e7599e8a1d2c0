//! Names that are close to one that was not found.

use super::{
    edge::{Edge, Miss},
    graph::Graph,
    link::Suggestion,
    target::Target,
};
use crate::{
    asset::{WantedFile, WantedPart},
    base::{Key, limits, sort},
    prelude::*,
};

/// Longer names are compared by their starts.
const LETTERS: usize = 48;
/// What DOS keeps of a name that it cuts.
const DOS_LETTERS: usize = 8;

/// The files or parts whose names are nearest to a missing one, if any is near enough to be a slip.
pub(super) fn near_names(graph: &Graph, edge: Edge) -> Vec<Suggestion> {
    let mut near = match (edge.resolution, &edge.reference.file, &edge.reference.part) {
        (Err(Miss::NoFile), Some(wanted), _) => near_files(graph, wanted),
        (Err(Miss::NoPart(file)), _, WantedPart::Named(kind, name)) => {
            let wanted = Key::of(name);
            let with_distance = |part| Some((slip(&wanted, &graph.part(part).key)?, part));
            graph.parts_of(file, *kind).filter_map(with_distance).collect()
        }
        _ => Vec::new(),
    };
    sort::by_key(&mut near, |&(distance, _)| distance);
    near.truncate(limits::SUGGESTIONS);
    let suggestion = |(_, target)| Suggestion { name: graph.title(target), address: graph.address(target) };
    near.into_iter().map(suggestion).collect()
}

fn near_files(graph: &Graph, wanted: &WantedFile) -> Vec<(usize, Target)> {
    let mut near = Vec::new();
    for (file, entry) in graph.files() {
        let shortens_alike = wanted.dos_key.is_some() && entry.keys.get(1) == wanted.dos_key.as_ref();
        let distance = if shortens_alike { Some(1) } else { slip(wanted.choice(), &entry.keys[0]) };
        if let Some(distance) = distance.filter(|_| (wanted.search.admits)(graph.contender(file))) {
            near.push((distance, Target::whole(file)));
        }
    }
    near
}

/// How many slips of the finger lie between two names, if few enough do.
fn slip(wanted: &str, other: &str) -> Option<usize> {
    let wanted = &wanted.as_bytes()[..wanted.len().min(LETTERS)];
    let other = &other.as_bytes()[..other.len().min(LETTERS)];
    let shared = wanted.len().min(other.len());
    if shared >= DOS_LETTERS && wanted.len() != other.len() && wanted[..shared] == other[..shared] {
        return Some(1);
    }
    let allowed = 1 + wanted.len() / 5;
    if wanted.len().abs_diff(other.len()) > allowed {
        return None;
    }
    Some(edit_distance(wanted, other)).filter(|&distance| distance <= allowed)
}

fn edit_distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: [usize; LETTERS + 1] = core::array::from_fn(|length| length);
    for (done, from_letter) in from.iter().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], done + 1);
        for (at, to_letter) in to.iter().enumerate() {
            let by_replacing = diagonal + usize::from(from_letter != to_letter);
            let by_adding_or_dropping = row[at].min(row[at + 1]) + 1;
            diagonal = core::mem::replace(&mut row[at + 1], by_replacing.min(by_adding_or_dropping));
        }
    }
    row[to.len()]
}
