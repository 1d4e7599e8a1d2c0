//! Corners that are alike in every number, as one vertex.

use alloc::borrow::Cow;
use core::{
    hash::{BuildHasher, Hasher},
    ops::Range,
};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table::Entry};

use crate::prelude::*;

/// Vertices of so many numbers each, in the order in which they were first met.
pub struct Welder {
    pub numbers: Vec<f32>,
    pub width: usize,
    known: HashTable<u32>,
    hashes: DefaultHashBuilder,
}

impl Welder {
    pub fn new(width: usize, likely_count: usize) -> Self {
        let known = HashTable::with_capacity(likely_count);
        Self { numbers: Vec::with_capacity(likely_count * width), width, known, hashes: Default::default() }
    }

    pub fn count(&self) -> usize {
        self.known.len()
    }

    /// Some of the numbers of each vertex.
    pub fn columns(&self, columns: Range<usize>) -> Cow<'_, [f32]> {
        if columns.len() == self.width {
            return Cow::Borrowed(&self.numbers);
        }
        self.numbers.chunks_exact(self.width).flat_map(|vertex| &vertex[columns.clone()]).copied().collect()
    }

    /// The position of a vertex, which is added if it is new.
    pub fn position_of(&mut self, vertex: &[f32]) -> u32 {
        let stored = |position: &u32| &self.numbers[*position as usize * self.width..][..self.width];
        let is_same = |position: &u32| bits(stored(position)).eq(bits(vertex));
        let rehash = |position: &u32| hash(&self.hashes, stored(position));
        let next = self.known.len() as u32;
        match self.known.entry(hash(&self.hashes, vertex), is_same, rehash) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(free) => {
                free.insert(next);
                self.numbers.extend_from_slice(vertex);
                next
            }
        }
    }
}

fn bits(numbers: &[f32]) -> impl Iterator<Item = u32> {
    numbers.iter().map(|number| number.to_bits())
}

fn hash(hashes: &DefaultHashBuilder, vertex: &[f32]) -> u64 {
    let mut hasher = hashes.build_hasher();
    bits(vertex).for_each(|word| hasher.write_u32(word));
    hasher.finish()
}
