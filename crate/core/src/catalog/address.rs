//! Files and parts in words, for links and scripts.

use super::{graph::Graph, target::Target};
use crate::{
    asset::Kind,
    base::{Key, Name},
    prelude::*,
};

/// A file, or a part of one, in words that stay true when other files come and go.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Address {
    /// The file's path.
    pub path: String,
    /// Empty for the file itself, else `kind:name`, such as `material:skin2` or `slice:3`.
    /// Where a name is defined twice, the second is `material2:skin2`.
    #[serde(default)]
    pub part: String,
}

impl Address {
    /// The address of a file, or with a non-empty `part`, of a part of it.
    pub fn new(path: &str, part: &str) -> Self {
        Self { path: path.to_owned(), part: part.to_owned() }
    }

    /// `TEX/SKIN.BSL`, or `TEX/SKIN.BSL, slice 2`.
    pub fn in_words(&self) -> String {
        match self.part.split_once(':') {
            Some((kind, name)) => format!("{}, {kind} {name}", self.path),
            None => self.path.clone(),
        }
    }
}

impl Graph {
    pub fn address(&self, target: Target) -> Address {
        Address { path: self.path(target.file).to_owned(), part: self.words_for_part(target) }
    }

    fn words_for_part(&self, target: Target) -> String {
        if target.is_whole_file() {
            return String::new();
        }
        let part = self.part(target);
        let number = match self.entry(target.file).earlier_namesakes(target.part).len() {
            0 => String::new(),
            earlier => (earlier + 1).to_string(),
        };
        [part.kind.name(), &number, ":", &part.name].concat()
    }

    pub fn locate(&self, address: &Address) -> Option<Target> {
        let file = self.file_at(&address.path)?;
        if address.part.is_empty() {
            return Some(Target::whole(file));
        }
        let (numbered_kind, name) = address.part.split_once(':')?;
        let word = numbered_kind.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let kind: Kind = word.parse().ok()?;
        let earlier = match &numbered_kind[word.len()..] {
            "" => 0,
            number => number.parse::<usize>().ok()?.checked_sub(1)?,
        };
        if let Some(&part) = self.entry(file).parts_named(kind, &Key::of(name)).get(earlier) {
            return Some(Target { file, part });
        }
        let mut parts = self.parts_of(file, kind).filter(|&part| was_spelled(&self.part(part).name, name));
        parts.nth(earlier)
    }
}

/// Whether links of format 1 may spell a name so. They read a binary file's names as Latin-1, and put U+FFFD for
/// whatever in a text file is not UTF-8.
fn was_spelled(name: &Name, spelling: &str) -> bool {
    let in_latin_1 = name.bytes().iter().copied().map(char::from);
    let is_ascii = |letter: &char| letter.is_ascii();
    let has_same_ascii = || name.chars().filter(is_ascii).eq(spelling.chars().filter(is_ascii));
    in_latin_1.eq(spelling.chars()) || (spelling.contains(char::REPLACEMENT_CHARACTER) && has_same_ascii())
}
