//! Zips, and the zips within them, as one list of files.

mod budget;
mod directory;
mod error;
mod inflate;
mod listing;
mod member;
mod names;
mod packer;
mod recogniser;

use std::io::{self, Read, Seek};

pub use self::{
    error::{Limit, ZipError},
    listing::list_zip,
    member::Member,
    packer::Packer,
    recogniser::{LinkedCore, Recogniser},
};

/// Where a zip's bytes lie.
pub trait Storage: Sized {
    /// A reader with a position of its own. None is kept between reads, so any number of zips can be
    /// open, and any number of threads can read one.
    fn reader(&self) -> io::Result<impl Read + Seek>;

    /// Puts an inner zip aside, out of memory, so that it is inflated only once.
    fn keep(bytes: Vec<u8>) -> io::Result<Self>;
}
