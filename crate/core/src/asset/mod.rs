//! What a file defines, refers to and can show, in words that no one format owns.

mod content;
mod fact;
mod format;
mod kind;
mod lines;
mod outline;
mod part;
pub(crate) mod raster;
mod reference;
mod search;
mod show;
mod value;

pub(crate) use self::{
    content::{Asset, Content},
    format::Support,
    kind::{Repeats, Role},
    outline::Outline,
    part::{Part, PartId},
    reference::{Absence, Branch, Reference, Rule, WantedPart},
    search::{Contender, Preference, Search, Sequence, Test, WantedFile},
    show::{Appearance, Caption, Heading, PlainColour, Sheet, Show, Skin},
};
pub use self::{
    fact::Fact,
    format::Format,
    kind::Kind,
    lines::{Level, Polyline},
    reference::LinkRole,
    value::Value,
};
