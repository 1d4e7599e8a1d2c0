//! Names, spans, findings and limits: the words that every other part of the crate uses.

mod finding;
pub mod limits;
mod name;
pub(crate) mod order;
pub mod path;
mod span;
pub mod words;

pub use self::{
    finding::{Code, Finding, Severity},
    name::{Key, Name},
    span::{Span, Spanned},
};
