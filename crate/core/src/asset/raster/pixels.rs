use super::{
    palette::Palette,
    reading::{Reading, Style},
    size::Size,
    trace::Trace,
};
use crate::{
    asset::fact::Fact,
    base::Span,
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

    /// The steps to the very pixel that [`Self::paint`] gives at `x`, `y`, or nothing if the file ends before it.
    fn trace(&self, file: &[u8], style: &Style, x: usize, y: usize) -> Option<Trace>;

    /// Whether the file can be read that way.
    fn offers(&self, reading: Reading) -> bool {
        reading == Reading::Usual
    }

    /// The colours that its indices are drawn in, which may be stand-ins.
    fn palette(&self, _file: &[u8], _: Reading) -> Option<Palette> {
        None
    }

    /// The same, unless the style applies another.
    fn palette_in(&self, file: &[u8], style: &Style) -> Option<Palette> {
        style.palette.as_deref().cloned().or_else(|| self.palette(file, style.reading))
    }

    /// The [`Palette::len`] of its usual reading, or 0. It is known only after a checked read.
    fn palette_len(&self) -> usize {
        0
    }

    /// Whether its pixels are indices of up to eight bits, with or without a palette for them.
    fn is_indexed(&self) -> bool {
        self.palette_len() > 0
    }
}

/// The colours of an indexed picture that only the host decodes.
pub(crate) trait ColourTable {
    /// From 1 to 256.
    fn count(&self) -> usize;

    fn palette(&self, file: &[u8]) -> Palette;

    /// A copy of the file in which each colour is the grey of its index. A decoder gives only colours, and so it is
    /// made to give the indices.
    fn with_indices_as_greys(&self, file: &[u8]) -> Vec<u8>;
}

/// Whether the pixels are packed, as the byte at `offset` says.
pub(crate) fn encoding_fact(is_packed: bool, offset: usize) -> Fact {
    Fact::new("Encoding", if is_packed { "run-length" } else { "raw" }).at(Span::at(offset, 1))
}
