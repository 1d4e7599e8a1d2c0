//! Names, spans, findings and limits: the words that every other part of the crate uses.

mod finding;
pub mod inert;
pub mod limits;
mod name;
mod number;
pub mod parallel;
pub mod path;
mod remark;
pub(crate) mod short_name;
mod simd;
pub(crate) mod sort;
mod span;
pub(crate) mod unicode;
pub mod words;

pub use self::{
    finding::{Code, Finding, Severity},
    name::{Key, Name},
    remark::{Mark, Remark},
    span::{Span, Spanned},
};
pub(crate) use self::{name::text_of, number::finite_or_zero, simd::vectorised};
