//! The checked reader, and the log in which it records fields and findings.

mod log;
mod reader;

pub(crate) use log::{Detail, Log, Parsed, Stop};
pub use log::{Field, Structure};
pub(crate) use reader::{Endian, Reader};
