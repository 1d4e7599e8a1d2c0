//! A model's geometry, read by proof.
//!
//! What a model holds is known, but not the tags that it is held under. So a tag only says which reading to try
//! first, and a reading is accepted where the bytes prove it. `docs/division.md` gives each test.
//!
//! [`search`] finds the blocks that have the form of a primitive, [`proof`] settles what each one is, [`assemble`]
//! puts them in groups and levels, and [`account`] says of every block what was made of it.

mod account;
mod assemble;
mod convert;
mod faces;
mod fields;
mod layout;
mod levels;
mod likely;
mod meaning;
mod pool;
mod proof;
mod proved;
mod search;
mod summary;
mod surface;

pub use self::{
    likely::{BACK_MATERIAL, FRONT_MATERIAL},
    meaning::Meaning,
    proved::Geometry,
    summary::{GeometrySummary, LeftOut, LevelSummary},
};
use super::{blocks::Block, mentions::Mentions};
use crate::base::{Name, Spanned};

/// `references` has each material that the file names, once.
pub fn read(file: &[u8], blocks: &[Block], mentions: &Mentions, references: &[Spanned<Name>]) -> Geometry {
    let found = search::search(file, blocks, mentions, references);
    let proved = proof::prove(file, &found);
    assemble::assemble(file, &found, proved, references)
}
