//! How a format says which files can answer to a name, and which of several should.

use super::kind::Kind;
use crate::{
    base::{Key, limits, path, short_name},
    prelude::*,
};

/// What a search may know of a file.
#[derive(Clone, Copy)]
pub(crate) struct Contender<'a> {
    pub path: &'a str,
    pub kind: Kind,
    /// The name of its format.
    pub format: &'static str,
    /// Whether all of it can be read.
    pub is_sound: bool,
}

/// The rules for finding one sort of file among those of one stem.
#[derive(Debug)]
pub(crate) struct Search {
    pub admits: fn(Contender) -> bool,
    /// Whether, failing those, a file of the very name answers whatever it holds.
    pub takes_any_content: bool,
    /// Weightiest first. The user's pick outweighs them all, and path order settles a tie.
    pub preferences: &'static [Preference],
    /// The name under which the user may pick any admitted file, whatever that is called.
    pub free_choice: Option<&'static str>,
    /// What to ask for the file under, where references give only its stem.
    pub extensions: &'static [&'static str],
}

/// One step in narrowing several files down. If none passes, all stay.
#[derive(Debug)]
pub(crate) struct Preference {
    pub test: Test,
    /// A clause that says why a file fails it.
    pub shortfall: &'static str,
    /// Whether a file that fails it, and is used all the same, only stands in for the one that was meant.
    pub is_essential: bool,
}

#[derive(Debug)]
pub(crate) enum Test {
    Holds(fn(Contender) -> bool),
    Lowest(fn(Contender) -> usize),
    /// Its extension is the one in the name.
    SameExtension,
    /// Its folders agree with those in the name, for as far outward as any file's do.
    SameFolders,
    /// It shares the most folders with the file that asks.
    Nearest,
}

impl Preference {
    pub const SOUND: Self = Self::new(Test::Holds(|file| file.is_sound), "it cannot be read");
    pub const NEAREST: Self = Self::new(Test::Nearest, "it is farther away");
    pub const SHALLOWEST: Self =
        Self::new(Test::Lowest(|file| path::folders(file.path).count()), "it lies deeper");
    pub const NOT_STAGED: Self =
        Self::new(Test::Holds(|file| !path::is_staged(file.path)), "it is in a BUILD folder");

    pub const fn new(test: Test, shortfall: &'static str) -> Self {
        Self { test, shortfall, is_essential: false }
    }

    pub const fn essential(test: Test, shortfall: &'static str) -> Self {
        Self { test, shortfall, is_essential: true }
    }
}

/// A file that a reference needs.
#[derive(Debug, Clone)]
pub(crate) struct WantedFile {
    pub search: &'static Search,
    /// What people would ask for.
    pub name: String,
    /// The stems or aliases that it may go by, in the order to try them.
    pub keys: Vec<Key>,
    /// What it would go by if only one of it and the name had been through DOS.
    pub dos_key: Option<Key>,
    /// Present if it is the first of a numbered sequence.
    pub sequence: Option<Sequence>,
}

/// How the first file of a sequence leads to the others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sequence {
    /// The bytes of a file's name before its number.
    pub prefix_length: usize,
    /// The frame that shows the first file.
    pub first_frame: i32,
    /// Absent if it goes on for as long as there are files.
    pub frame_count: Option<usize>,
}

impl Sequence {
    /// At least 1.
    pub fn most_frames(self) -> usize {
        self.frame_count.unwrap_or(usize::MAX).clamp(1, limits::SEQUENCE_FRAMES)
    }

    /// Whether it is meant to go on past so many frames, or may do so past the limit.
    pub fn is_cut_at(self, frames: usize) -> bool {
        self.frame_count.map_or(frames == limits::SEQUENCE_FRAMES, |count| frames < count)
    }
}

impl WantedFile {
    /// The file that a path from any system names. `stem` takes the extension off a file name.
    pub fn at(search: &'static Search, written: &str, stem: fn(&str) -> &str) -> Self {
        let name = path::file_name(written);
        let own_stem = stem(name);
        let extension = name[own_stem.len()..].trim_start_matches('.');
        Self {
            search,
            name: name.to_owned(),
            keys: path::possible_file_names(written).map(|name| Key::of(stem(name))).collect(),
            dos_key: short_name::of_counterpart(own_stem, extension),
            sequence: None,
        }
    }

    /// The same, asked for by its stem alone.
    pub fn by_stem(search: &'static Search, written: &str, stem: fn(&str) -> &str) -> Self {
        let mut wanted = Self::at(search, written, stem);
        wanted.name.truncate(stem(&wanted.name).len());
        wanted
    }

    /// The name under which the user's pick is kept.
    pub fn choice(&self) -> &str {
        self.search.free_choice.or(self.keys.last().map(|key| &**key)).unwrap_or_default()
    }

    /// Whether a file of this name could be a frame of its sequence.
    pub fn may_have_frame(&self, file_name: &str) -> bool {
        let Some(prefix) = self.sequence.and_then(|own| self.name.get(..own.prefix_length)) else {
            return false;
        };
        let name = Key::of(file_name);
        let rest = name.strip_prefix(&*Key::of(prefix));
        rest.is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))
    }

    /// Every key under which a file could answer.
    pub fn every_key(&self) -> impl Iterator<Item = &str> {
        let keys = self.keys.iter().chain(&self.dos_key);
        keys.map(|key| &**key).chain(self.search.free_choice)
    }
}
