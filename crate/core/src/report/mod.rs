//! Reports for scripts and spreadsheets.

pub mod csv;
mod evidence;

pub use self::evidence::{Evidence, Observation};
