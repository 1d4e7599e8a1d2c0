//! Which files can see which. A link's files keep to themselves, so that they show what was sent.

use super::target::FileId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Open,
    Sealed {
        /// Tells sealed folders apart.
        number: usize,
        /// The first file to be opened after the sealing.
        first_later_file: FileId,
    },
}

/// The files that one attempt at a name may find.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    Within(Scope),
    /// Files in the open, from this one on.
    OpenedSince(FileId),
}

impl Scope {
    /// Where a file of this scope looks for a name, in order.
    pub fn reaches(self) -> impl Iterator<Item = Reach> {
        let later_files = match self {
            Self::Open => None,
            Self::Sealed { first_later_file, .. } => Some(Reach::OpenedSince(first_later_file)),
        };
        [Reach::Within(self)].into_iter().chain(later_files)
    }
}

impl Reach {
    pub fn holds(self, file: FileId, scope: Scope) -> bool {
        match self {
            Self::Within(own) => scope == own,
            Self::OpenedSince(first) => scope == Scope::Open && file >= first,
        }
    }
}
