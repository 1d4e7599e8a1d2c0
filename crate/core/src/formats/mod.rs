//! Bytes to assets, and each family's rules for finding a name.
//!
//! To add a format, write a folder that defines a [`crate::Format`] and an [`crate::asset::Asset`], and list
//! the format in [`registry`].

mod archives;
pub(crate) mod division;
mod document;
mod images;
pub(crate) mod lightwave;
mod registry;
pub mod zip;

pub(crate) use self::document::Document;
pub use self::{
    images::foreign::{GreyTiff, is_cut_jpeg},
    registry::HEAD_BYTES,
};
