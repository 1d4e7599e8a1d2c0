//! The common formats that libraries handle. The command line links this crate and the page loads
//! it as a second wasm module when first needed, so both see the same names and the same pixels.

#![forbid(unsafe_code)]

mod archive;
mod picture;

pub use archive::{Archive, Member, Packer};
pub use picture::{FORMATS, decode, encode_png};
