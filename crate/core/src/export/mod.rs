//! What leaves the inspector as a new file or a link.

pub mod bundle;
mod names;

pub use self::names::Export;
