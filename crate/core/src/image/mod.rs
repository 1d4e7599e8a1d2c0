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
    adjustment::{Adjustment, adjusted},
    canvas::Canvas,
    colour::{CLEAR, from_unit, grey},
    colouring::{ColourRamp, shades},
    simd::vectorised,
};
pub use self::{
    colour::{Colour, Rgba},
    rgba::Image,
};
