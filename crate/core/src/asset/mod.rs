//! What a file defines, refers to and can show, in words that no one format owns.

mod fact;
mod kind;
mod outline;
mod part;
mod reference;
mod search;

pub use self::{fact::Fact, kind::Kind, reference::LinkRole};
pub(crate) use self::{
    kind::{Repeats, Role},
    outline::Outline,
    part::{Part, PartId},
    reference::{Absence, Branch, Reference, Rule, WantedPart},
    search::{Contender, Preference, Search, Test, WantedFile},
};
