//! For each key: the files that go by it, the references that ask for it, and the user's choices.

use compact_str::CompactString;
use hashbrown::HashMap;

use super::{target::FileId, workspace::bound::Substitute};
use crate::prelude::*;

/// One reference of one file.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    pub file: FileId,
    /// Its position among the file's references.
    pub reference: usize,
}

#[derive(Default)]
pub(super) struct Namesakes {
    /// In path order, once linked.
    pub files: Vec<FileId>,
    pub askers: Vec<Asker>,
    /// At most one in each scope.
    pub picks: Vec<FileId>,
    /// At most one of each sort in each scope.
    pub substitutes: Vec<Substitute>,
}

#[derive(Default)]
pub(super) struct Names(HashMap<CompactString, Namesakes>);

impl Names {
    pub fn get(&self, key: &str) -> &Namesakes {
        static NONE: Namesakes =
            Namesakes { files: Vec::new(), askers: Vec::new(), picks: Vec::new(), substitutes: Vec::new() };
        self.0.get(key).unwrap_or(&NONE)
    }

    pub fn get_mut(&mut self, key: &str) -> &mut Namesakes {
        self.0.entry(key.into()).or_default()
    }

    /// Drops the references of files that are closed, and the keys that then have nothing left.
    pub fn forget_closed(&mut self, is_closed: &dyn Fn(FileId) -> bool) {
        self.0.retain(|_, Namesakes { files, askers, picks, substitutes }| {
            askers.retain(|asker| !is_closed(asker.file));
            !(files.is_empty() && askers.is_empty() && picks.is_empty() && substitutes.is_empty())
        });
    }
}
