//! A TGA's colour map, whose indices need not start at 0 or fit a byte.

use core::ops::Range;

use super::samples::Samples;
use crate::{
    asset::{
        Fact,
        raster::{Origin, Palette, palette::missing_entry_step},
    },
    base::Span,
    image::{CLEAR, Rgba},
    prelude::*,
};

#[derive(Clone)]
pub struct ColourMap {
    first_index: usize,
    /// The offset of the first entry.
    start: usize,
    pub samples: Samples,
    pub colours: Vec<Rgba>,
}

/// The index in a stored pixel of one or two bytes.
#[inline]
pub fn index_in(value: &[u8]) -> usize {
    match *value {
        [low, high] => u16::from_le_bytes([low, high]).into(),
        _ => value[0].into(),
    }
}

impl ColourMap {
    pub fn new(file: &[u8], entries: Span, samples: Samples, first_index: usize) -> Self {
        let mut colours = vec![CLEAR; entries.len() / samples.bytes()];
        samples.convert(entries.of(file), &mut colours);
        Self { first_index, start: entries.start, samples, colours }
    }

    pub fn indices(&self) -> Range<usize> {
        self.first_index..self.first_index + self.colours.len()
    }

    #[inline]
    pub fn colour(&self, index: usize) -> Option<Rgba> {
        self.colours.get(index.checked_sub(self.first_index)?).copied()
    }

    fn span(&self, entry: usize) -> Span {
        Span::at(self.start + entry * self.samples.bytes(), self.samples.bytes())
    }

    /// The entries that an index of one byte can reach.
    pub fn palette(&self) -> Palette {
        let Range { start, end } = self.indices();
        let indices = if start < 256 { start..end.min(256) } else { 0..0 };
        Palette::new(Origin::Stored(self.span(0)), indices, |index| self.colours[index - start])
    }

    /// Converts indices of two bytes.
    pub fn convert_wide(&self, indices: &[u8], out: &mut [Rgba]) {
        for (index, pixel) in indices.as_chunks::<2>().0.iter().zip(out) {
            *pixel = self.colour(index_in(index)).unwrap_or(CLEAR);
        }
    }

    /// The step of a trace from an index to its colour.
    pub fn step(&self, index: usize) -> Fact {
        match self.colour(index) {
            Some(colour) => Fact::pixel("Palette entry", colour).at(self.span(index - self.first_index)),
            None => missing_entry_step(index),
        }
    }
}
