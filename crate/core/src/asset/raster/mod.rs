//! Files of pixels: what they all have in common.

pub mod palette;
mod pixels;
mod reading;
mod size;
mod steps;

pub use self::reading::{Reading, UnknownReading};
pub(crate) use self::{
    palette::{Origin, Palette},
    pixels::Raster,
    reading::Style,
    size::Size,
    steps::{encoding_fact, stored, stored_at},
};
