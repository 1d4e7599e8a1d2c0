//! What a share link or a saved page carries: a view and some files. The host deflates it.
//!
//! This is stored data. Version 1 must open in every later release; `docs/links.md` gives its layout.
//!
//! ```
//! use texeltrace::bundle::Bundle;
//!
//! let bundle = Bundle { view: "{}", files: vec![("A.GAT", b"[colors]")] };
//! assert_eq!(Bundle::unpack(&bundle.pack()), Ok(bundle));
//! ```

use crate::{
    base::{limits, words::grouped},
    prelude::*,
};

const VERSION: u8 = 1;

/// A view, and the files that it needs.
#[derive(Debug, Clone, PartialEq)]
pub struct Bundle<'a> {
    /// The page's state, as JSON.
    pub view: &'a str,
    /// Each file's path and bytes.
    pub files: Vec<(&'a str, &'a [u8])>,
}

/// Why a bundle cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BundleError {
    /// It is cut short or garbled.
    #[error("Its content is damaged.")]
    Damaged,
    /// It is of this format version.
    #[error("It has format version {0}, which needs a newer Texeltrace.")]
    Newer(u8),
    /// It is past [`limits::FILES`].
    #[error("It holds more than {} files, which is the limit.", grouped(limits::FILES))]
    TooManyFiles,
}

impl<'a> Bundle<'a> {
    /// The version, then the view and each file's path and bytes, each after its length.
    pub fn pack(&self) -> Vec<u8> {
        let files = self.files.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        let mut packed = vec![VERSION];
        for item in [self.view.as_bytes()].into_iter().chain(files) {
            packed.extend_from_slice(&(item.len() as u32).to_le_bytes());
            packed.extend_from_slice(item);
        }
        packed
    }

    /// Reads a bundle.
    pub fn unpack(packed: &'a [u8]) -> Result<Self, BundleError> {
        let (&version, mut rest) = packed.split_first().ok_or(BundleError::Damaged)?;
        match version {
            0 => return Err(BundleError::Damaged),
            VERSION => {}
            later => return Err(BundleError::Newer(later)),
        }
        let view = text(&mut rest).ok_or(BundleError::Damaged)?;
        let mut files = Vec::new();
        while !rest.is_empty() {
            if files.len() == limits::FILES {
                return Err(BundleError::TooManyFiles);
            }
            files.push(text(&mut rest).zip(item(&mut rest)).ok_or(BundleError::Damaged)?);
        }
        Ok(Self { view, files })
    }
}

fn item<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
    rest.split_off(..length as usize)
}

fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(item(rest)?).ok()
}
