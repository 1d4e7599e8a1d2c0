//! How two files, parts or pictures differ.

mod bytes;
mod changes;
mod pixels;

pub use self::{
    changes::{Change, Comparison},
    pixels::Difference,
};
