//! Telling by a path alone whether a file is worth reading for some others.

use hashbrown::HashSet;

use super::entry::{Entry, keys_of};
use crate::{asset::WantedFile, base::Name, prelude::*};

/// All the files that some entries name.
pub struct NamedFiles<'a> {
    keys: HashSet<&'a str>,
    sequences: Vec<&'a WantedFile>,
}

impl<'a> NamedFiles<'a> {
    /// Those of all these entries.
    pub fn of(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut named = Self { keys: HashSet::new(), sequences: Vec::new() };
        let references = entries.into_iter().flat_map(|entry| entry.outline.references());
        for file in references.flat_map(|reference| &reference.file) {
            named.keys.extend(file.every_key());
            if file.sequence.is_some() {
                named.sequences.push(file);
            }
        }
        named
    }

    /// Whether one of the names could stand for a file at `path`.
    pub fn may_have(&self, path: &Name) -> bool {
        keys_of(path).iter().any(|key| self.keys.contains(&**key))
            || self.sequences.iter().any(|first| first.may_have_frame(path.file_name()))
    }
}
