use super::Linked;
use crate::{
    asset::{Kind, outline::Part},
    base::path,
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
}

/// An address, by number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Target {
    pub file: usize,
    pub part: usize,
}

impl Target {
    pub const fn whole(file: usize) -> Self {
        Self { file, part: 0 }
    }
}

impl<'a> Linked<'a> {
    pub(crate) fn part(self, target: Target) -> &'a Part {
        &self.entry(target.file).outline.parts[target.part]
    }

    pub(crate) fn path(self, target: Target) -> &'a str {
        &self.entry(target.file).path
    }

    /// The name that people know it by.
    pub(crate) fn title(self, target: Target) -> String {
        match self.part(target) {
            _ if target.part == 0 => path::file_name(self.path(target)).to_owned(),
            Part { kind: kind @ (Kind::Slice | Kind::Clip), name, .. } => format!("{} {name}", kind.name()),
            Part { name, .. } if name.is_empty() => "(no name)".to_owned(),
            Part { name, .. } => name.clone(),
        }
    }

    pub(crate) fn address(self, target: Target) -> Address {
        let Part { kind, name, .. } = self.part(target);
        let part = match self
            .entry(target.file)
            .namesakes(*kind, name)
            .partition_point(|&part| part < target.part)
        {
            _ if target.part == 0 => String::new(),
            0 => format!("{}:{name}", kind.name()),
            earlier => format!("{}{}:{name}", kind.name(), earlier + 1),
        };
        Address { path: self.path(target).to_owned(), part }
    }

    pub(crate) fn locate(self, address: &Address) -> Option<Target> {
        let file = *self.0.by_path.get(&address.path)?;
        if address.part.is_empty() {
            return Some(Target::whole(file));
        }
        let (numbered, name) = address.part.split_once(':')?;
        let (word, number) = numbered.split_at(numbered.bytes().take_while(u8::is_ascii_alphabetic).count());
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == word)?;
        let nth = if number.is_empty() { 0 } else { number.parse::<usize>().ok()?.checked_sub(1)? };
        Some(Target { file, part: *self.entry(file).namesakes(kind, name).get(nth)? })
    }
}
