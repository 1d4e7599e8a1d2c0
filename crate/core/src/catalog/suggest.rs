//! Names that are close to one that was not found.

use core::cell::OnceCell;

use super::{
    edge::{Edge, Miss},
    graph::Graph,
    link::Suggestion,
    marks::Marks,
    target::Target,
    workspace::{binding, format::Lack},
};
use crate::{
    asset::{WantedFile, WantedPart},
    base::{Key, limits, path, sort},
    prelude::*,
};

/// Longer names are compared by their starts.
const LETTERS: usize = 48;
/// What DOS keeps of a name that it cuts.
const DOS_LETTERS: usize = 8;
/// A shorter name is found within others by chance.
const TELLING_LETTERS: usize = 4;

/// Something with a near name, after how far that is.
type Near = (usize, Target);

/// A file that nothing uses, and that could be a substitute.
struct Unused<'a> {
    target: Target,
    lack: Lack,
    stem: Stem<'a>,
}

pub(super) struct Suggester<'a> {
    graph: &'a Graph,
    unused: OnceCell<Vec<Unused<'a>>>,
}

impl<'a> Suggester<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, unused: OnceCell::new() }
    }

    /// The unused files whose names are nearest to that of a missing map or object.
    pub fn unused_near(&self, lack: Lack, name: &str) -> Vec<Suggestion> {
        let key = Key::of(path::stem(name));
        let wanted = Stem::of(&key);
        let mut near = Vec::new();
        for unused in self.unused.get_or_init(|| unused_files(self.graph)) {
            if unused.lack == lack {
                near.extend(wanted.likeness(&unused.stem).map(|distance| (distance, unused.target)));
            }
        }
        self.nearest(near, true)
    }

    /// For a broken link: those, and then any file or part whose name is near enough to be a slip.
    pub fn for_link(&self, edge: Edge) -> Vec<Suggestion> {
        let unused = edge.lack().map(|lack| self.unused_near(lack, edge.reference.file_name()));
        let mut suggestions = unused.unwrap_or_default();
        for slip in self.nearest(slips(self.graph, edge), false) {
            if suggestions.iter().all(|other| other.address != slip.address) {
                suggestions.push(slip);
            }
        }
        suggestions.truncate(limits::SUGGESTIONS);
        suggestions
    }

    fn nearest(&self, mut near: Vec<Near>, is_unused: bool) -> Vec<Suggestion> {
        let graph = self.graph;
        sort::by_key(&mut near, |&(distance, _)| distance);
        near.truncate(limits::SUGGESTIONS);
        let suggestion =
            |(_, target)| Suggestion { name: graph.title(target), address: graph.address(target), is_unused };
        near.into_iter().map(suggestion).collect()
    }
}

fn unused_files(graph: &Graph) -> Vec<Unused<'_>> {
    let used = Marks::used(graph);
    let mut unused = Vec::new();
    for (file, entry) in graph.files() {
        let target = Target::whole(file);
        for lack in [Lack::Map, Lack::Object] {
            if !used.has(target) && binding::can_substitute(graph, lack, target) {
                unused.push(Unused { target, lack, stem: Stem::of(&entry.keys[0]) });
            }
        }
    }
    unused
}

fn slips(graph: &Graph, edge: Edge) -> Vec<Near> {
    match (edge.resolution, &edge.reference.file, &edge.reference.part) {
        (Err(Miss::NoFile), Some(wanted), _) => near_files(graph, wanted),
        (Err(Miss::NoPart(file)), _, WantedPart::Named(kind, name)) => {
            let wanted = Key::of(name);
            let with_distance = |part| Some((slip(&wanted, &graph.part(part).key)?, part));
            graph.parts_of(file, *kind).filter_map(with_distance).collect()
        }
        _ => Vec::new(),
    }
}

fn near_files(graph: &Graph, wanted: &WantedFile) -> Vec<Near> {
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

/// A name without its extension.
struct Stem<'a> {
    letters: &'a [u8],
    /// A bit for each letter that it has, which rules most pairs out without comparing them.
    alphabet: u128,
}

impl<'a> Stem<'a> {
    fn of(key: &'a str) -> Self {
        let letters = &key.as_bytes()[..key.len().min(LETTERS)];
        Self { letters, alphabet: letters.iter().fold(0, |alphabet, letter| alphabet | 1 << (letter % 128)) }
    }

    /// How many letters differ, if that is about a third or fewer, or if one name holds the other.
    fn likeness(&self, other: &Self) -> Option<usize> {
        let excess = self.letters.len().abs_diff(other.letters.len());
        if self.holds(other) || other.holds(self) {
            return Some(excess);
        }
        let allowed = (self.letters.len() + 1) / 3;
        let lacking = (self.alphabet & !other.alphabet).count_ones();
        let surplus = (other.alphabet & !self.alphabet).count_ones();
        if excess.max(lacking.max(surplus) as usize) > allowed {
            return None;
        }
        Some(edit_distance(self.letters, other.letters)).filter(|&distance| distance <= allowed)
    }

    fn holds(&self, part: &Self) -> bool {
        part.letters.len() >= TELLING_LETTERS
            && part.alphabet & !self.alphabet == 0
            && self.letters.windows(part.letters.len()).any(|window| window == part.letters)
    }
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
