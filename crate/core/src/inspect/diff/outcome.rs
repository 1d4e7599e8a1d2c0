//! All that differs between two archives.

use hashbrown::HashSet;

use super::{
    both::Both,
    chains::{ChangedChain, Endings, Shift, changed_chains},
    inventory::Inventory,
    pairing::Pairing,
    summary::Tally,
};
use crate::{
    base::{Key, Name, path, sort},
    inspect::compare::Comparison,
    prelude::*,
};

/// What a host found on reading a pair of files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Likeness {
    /// Every byte is the same.
    Same,
    /// Some byte is not.
    Changed,
    /// One of them could not be read, for the reason that this sentence gives.
    Unknown(String),
}

/// A file of which it is not known whether it changed.
#[apply(plain_data)]
pub struct Uncompared {
    /// Its path. If it is a folder or a zip, all that the other archive has below it is not compared either.
    pub path: String,
    /// Why not, in a sentence.
    pub reason: String,
}

/// A file that both archives have, with different bytes.
#[apply(plain_data)]
pub struct ChangedFile {
    /// As each spells it.
    pub paths: Both<String>,
    /// The fields and pixels that differ, once the host has put the two to [`crate::compare`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// Why it could not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// Everything that `texeltrace diff` knows. Paths are in order, as the new archive spells them if it has them.
///
/// ```
/// use texeltrace::{Both, Catalog, Diff, Endings, Entry, Inventory, Likeness, Pairing};
///
/// let mut old = Catalog::new(&[]);
/// old.insert(Entry::read("BT/TANK.MOD", b"[video]\nobject=tank.bgf\n"));
/// old.insert(Entry::read("BT/TANK.BGF", b"DIV-BIZ2"));
/// let mut new = Catalog::new(&[]);
/// new.insert(Entry::read("tank.mod", b"[video]\nobject=tank.bgf\n"));
///
/// let (old, new) = (old.link(), new.link());
/// let pairing = Pairing::of(Both { old, new }.map(Inventory::of));
/// let roots = pairing.roots();
/// let mut endings = || Both { old: Endings::of(old, roots.old), new: Endings::of(new, roots.new) };
/// let diff = Diff::of(&pairing, &[Likeness::Same], &mut endings);
/// assert_eq!(diff.removed, ["TANK.BGF"]);
/// assert_eq!((diff.chains[0].from, diff.chains[0].to), ("found", "missing-file"));
/// ```
#[apply(plain_data)]
#[derive(Default)]
pub struct Diff {
    /// The whole of it in a few sentences.
    pub summary: String,
    /// The folder in which each archive's paths start. It is empty, or ends in `/`.
    pub roots: Both<String>,
    /// How many files have the same bytes in both.
    pub same: usize,
    /// How many files' paths differ in letter case, or in how their accents are stored.
    pub respelt: usize,
    /// The files that only the new archive has.
    pub added: Vec<String>,
    /// Those that only the old has.
    pub removed: Vec<String>,
    /// Those whose bytes differ.
    pub changed: Vec<String>,
    /// Those that could not be read. They are in none of the other lists.
    pub unreadable: Vec<Uncompared>,
    /// The chains that both have, and that end differently.
    pub chains: Vec<ChangedChain>,
    /// One for each of `changed`.
    pub details: Vec<ChangedFile>,
}

impl Diff {
    /// `likenesses` has one for each of [`Pairing::pairs`]. If every file is the same then so is every chain, and
    /// `endings` is not called.
    pub fn of(
        pairing: &Pairing,
        likenesses: &[Likeness],
        endings: &mut dyn FnMut() -> Both<Endings>,
    ) -> Self {
        let mut diff = Self { roots: pairing.roots().map(str::to_owned), ..Self::default() };
        for (&pair, likeness) in pairing.pairs().iter().zip(likenesses) {
            diff.add_pair(pairing.paths_of(pair), likeness);
        }
        diff.add_lone_files(pairing);
        diff.put_in_order();
        if !diff.is_same() {
            diff.chains = changed_chains(&endings());
        }
        diff.summary = diff.in_words();
        diff
    }

    /// Whether every file is known to be the same in both.
    pub fn is_same(&self) -> bool {
        self.added.is_empty()
            && self.removed.is_empty()
            && self.changed.is_empty()
            && self.unreadable.is_empty()
    }

    fn add_pair(&mut self, paths: Both<&Name>, likeness: &Likeness) {
        self.respelt += usize::from(paths.old.text() != paths.new.text());
        match likeness {
            Likeness::Same => self.same += 1,
            Likeness::Changed => {
                let paths = paths.map(Name::to_string);
                self.details.push(ChangedFile { paths, comparison: None, problem: None });
            }
            Likeness::Unknown(reason) => {
                self.unreadable.push(Uncompared { path: paths.new.to_string(), reason: reason.clone() });
            }
        }
    }

    fn add_lone_files(&mut self, pairing: &Pairing) {
        let Both { old, new } = &pairing.inventories;
        let paths = pairing.paths();
        let lone = pairing.lone();
        self.removed = self.readable_among(lone.old, old, paths.old, "old");
        self.added = self.readable_among(lone.new, new, paths.new, "new");

        // A file is not gone just because the folder that would hold it cannot be listed.
        let unreadable: HashSet<Key> = self.unreadable.iter().map(|file| Key::of(&file.path)).collect();
        let is_hidden = |path: &str| {
            path.match_indices('/').any(|(slash, _)| unreadable.contains(&Key::of(&path[..slash])))
        };
        self.removed.retain(|path| !is_hidden(path));
        self.added.retain(|path| !is_hidden(path));
    }

    /// The paths of one archive's lone files, but for those that it lists as unreadable instead.
    fn readable_among(
        &mut self,
        lone: &[usize],
        inventory: &Inventory,
        paths: &[Name],
        age: &str,
    ) -> Vec<String> {
        let mut readable = Vec::new();
        for &position in lone {
            let path = paths[position].to_string();
            match &inventory.files[position].fault {
                Some(fault) => {
                    let reason = format!("In the {age} archive: {fault}");
                    self.unreadable.push(Uncompared { path, reason });
                }
                None => readable.push(path),
            }
        }
        readable
    }

    fn put_in_order(&mut self) {
        for paths in [&mut self.added, &mut self.removed] {
            sort::by_key(paths, |path| path::sort_key(path));
        }
        sort::by_key(&mut self.unreadable, |file| path::sort_key(&file.path));
        sort::by_key(&mut self.details, |file| path::sort_key(&file.paths.new));
        self.changed = self.details.iter().map(|file| file.paths.new.clone()).collect();
    }

    fn in_words(&self) -> String {
        let chains_that = |shift| self.chains.iter().filter(|chain| chain.shift == shift).count();
        let tally = Tally {
            roots: self.roots.as_ref().map(String::as_str),
            same: self.same,
            respelt: self.respelt,
            added: self.added.len(),
            removed: self.removed.len(),
            changed: self.changed.len(),
            unreadable: self.unreadable.len(),
            broke: chains_that(Shift::Broke),
            mended: chains_that(Shift::Mended),
            altered: chains_that(Shift::Altered),
        };
        tally.sentences().join(" ")
    }
}
