//! RGBA images, and the vector loops that fill them.

mod adjustment;
mod canvas;
mod colour;
mod colouring;
pub(crate) mod convert;
pub(crate) mod lines;
mod rgba;
pub(crate) mod runs;
mod simd;
mod thumbnail;

pub(crate) use self::{
    adjustment::Adjustment,
    canvas::Canvas,
    colour::{CLEAR, channel_alone, from_unit, grey, to_unit},
    colouring::{ColourRamp, Shade, shades},
    simd::vectorised,
};
pub use self::{
    colour::{Colour, Rgba},
    rgba::Image,
};
