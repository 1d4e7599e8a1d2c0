//! A reference together with what came of looking it up.

use super::{
    target::{FileId, Target},
    workspace::format::Lack,
};
use crate::{
    asset::{Absence, Branch, Preference, Reference},
    base::Code,
};

pub(crate) type Resolution = Result<Found, Miss>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Found {
    pub target: Target,
    pub doubt: Option<Doubt>,
}

/// Why the file that was found may not be the one that was meant.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Doubt {
    /// It fails this essential preference.
    StandIn(&'static Preference),
    /// Its name matches only as a DOS short name.
    ShortName,
    /// No file has the name, and the user has chosen this one in its place.
    Substitute,
}

/// Why a name led nowhere.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Miss {
    /// No file has the name.
    NoFile,
    /// This file was searched, and has no such part.
    NoPart(FileId),
}

#[derive(Clone, Copy)]
pub(crate) struct Edge<'a> {
    /// The part that holds the reference.
    pub from: Target,
    pub reference: &'a Reference,
    pub resolution: Resolution,
}

impl Edge<'_> {
    pub fn branch(self) -> Branch {
        self.reference.rule.branch
    }

    /// What it stands for.
    pub fn target(self) -> Option<Target> {
        self.resolution.ok().map(|found| found.target)
    }

    pub fn doubt(self) -> Option<Doubt> {
        self.resolution.ok()?.doubt
    }

    pub fn is_substituted(self) -> bool {
        matches!(self.doubt(), Some(Doubt::Substitute))
    }

    /// What it is a name for, if a substitute can take the place of that.
    pub fn could_lack(self) -> Option<Lack> {
        lack_of(self.reference)
    }

    /// The same, if no file has the name, whether or not it has a substitute.
    pub fn lack(self) -> Option<Lack> {
        let is_missing = matches!(self.resolution, Err(Miss::NoFile)) || self.is_substituted();
        if is_missing { self.could_lack() } else { None }
    }

    /// The code that it would have without its substitute, if it has one.
    pub fn code_of_substituted(self) -> Option<Code> {
        let absence = self.reference.rule.no_file.as_ref()?;
        self.is_substituted().then_some(absence.code)
    }

    /// The file that it led to, even if that lacks the part.
    pub fn file(self) -> Option<FileId> {
        match self.resolution {
            Ok(found) => Some(found.target.file),
            Err(Miss::NoPart(file)) => Some(file),
            Err(Miss::NoFile) => None,
        }
    }

    /// Its rule's words for what is missing.
    pub fn absence(self) -> Option<&'static Absence> {
        match self.resolution.err()? {
            Miss::NoFile => self.reference.rule.no_file.as_ref(),
            Miss::NoPart(_) => self.reference.rule.no_part.as_ref(),
        }
    }
}

pub(super) fn lack_of(reference: &Reference) -> Option<Lack> {
    match reference.rule.no_file.as_ref()?.code {
        Code::MissingMap => Some(Lack::Map),
        Code::MissingObject => Some(Lack::Object),
        _ => None,
    }
}
