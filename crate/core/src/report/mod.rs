//! Reports for scripts and spreadsheets.

pub mod csv;
mod description;
mod evidence;
mod items;

pub use self::{
    description::{BlockSummary, Description, SurfaceSummary, describe, describe_at},
    evidence::{Evidence, Observation},
    items::ItemSummary,
};
