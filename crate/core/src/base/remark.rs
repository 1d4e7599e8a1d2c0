//! What a user has said of a file, a part or a finding.

use crate::prelude::*;

/// Where the user stands on something.
#[apply(keyword)]
pub enum Mark {
    /// It has been looked at.
    Checked,
    /// It is known to be amiss, and may stay so.
    Accepted,
    /// Someone is to be asked about it.
    Ask,
    /// It has a note, and nothing is decided.
    Noted,
}

impl Mark {
    /// The mark as a sentence has it.
    pub fn words(self) -> &'static str {
        if self == Self::Ask { "to ask about" } else { self.into() }
    }
}

/// A mark and its note.
#[apply(plain_data)]
pub struct Remark {
    /// The mark.
    pub mark: Mark,
    /// The user's own text, which may be empty.
    pub note: String,
}
