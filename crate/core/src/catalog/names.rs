//! For each key: the files that go by it, the references that ask for it, and the user's picks.

use compact_str::CompactString;
use hashbrown::HashMap;

use super::{scope::Scope, target::FileId};
use crate::prelude::*;

/// One reference of one file.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    pub file: FileId,
    /// Its position among the file's references.
    pub reference: usize,
}

/// The user's choice among files of one name.
pub(super) struct Pick {
    /// The files that it is for.
    pub scope: Scope,
    pub path: String,
}

#[derive(Default)]
pub(super) struct Namesakes {
    /// In path order, once linked.
    pub files: Vec<FileId>,
    pub askers: Vec<Asker>,
    pub picks: Vec<Pick>,
}

#[derive(Default)]
pub(super) struct Names(HashMap<CompactString, Namesakes>);

impl Names {
    pub fn get(&self, key: &str) -> &Namesakes {
        static NONE: Namesakes = Namesakes { files: Vec::new(), askers: Vec::new(), picks: Vec::new() };
        self.0.get(key).unwrap_or(&NONE)
    }

    pub fn get_mut(&mut self, key: &str) -> &mut Namesakes {
        self.0.entry(key.into()).or_default()
    }
}
