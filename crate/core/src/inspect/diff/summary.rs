//! A diff in words.

use super::both::Both;
use crate::{
    base::words::{counted, grouped},
    prelude::*,
};

/// How many files and chains there are of each sort.
pub(super) struct Tally<'a> {
    pub roots: Both<&'a str>,
    pub same: usize,
    pub respelt: usize,
    pub added: usize,
    pub removed: usize,
    pub changed: usize,
    pub unreadable: usize,
    pub broke: usize,
    pub mended: usize,
    pub altered: usize,
}

impl Tally<'_> {
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.unreadable > 0 {
            sentences.push(format!("{} could not be compared.", counted(self.unreadable, "file")));
        }
        if self.added + self.removed + self.changed + self.unreadable == 0 {
            sentences.push(format!("The archives are the same: {}.", counted(self.same, "file")));
        } else {
            sentences.push(self.on_files());
            sentences.push(self.on_chains());
        }
        if self.respelt > 0 {
            sentences.push(format!("Letter case was ignored in {}.", counted(self.respelt, "path")));
        }
        for (age, root) in [("old", self.roots.old), ("new", self.roots.new)] {
            if !root.is_empty() {
                sentences.push(format!("The {age} archive's paths start inside \"{root}\"."));
            }
        }
        sentences
    }

    fn on_files(&self) -> String {
        let counts = [
            (self.added, "added"),
            (self.removed, "removed"),
            (self.changed, "changed"),
            (self.same, "the same"),
        ];
        sentence("file", &counts).unwrap_or_else(|| "There is no other file.".to_owned())
    }

    fn on_chains(&self) -> String {
        let counts = [(self.broke, "broke"), (self.mended, "mended"), (self.altered, "altered")];
        sentence("chain", &counts).unwrap_or_else(|| "No chain broke or mended.".to_owned())
    }
}

/// `2 files added, 1 removed.`, without the counts that are zero.
fn sentence(noun: &str, counts: &[(usize, &str)]) -> Option<String> {
    let mut clauses = Vec::new();
    for &(count, what) in counts.iter().filter(|(count, _)| *count > 0) {
        let subject = if clauses.is_empty() { counted(count, noun) } else { grouped(count) };
        clauses.push(format!("{subject} {what}"));
    }
    (!clauses.is_empty()).then(|| clauses.join(", ") + ".")
}
