use super::{
    palette::Palette,
    reading::{Reading, Style},
    size::Size,
};
use crate::{
    asset::fact::Fact,
    image::{Canvas, Image},
    prelude::*,
};

/// A file whose pixels the core decodes.
pub(crate) trait Raster {
    fn size(&self) -> Size;

    /// Writes every pixel that the canvas wants, and returns false if the file is found to lack any.
    fn paint(&self, file: &[u8], style: &Style, canvas: &mut Canvas) -> bool;

    /// The picture, no larger than `side` either way. Only the rows that this samples are drawn, since a few
    /// packed bytes can stand for a vast image.
    fn thumbnail(&self, file: &[u8], style: &Style, side: usize) -> Image {
        let Size { width, height } = self.size();
        Image::drawn_small(width, height, side, |canvas| self.paint(file, style, canvas))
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
