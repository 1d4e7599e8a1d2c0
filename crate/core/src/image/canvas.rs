//! Where a decoder puts its rows.

use super::Rgba;

/// The rows of an image: all of them, or the few that a thumbnail samples.
pub(crate) struct Canvas<'a> {
    width: usize,
    pixels: &'a mut [Rgba],
    /// The numbers of the rows in `pixels`, ascending, unless they are all there.
    chosen_rows: Option<&'a [usize]>,
}

impl<'a> Canvas<'a> {
    pub fn whole(width: usize, pixels: &'a mut [Rgba]) -> Self {
        Self { width, pixels, chosen_rows: None }
    }

    pub fn of_rows(width: usize, rows: &'a [usize], pixels: &'a mut [Rgba]) -> Self {
        Self { width, pixels, chosen_rows: Some(rows) }
    }

    /// The wanted pixels in unbroken stretches, each with the position of its first in the whole image.
    pub fn stretches(&mut self) -> impl Iterator<Item = (usize, &mut [Rgba])> {
        let rows = self.chosen_rows.unwrap_or(&[0]);
        let length = if self.chosen_rows.is_some() { self.width } else { self.pixels.len() };
        let starts = rows.iter().map(|row| row * self.width);
        starts.zip(self.pixels.chunks_mut(length))
    }

    /// Row `y`, counted from the top, if it is wanted.
    #[inline]
    pub fn row(&mut self, y: usize) -> Option<&mut [Rgba]> {
        let position = match self.chosen_rows {
            Some(rows) => rows.binary_search(&y).ok()?,
            None => y,
        };
        Some(&mut self.pixels[position * self.width..][..self.width])
    }
}
