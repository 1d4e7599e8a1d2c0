//! Which file of one archive stands for which of the other.

use super::{
    both::Both,
    inventory::Inventory,
    names::{Matching, matching},
};
use crate::{base::Name, prelude::*};

/// Two archives' files, paired by their paths in any letter case. Files are known by their positions in the
/// inventories.
pub struct Pairing {
    pub(super) inventories: Both<Inventory>,
    layout: Layout,
}

/// The files as seen from one folder of each archive.
struct Layout {
    roots: Both<String>,
    paths: Both<Vec<Name>>,
    matching: Matching,
}

impl Layout {
    fn of(inventories: &Both<Inventory>, roots: Both<&str>) -> Self {
        let paths = Both {
            old: inventories.old.paths_within(roots.old),
            new: inventories.new.paths_within(roots.new),
        };
        let matching = matching(paths.as_ref().map(Vec::as_slice));
        Self { roots: roots.map(str::to_owned), paths, matching }
    }

    fn pairs_all_of_one(&self) -> bool {
        self.matching.lone.old.is_empty() || self.matching.lone.new.is_empty()
    }
}

impl Pairing {
    /// A folder around all of an archive's files is passed over only if that pairs more of them.
    pub fn of(inventories: Both<Inventory>) -> Self {
        let roots = inventories.as_ref().map(Inventory::possible_roots);
        let mut best = Layout::of(&inventories, Both::default());
        let choices = roots.old.iter().flat_map(|&old| roots.new.iter().map(move |&new| Both { old, new }));
        for roots in choices.skip(1) {
            if best.pairs_all_of_one() {
                break;
            }
            let layout = Layout::of(&inventories, roots);
            if layout.matching.pairs.len() > best.matching.pairs.len() {
                best = layout;
            }
        }
        Self { inventories, layout: best }
    }

    /// The files that both archives have.
    pub fn pairs(&self) -> &[Both<usize>] {
        &self.layout.matching.pairs
    }

    /// The files that only one has.
    pub fn lone(&self) -> Both<&[usize]> {
        self.layout.matching.lone.as_ref().map(Vec::as_slice)
    }

    /// The folder in which each archive's paths start. It is empty, or ends in `/`.
    pub fn roots(&self) -> Both<&str> {
        self.layout.roots.as_ref().map(String::as_str)
    }

    /// Every file's path from there.
    pub fn paths(&self) -> Both<&[Name]> {
        self.layout.paths.as_ref().map(Vec::as_slice)
    }

    /// Those of one pair.
    pub fn paths_of(&self, pair: Both<usize>) -> Both<&Name> {
        let paths = self.paths();
        Both { old: &paths.old[pair.old], new: &paths.new[pair.new] }
    }
}
