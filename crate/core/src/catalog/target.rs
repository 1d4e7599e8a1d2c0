//! Open files and their parts, by number.

use crate::asset::PartId;

/// An open file. Later files have higher ids, and none is ever reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(u32);

impl FileId {
    pub(super) fn at(position: usize) -> Self {
        Self(position as u32)
    }

    pub(super) fn position(self) -> usize {
        self.0 as usize
    }
}

/// A file, or a part of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub file: FileId,
    pub part: PartId,
}

impl Target {
    pub const fn whole(file: FileId) -> Self {
        Self { file, part: PartId::WholeFile }
    }

    pub fn is_whole_file(self) -> bool {
        self.part == PartId::WholeFile
    }
}
