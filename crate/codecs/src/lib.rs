//! The common formats that libraries handle. The command line links this crate and the page loads
//! it as a second wasm module when first needed, so both see the same names and the same pixels.

#![forbid(unsafe_code)]

mod grey_tiff;
mod picture;
mod salvage;
mod zips;

pub use picture::{FORMATS, PictureError, decode, encode_png};
pub use zips::{Limit, LinkedCore, Member, Packer, Recogniser, Storage, ZipError, list_zip};
