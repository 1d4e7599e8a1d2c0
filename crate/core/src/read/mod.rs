//! The checked reader, the log in which it records fields and findings, and readers of IFF chunks and of lines.

pub(crate) mod iff;
mod lines;
mod log;
mod reader;

pub(crate) use lines::{Line, Lines, Text};
pub(crate) use log::{Detail, Group, Log, Parsed, Stop};
pub use log::{Field, Structure};
pub(crate) use reader::{Endian, Reader};
