//! Single colours.

use core::fmt;

use glam::Vec3;

use crate::prelude::*;

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

/// What stands where a file has no pixels left.
pub(crate) const CLEAR: Rgba = [0; 4];

pub(crate) const fn grey(level: u8) -> Rgba {
    [level, level, level, 255]
}

/// An opaque pixel from components that run from 0 to 1.
pub(crate) fn from_unit(colour: [f32; 3]) -> Rgba {
    let [r, g, b] = colour.map(|component| (component * 255.0 + 0.5) as u8);
    [r, g, b, 255]
}

/// A pixel's red, green and blue, from 0 to 1.
pub(crate) fn to_unit([red, green, blue, _]: Rgba) -> Vec3 {
    Vec3::from([red, green, blue].map(f32::from)) / 255.0
}

/// One of a pixel's channels, as opaque grey.
pub(crate) fn channel_alone(pixel: Rgba, channel: usize) -> Rgba {
    grey(pixel[channel % 4])
}

/// A pixel's colour. It is written as CSS: `#RRGGBB`, with alpha added where it is not opaque.
#[apply(worded)]
#[derive(Copy, Eq)]
pub struct Colour(pub Rgba);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02X}{green:02X}{blue:02X}")?;
        if alpha == u8::MAX { Ok(()) } else { write!(f, "{alpha:02X}") }
    }
}
