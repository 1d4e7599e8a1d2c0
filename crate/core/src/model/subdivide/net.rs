//! Catmull and Clark's rules, on any faces at all.
//!
//! An edge with other than two faces is a border, which is smoothed as a curve of its own. That covers holes,
//! and fins where three faces meet. A point where borders branch stays put.

use glam::Vec4;
use hashbrown::HashMap;

use super::faces::{Faces, turns};
use crate::prelude::*;

/// Faces over shared points, which may be positions or any other values.
pub struct Net {
    pub points: Vec<Vec4>,
    /// Each face's points in turn, as positions in `points`.
    pub corners: Vec<u32>,
    faces: Faces,
    /// For each corner, the edge that leaves it.
    edges: Vec<u32>,
    edge_count: usize,
}

/// What becomes of a point that only one face has.
#[derive(Clone, Copy, PartialEq)]
pub enum Tips {
    Rounded,
    Kept,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    ends: [usize; 2],
    faces: Sum,
}

/// What surrounds a point.
#[derive(Clone, Copy, Default)]
struct Star {
    /// The middles of its faces.
    faces: Sum,
    /// The far ends of its edges.
    neighbours: Sum,
    /// The far ends of those that are borders.
    along_borders: Sum,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    total: Vec4,
    count: u32,
}

impl Net {
    pub fn new(points: Vec<Vec4>, corners: Vec<u32>, faces: Faces) -> Self {
        let mut numbers = HashMap::new();
        let mut edges = Vec::with_capacity(corners.len());
        for turn in faces.iter().flat_map(turns) {
            let from = corners[turn.own];
            let to = corners[turn.next];
            let unused = numbers.len() as u32;
            edges.push(*numbers.entry([from.min(to), from.max(to)]).or_insert(unused));
        }
        Self { points, corners, faces, edges, edge_count: numbers.len() }
    }

    pub fn refined(mut self, steps: usize, tips: Tips) -> Self {
        for _ in 0..steps {
            self = self.split(self.finer_points(tips));
        }
        self
    }

    /// Each point in its new place, then a point for each edge, then one for each face.
    fn finer_points(&self, tips: Tips) -> Vec<Vec4> {
        let mut middles = Vec::with_capacity(self.faces.0.len());
        let mut edges = vec![Edge::default(); self.edge_count];
        let mut stars = vec![Star::default(); self.points.len()];
        for face in self.faces.iter() {
            let middle = self.middle_of(&self.corners[face.clone()]);
            middles.push(middle);
            for turn in turns(face) {
                let point = self.corners[turn.own] as usize;
                let edge = &mut edges[self.edges[turn.own] as usize];
                edge.ends = [point, self.corners[turn.next] as usize];
                edge.faces.add(middle);
                stars[point].faces.add(middle);
            }
        }
        for edge in edges.iter().filter(|edge| edge.faces.count > 0) {
            let [from, to] = edge.ends;
            stars[from].join(self.points[to], edge);
            stars[to].join(self.points[from], edge);
        }

        let mut points = Vec::with_capacity(stars.len() + edges.len() + middles.len());
        points.extend(stars.iter().zip(&self.points).map(|(star, &point)| star.moved(point, tips)));
        points.extend(edges.iter().map(|edge| edge.point(&self.points)));
        points.extend(middles);
        points
    }

    fn middle_of(&self, face: &[u32]) -> Vec4 {
        face.iter().map(|&point| self.points[point as usize]).sum::<Vec4>() / face.len() as f32
    }

    /// The quads over [`Self::finer_points`]. Their edges are the two halves of each old one, and then a spoke
    /// from each old corner's edge to the middle of its face.
    fn split(&self, points: Vec<Vec4>) -> Self {
        let first_on_edge = self.points.len() as u32;
        let first_middle = first_on_edge + self.edge_count as u32;
        let first_spoke = 2 * self.edge_count as u32;
        let mut corners = Vec::with_capacity(4 * self.corners.len());
        let mut edges = Vec::with_capacity(4 * self.corners.len());
        for (middle, face) in (first_middle..).zip(self.faces.iter()) {
            for turn in turns(face) {
                let point = self.corners[turn.own];
                let ahead = self.edges[turn.own];
                let behind = self.edges[turn.previous];
                let near_half =
                    |edge: u32, far_end: usize| 2 * edge + u32::from(point > self.corners[far_end]);
                corners.extend([point, first_on_edge + ahead, middle, first_on_edge + behind]);
                edges.extend([
                    near_half(ahead, turn.next),
                    first_spoke + turn.own as u32,
                    first_spoke + turn.previous as u32,
                    near_half(behind, turn.previous),
                ]);
            }
        }
        let faces = Faces::quads(self.corners.len());
        Self { points, corners, faces, edges, edge_count: first_spoke as usize + self.corners.len() }
    }
}

impl Edge {
    fn is_border(&self) -> bool {
        self.faces.count != 2
    }

    fn point(&self, points: &[Vec4]) -> Vec4 {
        let middle = points[self.ends[0]].midpoint(points[self.ends[1]]);
        if self.is_border() { middle } else { middle.midpoint(self.faces.mean()) }
    }
}

impl Star {
    fn join(&mut self, neighbour: Vec4, edge: &Edge) {
        self.neighbours.add(neighbour);
        if edge.is_border() {
            self.along_borders.add(neighbour);
        }
    }

    fn moved(&self, point: Vec4, tips: Tips) -> Vec4 {
        let is_kept = tips == Tips::Kept && self.faces.count == 1;
        match self.along_borders.count {
            0 if self.neighbours.count >= 2 => {
                let valence = self.neighbours.count as f32;
                (self.faces.mean() + self.neighbours.mean() + (valence - 2.0) * point) / valence
            }
            2 if !is_kept => (self.along_borders.total + 6.0 * point) / 8.0,
            _ => point,
        }
    }
}

impl Sum {
    fn add(&mut self, value: Vec4) {
        self.total += value;
        self.count += 1;
    }

    fn mean(self) -> Vec4 {
        self.total / self.count as f32
    }
}
