//! What a file defines, refers to and can show, in words that no one format owns.

mod fact;
mod kind;
pub(crate) mod outline;

pub use self::{fact::Fact, kind::Kind};
