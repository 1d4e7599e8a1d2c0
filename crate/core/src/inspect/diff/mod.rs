//! How two archives differ.
//!
//! The core has no I/O, so a host takes three steps. It makes a [`Pairing`] of the two lists of files, reads each
//! pair to find its [`Likeness`], and hands both to [`Diff::of`].

mod both;
mod chains;
mod inventory;
mod names;
mod outcome;
mod pairing;
mod summary;

pub use self::{
    both::Both,
    chains::{ChangedChain, Endings, Shift},
    inventory::{Inventory, ListedFile},
    outcome::{ChangedFile, Diff, Likeness, Uncompared},
    pairing::Pairing,
};
