//! The report to send: one page for somebody who holds the original disks, and has never seen Texeltrace.

mod findings;
mod markup;
mod notes;
mod page;
mod pictures;
mod roots;
mod wanted;
mod whole;

pub use self::whole::{is_report, report};
