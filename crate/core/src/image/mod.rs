//! RGBA images, and the vector loops that fill them.

mod adjustment;
mod bit_planes;
mod canvas;
mod colour;
mod colouring;
pub(crate) mod convert;
pub(crate) mod lines;
mod rgba;
pub(crate) mod runs;
mod thumbnail;

pub(crate) use self::{
    adjustment::Adjustment,
    bit_planes::BitPlanes,
    canvas::Canvas,
    colour::{CLEAR, channel_alone, from_unit, grey, to_unit},
    colouring::{ColourRamp, Shade, shades},
};
pub use self::{
    colour::{Colour, Rgba},
    rgba::Image,
};
