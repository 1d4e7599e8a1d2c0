//! Where an indexed picture keeps its colours.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::{
    asset::raster::{ColourTable, Origin, Palette},
    base::Span,
    prelude::*,
    read::Endian,
};

const MOST_ENTRIES: usize = 256;
/// Of a PNG chunk's type, which its checksum covers, and of that checksum.
const PNG_WORD_BYTES: usize = 4;

#[derive(Clone, Copy)]
pub struct Colours {
    /// The whole table, which lies within the file.
    span: Span,
    layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Red, green and blue.
    Triples,
    /// The same, as the data of a PNG chunk.
    ChunkOfTriples,
    /// Blue, green and red, in entries of so many bytes.
    Reversed(usize),
    /// Every red, every green and then every blue, in 16 bits each.
    Planes(Endian),
}

impl Colours {
    /// Nothing, unless a byte can index the table.
    pub fn new(span: Span, layout: Layout) -> Option<Self> {
        let colours = Self { span, layout };
        (1..=MOST_ENTRIES).contains(&colours.count()).then_some(colours)
    }

    /// The bytes of an entry, or of its red where the rest lies apart.
    fn entry(&self, index: usize) -> Span {
        let length = match self.layout {
            Layout::Triples | Layout::ChunkOfTriples => 3,
            Layout::Reversed(length) => length,
            Layout::Planes(_) => 2,
        };
        Span::at(self.span.start + index * length, length)
    }

    /// The bytes of an entry's red, green and blue.
    fn components(&self, index: usize) -> [Span; 3] {
        let start = self.entry(index).start;
        match self.layout {
            Layout::Triples | Layout::ChunkOfTriples => [0, 1, 2].map(|at| Span::at(start + at, 1)),
            Layout::Reversed(_) => [2, 1, 0].map(|at| Span::at(start + at, 1)),
            Layout::Planes(_) => [0, 1, 2].map(|plane| self.entry(plane * self.count() + index)),
        }
    }

    fn high_byte(&self, component: &[u8]) -> u8 {
        component[usize::from(self.layout == Layout::Planes(Endian::Little))]
    }

    fn mend_checksum(&self, file: &mut [u8]) {
        let Span { start, end } = self.span;
        let checksum =
            Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(&file[start - PNG_WORD_BYTES..end]);
        file[end..][..PNG_WORD_BYTES].copy_from_slice(&checksum.to_be_bytes());
    }
}

impl ColourTable for Colours {
    fn count(&self) -> usize {
        let parts = if matches!(self.layout, Layout::Planes(_)) { 3 } else { 1 };
        self.span.len() / self.entry(0).len() / parts
    }

    fn palette(&self, file: &[u8]) -> Palette {
        Palette::new(Origin::Stored(self.entry(0)), 0..self.count(), |index| {
            let [red, green, blue] = self.components(index).map(|span| self.high_byte(span.of(file)));
            [red, green, blue, u8::MAX]
        })
    }

    fn with_indices_as_greys(&self, file: &[u8]) -> Vec<u8> {
        let mut copy = file.to_vec();
        for index in 0..self.count() {
            for Span { start, end } in self.components(index) {
                copy[start..end].fill(index as u8);
            }
        }
        if self.layout == Layout::ChunkOfTriples {
            self.mend_checksum(&mut copy);
        }
        copy
    }
}
