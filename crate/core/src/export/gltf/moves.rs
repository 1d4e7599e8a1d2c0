//! How a morph target moves a mesh's vertices, and those that refining has added among them.

use glam::Vec3;

use super::region::Cut;
use crate::prelude::*;

pub struct Moves<'a> {
    /// For the mesh's own vertices, from `first_vertex` on.
    stored: &'a [[f32; 3]],
    first_vertex: usize,
    cuts: &'a [Cut],
    /// For the middle of each cut.
    added: Vec<Vec3>,
}

impl<'a> Moves<'a> {
    pub fn new(stored: &'a [[f32; 3]], first_vertex: usize, cuts: &'a [Cut]) -> Self {
        let mut moves = Self { stored, first_vertex, cuts, added: Vec::with_capacity(cuts.len()) };
        for cut in cuts {
            let [from, to] = cut.ends.map(|end| moves.of(end as usize));
            moves.added.push(from.midpoint(to));
        }
        moves
    }

    pub fn of(&self, vertex: usize) -> Vec3 {
        match self.stored.get(vertex - self.first_vertex) {
            Some(&stored) => stored.into(),
            None => self.added[self.cuts.partition_point(|cut| (cut.middle as usize) < vertex)],
        }
    }
}
