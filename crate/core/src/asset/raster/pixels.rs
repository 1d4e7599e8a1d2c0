use super::{
    palette::Palette,
    reading::{Reading, Style},
    size::Size,
};
use crate::{
    asset::fact::Fact,
    image::{CLEAR, Image, Rgba},
    prelude::*,
};

/// A file whose pixels the core decodes.
pub(crate) trait Raster {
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
