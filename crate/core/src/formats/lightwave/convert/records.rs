//! The records of a vertex map, read from the file as they are needed.

use crate::{base::finite_or_zero, formats::lightwave::geometry::MapChunk, read::Reader};

/// A point and a polygon, each counted through the whole file, and the bytes of their numbers.
pub struct Record<'a> {
    pub point: usize,
    pub polygon: usize,
    numbers: &'a [u8],
}

impl Record<'_> {
    /// The fourth number is 1 where the map gives none, so that colours are opaque where they are mapped and
    /// absent elsewhere.
    #[inline]
    pub fn value(&self) -> [f32; 4] {
        let mut value = [0.0, 0.0, 0.0, 1.0];
        for (component, stored) in value.iter_mut().zip(self.numbers.as_chunks().0) {
            *component = finite_or_zero(f32::from_be_bytes(*stored));
        }
        value
    }
}

pub struct Records<'a> {
    list: Reader<'a>,
    chunk: &'a MapChunk,
}

impl<'a> Records<'a> {
    pub fn of(chunk: &'a MapChunk, file: Reader<'a>) -> Self {
        Self { list: file.within(chunk.records).big_endian(), chunk }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Record<'a>> {
        let point = self.list.next_index()?;
        let polygon = if self.chunk.per_polygon { self.list.next_index()? } else { 0 };
        let length = self.chunk.dimension * 4;
        let numbers = self.list.split(length).rest();
        (numbers.len() == length).then_some(Record {
            point: self.chunk.first_point + point as usize,
            polygon: self.chunk.first_polygon + polygon as usize,
            numbers,
        })
    }
}
