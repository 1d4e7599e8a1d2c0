//! Reports for scripts and spreadsheets.

pub mod csv;
mod description;
mod evidence;

pub use self::{
    description::{BlockSummary, Description, SurfaceSummary, describe},
    evidence::{Evidence, Observation},
};
