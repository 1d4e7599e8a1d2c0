use core::fmt;

use super::Rgba;

/// A pixel's colour. It is written as CSS: `#RRGGBB`, with alpha added where it is not opaque.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(type = "string"))]
pub struct Colour(pub Rgba);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(f, "#{red:02X}{green:02X}{blue:02X}")?;
        if alpha == u8::MAX { Ok(()) } else { write!(f, "{alpha:02X}") }
    }
}

impl serde::Serialize for Colour {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
