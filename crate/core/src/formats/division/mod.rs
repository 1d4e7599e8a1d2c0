//! The BattleTech Tesla pods' formats, from a written description. No original file has been tried:
//! `docs/division.md` lists what is described and what is guessed.

pub mod biz;
pub mod blocks;
pub mod bsl;
pub mod gat;
pub mod geometry;
pub mod gim;
mod ini;
mod links;
mod material;
mod mentions;
pub mod older;
pub mod records;
pub mod searches;
pub mod settings;
mod tags;
pub mod vtx;
