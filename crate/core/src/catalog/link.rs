//! Chains and their links, as people read them.

use super::{address::Address, status::Status, workspace::format::Lack};
use crate::{
    asset::LinkRole,
    base::Span,
    image::{Colour, Rgba},
    prelude::*,
};

/// What came of looking for a name.
#[apply(keyword)]
pub enum Outcome {
    /// One thing has the name.
    Found,
    /// Several files have it, and one was preferred.
    Chosen,
    /// Nothing has it.
    Missing,
    /// What has it cannot be read.
    Unreadable,
    /// This takes the place of something missing.
    StandIn,
    /// The user has chosen this in place of something missing.
    Substituted,
}

/// A missing name that can be given a substitute.
#[apply(plain_data)]
pub struct Wanted {
    /// What it is a name for.
    pub missing: Lack,
    /// As the list of what to ask for has it.
    pub name: String,
}

/// Bytes in a file.
#[apply(plain_data)]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// The bytes.
    pub span: Span,
}

/// Something whose name is near to a missing one.
#[apply(plain_data)]
pub struct Suggestion {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub address: Address,
    /// Whether it is a file that nothing else uses.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_unused: bool,
}

/// One of several files with the same name.
#[apply(plain_data)]
pub struct Candidate {
    /// Its path.
    pub path: String,
    /// Why it was passed over; empty for the one in use.
    pub reason: String,
}

/// One step of a chain.
#[apply(plain_data)]
pub struct Link {
    /// What it is: `library`, `material`, `map`, `tint` and so on.
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub role: LinkRole,
    /// Its name, or the name that was looked for.
    pub name: String,
    /// What came of looking.
    pub outcome: Outcome,
    /// Whether it was found, and yet does nothing to the picture.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_idle: bool,
    /// What was found.
    pub target: Option<Address>,
    /// The bytes that name it.
    pub named_at: Option<Place>,
    /// What was searched for, or anything else worth saying.
    pub note: String,
    /// Where the link is a colour, that colour.
    pub colour: Option<Colour>,
    /// Set where a map or an object is missing, with or without a substitute.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted: Option<Wanted>,
    /// Near names, where it is missing.
    pub suggestions: Vec<Suggestion>,
    /// Where several files have the name: the one in use, then those that came closest.
    pub candidates: Vec<Candidate>,
    /// How many candidates [`crate::limits::LISTED_CANDIDATES`] left out.
    pub more_candidates: usize,
    /// The name under which another candidate can be picked.
    pub choice: String,
}

/// The way from one part to the pixels or colour that it shows.
#[apply(plain_data)]
pub struct Chain {
    /// How it ends, if it is on the way from a model to an image.
    pub status: Option<Status>,
    /// Its steps.
    pub links: Vec<Link>,
}

impl Link {
    pub(crate) fn new(role: LinkRole, name: impl Into<String>, outcome: Outcome) -> Self {
        Self {
            role,
            name: name.into(),
            outcome,
            is_idle: false,
            target: None,
            named_at: None,
            note: String::new(),
            colour: None,
            wanted: None,
            suggestions: Vec::new(),
            candidates: Vec::new(),
            more_candidates: 0,
            choice: String::new(),
        }
    }

    pub(crate) fn named_at(self, file: &str, span: Span) -> Self {
        Self { named_at: Some(Place { file: file.to_owned(), span }), ..self }
    }

    pub(crate) fn coloured(self, colour: Rgba) -> Self {
        Self { colour: Some(Colour(colour)), ..self }
    }

    pub(crate) fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}
