//! Faces as runs of corners. A step of subdivision makes one quad of each corner, in the corners' order, so all
//! that comes of one face stays together.
//!
//! A corner's quad runs from the corner to the middle of the next edge, the middle of the face, and the middle of
//! the previous edge.

use core::ops::Range;

use glam::Vec4;

use crate::prelude::*;

/// How many corners each face has.
#[derive(Clone)]
pub struct Faces(pub Vec<u32>);

/// The numbers of a corner and of its neighbours around a face.
#[derive(Clone, Copy)]
pub struct Turn {
    pub previous: usize,
    pub own: usize,
    pub next: usize,
}

impl Faces {
    pub fn quads(count: usize) -> Self {
        Self(vec![4; count])
    }

    /// The numbers of each face's corners.
    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.0.iter().map(move |&size| {
            let start = end;
            end += size as usize;
            start..end
        })
    }

    /// A value at each corner, carried evenly through some steps.
    pub fn interpolate(&self, mut values: Vec<Vec4>, steps: usize) -> Vec<Vec4> {
        let mut faces = self.clone();
        for _ in 0..steps {
            let mut finer = Vec::with_capacity(4 * values.len());
            for face in faces.iter() {
                let middle = values[face.clone()].iter().sum::<Vec4>() / face.len() as f32;
                for turn in turns(face) {
                    let own = values[turn.own];
                    let ahead = own.midpoint(values[turn.next]);
                    let behind = own.midpoint(values[turn.previous]);
                    finer.extend([own, ahead, middle, behind]);
                }
            }
            faces = Self::quads(values.len());
            values = finer;
        }
        values
    }

    /// For each corner after some steps, whether the edge that leaves it lies along an edge of these faces.
    pub fn outline(&self, steps: usize) -> Vec<bool> {
        let mut faces = self.clone();
        let mut outline = vec![true; self.0.iter().sum::<u32>() as usize];
        for _ in 0..steps {
            let mut finer = Vec::with_capacity(4 * outline.len());
            for turn in faces.iter().flat_map(turns) {
                finer.extend([outline[turn.own], false, false, outline[turn.previous]]);
            }
            faces = Self::quads(outline.len());
            outline = finer;
        }
        outline
    }
}

/// Each corner of a face.
pub fn turns(face: Range<usize>) -> impl Iterator<Item = Turn> {
    let first = face.start;
    let last = face.end - 1;
    face.map(move |own| Turn {
        previous: if own == first { last } else { own - 1 },
        own,
        next: if own == last { first } else { own + 1 },
    })
}
