//! Files of pixels: what they all have in common.

pub mod palette;
mod pixels;
mod reading;
mod size;
mod trace;

pub use self::reading::{Reading, UnknownReading};
pub(crate) use self::{
    palette::{Origin, Palette},
    pixels::{ColourTable, Raster, encoding_fact},
    reading::Style,
    size::Size,
    trace::Trace,
};
