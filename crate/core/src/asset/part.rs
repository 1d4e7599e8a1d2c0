use super::{kind::Kind, raster::Reading};
use crate::{
    base::{Key, Name, Span},
    model::PartHandle,
    prelude::*,
};

/// A file, or one of the parts that it defines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PartId {
    WholeFile,
    /// Counted from 0, in the order of the outline.
    Nth(u32),
}

impl PartId {
    /// The id at a position in a list that starts with the whole file.
    pub fn at(position: usize) -> Self {
        position.checked_sub(1).map_or(Self::WholeFile, |nth| Self::Nth(nth as u32))
    }

    pub fn position(self) -> usize {
        match self {
            Self::WholeFile => 0,
            Self::Nth(nth) => nth as usize + 1,
        }
    }

    /// The id that many parts later.
    pub fn plus(self, parts: usize) -> Self {
        Self::at(self.position() + parts)
    }
}

/// Something that a file defines.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub kind: Kind,
    pub name: Name,
    pub key: Key,
    pub span: Span,
    pub line: Option<usize>,
    /// What its format knows it by: a position among the records of its kind, or a slice's type.
    pub index: usize,
    /// How to read its file to get its pixels, if it has any.
    pub reading: Reading,
    /// Whether some of its fields were lost, so that what it leads to is not known.
    pub is_damaged: bool,
    /// Whether it changes the colours of the image that it names.
    pub is_adjusted: bool,
    /// Whether its name already says which file it belongs to.
    pub is_qualified: bool,
    /// The same for parts of one kind and name that hold the same, where its format tells.
    pub checksum: Option<u32>,
    /// The kinds of file that should name it. While none of those is open, being unused is not worth a finding.
    pub meant_for: &'static [Kind],
}

impl Part {
    pub(super) fn new(kind: Kind, index: usize, name: Name, span: Span) -> Self {
        Self {
            kind,
            key: Key::of(&name),
            name,
            span,
            line: None,
            index,
            reading: Reading::Usual,
            is_damaged: false,
            is_adjusted: false,
            is_qualified: false,
            checksum: None,
            meant_for: &[],
        }
    }

    /// The name that people know it by, unless it is a whole file.
    pub fn title(&self) -> String {
        if self.kind.is_numbered() {
            format!("{} {}", self.kind, self.name)
        } else if self.name.is_empty() {
            "(no name)".to_owned()
        } else {
            self.name.to_string()
        }
    }
}

impl From<PartHandle> for PartId {
    fn from(handle: PartHandle) -> Self {
        Self::Nth(handle.index() as u32)
    }
}
