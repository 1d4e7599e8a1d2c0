//! The user's marks and choices: the file that holds them, and what they mean for the files that are open.

pub(super) mod binding;
pub(super) mod bound;
pub(super) mod decisions;
pub(super) mod edit;
pub(super) mod format;
mod paths;
pub(super) mod sharing;
