//! Files of pixels: what they have in common, and the public formats.

pub mod foreign;
mod palette;
pub mod pcx;
mod reading;
pub mod sgi;
mod size;
pub mod tga;

pub use self::reading::{Reading, UnknownReading};
pub(crate) use self::{
    palette::{Origin, Palette},
    reading::Style,
    size::Size,
};
use super::Outlined;
use crate::{
    asset::Fact,
    base::{Span, words::hex},
    image::{CLEAR, Image, Rgba, runs::Location},
    prelude::*,
};

/// A file whose pixels the core decodes.
pub(crate) trait Raster: Outlined {
    fn size(&self) -> Size;

    /// Writes every pixel of `out`, and returns whether the file held them all.
    fn draw(&self, file: &[u8], style: &Style, out: &mut [Rgba]) -> bool;

    /// The picture, no larger than `side` either way. A packed format, in which a few bytes can stand
    /// for a vast image, should draw only the rows that this samples.
    fn thumbnail(&self, file: &[u8], style: &Style, side: usize) -> Image {
        let Size { width, height } = self.size();
        let mut pixels = vec![CLEAR; width * height];
        let complete = self.draw(file, style, &mut pixels);
        Image { width, height, pixels, complete }.thumbnail(side)
    }

    /// Tells how the file gives the pixel at `x`, `y`, or nothing if it ends before that.
    fn trace(&self, file: &[u8], reading: Reading, x: usize, y: usize) -> Option<Vec<Fact>>;

    /// Whether the file can be read that way.
    fn offers(&self, reading: Reading) -> bool {
        reading == Reading::Usual
    }

    /// The colours that its indices are drawn in, which may be stand-ins.
    fn palette(&self, _file: &[u8], _: Reading) -> Option<Palette> {
        None
    }

    /// The [`Palette::len`] of its usual reading, or 0. It is known only after a checked read.
    fn palette_len(&self) -> usize {
        0
    }
}

/// The steps that find a stored value: where it is, and what is there.
pub(crate) fn stored(label: &str, file: &[u8], span: Span, in_run: bool) -> Option<[Fact; 2]> {
    let bytes = hex(file.get(span.start..span.end)?);
    let value = if in_run { format!("{bytes}, repeated by a run") } else { bytes };
    Some([Fact::offset("File offset", span), Fact::new(label, value).at(span)])
}

/// As [`stored`], for a value of `length` bytes that a stream has located.
fn stored_at(label: &str, file: &[u8], location: Location, length: usize) -> Option<[Fact; 2]> {
    stored(label, file, Span::at(location.offset, length), location.in_run)
}

/// Whether the pixels are packed, as the byte at `offset` says.
fn encoding_fact(is_packed: bool, offset: usize) -> Fact {
    Fact::new("Encoding", if is_packed { "run-length" } else { "raw" }).at(Span::at(offset, 1))
}
