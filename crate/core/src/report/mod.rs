//! Reports for people, scripts and spreadsheets.

pub mod csv;
mod description;
mod evidence;
pub mod html;
mod items;

pub use self::{
    description::{BlockSummary, Description, SurfaceSummary, describe, describe_at},
    evidence::{Evidence, Observation},
    items::ItemSummary,
};
