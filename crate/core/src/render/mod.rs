//! Models as pixels, without a GPU.

mod fragments;
mod scan;

pub use self::{
    fragments::{Fragments, Side},
    scan::{Run, Scan, Window},
};
