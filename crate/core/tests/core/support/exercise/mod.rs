//! Asks the core everything about some files, and checks what must hold of any answer.
//! The property tests and the fuzz targets in `tests/fuzz` share this folder.

mod archive;
mod invariants;
mod lone;
pub mod open;
pub mod outputs;
mod written;

pub use archive::archive;
pub use lone::{division_model, file, palette};
pub use outputs::{exports, report, report_of};
