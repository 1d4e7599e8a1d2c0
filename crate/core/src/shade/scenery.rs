//! How formulas read the numbers of a [`Stage`](super::Stage).

use core::array;

use super::{
    graph::Graph,
    num::{Num, ONE},
    program::{Op, Uniform},
    triple::Triple,
};
use crate::model::{Rows, Slot};

/// A block's numbers come in rows of four.
pub const ROW: usize = 4;

// How many numbers each thing has.
pub const FOG_NUMBERS: usize = 8;
pub const BACKDROP_NUMBERS: usize = 12;
pub const LIGHT_NUMBERS: usize = 16;

// Where each starts. The lights come last.
pub const AMBIENT: usize = 0;
/// The row after that of the last light which shines.
pub const END_OF_LIGHTS: usize = AMBIENT + 3;
pub const FOG: usize = END_OF_LIGHTS + 1;
pub const BACKDROP: usize = FOG + FOG_NUMBERS;
const SLOTS: usize = BACKDROP + BACKDROP_NUMBERS;

/// A stage, as the formulas of one graph see it.
#[derive(Clone, Copy)]
pub struct Scenery<'g> {
    pub graph: &'g Graph,
    pub numbers: &'g [f32],
    pub first_light_row: usize,
    pub has_fog: bool,
}

impl<'g> Scenery<'g> {
    pub fn number(self, at: usize) -> Num<'g> {
        if self.graph.is_for_gpu {
            Num::of(self.graph, Op::Uniform(Uniform::Stage(at)))
        } else {
            self.numbers[at].into()
        }
    }

    pub fn triple(self, at: usize) -> Triple<'g> {
        Triple::from_fn(|axis| self.number(at + axis))
    }

    /// The numbers of each light that shines.
    pub fn lights(self) -> impl Iterator<Item = &'g [f32]> {
        let end = self.numbers[END_OF_LIGHTS] as usize;
        self.numbers[self.first_light_row * ROW..end * ROW].chunks(LIGHT_NUMBERS)
    }

    /// One of the numbers that a material has asked for.
    pub fn cued(self, slot: Slot, nth: usize) -> Num<'g> {
        self.number(SLOTS + slot.0 + nth)
    }

    pub fn cued_triple(self, slot: Slot) -> Triple<'g> {
        self.triple(SLOTS + slot.0)
    }

    pub fn cued_matrix(self, slot: Slot) -> Matrix<'g> {
        Matrix(array::from_fn(|row| array::from_fn(|column| self.cued(slot, row * ROW + column))))
    }
}

/// Three rows, which a point's x, y, z and 1 are multiplied by.
#[derive(Clone, Copy)]
pub struct Matrix<'g>([[Num<'g>; 4]; 3]);

impl From<Rows> for Matrix<'_> {
    fn from(rows: Rows) -> Self {
        Self(rows.map(|row| row.map(Num::Known)))
    }
}

impl<'g> Matrix<'g> {
    pub fn point(&self, point: Triple<'g>) -> Triple<'g> {
        self.times(point, ONE)
    }

    /// Turns and stretches, but does not move.
    pub fn vector(&self, vector: Triple<'g>) -> Triple<'g> {
        self.times(vector, 0.0.into())
    }

    fn times(&self, vector: Triple<'g>, weight: Num<'g>) -> Triple<'g> {
        Triple(self.0.map(|[x, y, z, w]| Triple([x, y, z]).dot(vector) + w * weight))
    }
}
