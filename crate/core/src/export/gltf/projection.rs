//! A projection as UVs at the corners of triangles.
//!
//! One that wraps around an axis has a seam, where u jumps, and poles, where it has no value. And it is curved,
//! while UVs run straight from corner to corner, so large triangles are cut until the difference is slight.

use alloc::sync::Arc;
use core::{array, mem};

use glam::{Vec2, Vec3};

use super::region::{Cut, Part, Triangle};
use crate::{
    base::finite_or_zero,
    model::{Buffer, Buffers, Projection},
    prelude::*,
    render::bake::Baker,
    shade::{Flat, Mipmap, Program},
};

/// How far a picture may slide from where the projection puts it, as a share of the model's radius, on a mesh that
/// is left as its author made it. A globe of 24 by 12 faces is within this.
const TOLERATED: f32 = 0.025;
/// The same, on a mesh that has to be cut anyway.
const SOUGHT: f32 = 0.005;
/// Each round halves at most one edge of a triangle.
const ROUNDS: usize = 14;
/// How far from a corner a point is taken, to learn from which side the corner is reached.
const NUDGE: f32 = 1e-3;
/// A corner whose u differs by this share of a turn from that of a point so near is on the axis.
const POLE: f32 = 0.02;

/// Finds UVs, with v pointing up.
pub struct Projector<'a> {
    uv: &'a Program,
    images: &'a [Mipmap<'a>],
    /// How much u grows in one turn about the axis, if there is one.
    pub turn: Option<f32>,
    /// The share of the way from pole to pole that v covers in growing by 1. On a cylinder, v is not curved.
    latitude_per_v: f32,
}

impl<'a> Projector<'a> {
    pub fn new(flat: &'a Flat, images: &'a [Mipmap<'a>]) -> Self {
        let (around, per_v) = match flat.layers[0].source.projection {
            Projection::Cylindrical { repeats: [around, _], .. } => (around, 0.0),
            Projection::Spherical { repeats: [around, down], .. } => (around, finite_or_zero(1.0 / down)),
            _ => (0.0, 0.0),
        };
        Self { uv: &flat.uv, images, turn: (around != 0.0).then_some(around), latitude_per_v: per_v }
    }

    /// Three for each triangle. One that crosses the seam goes on beyond it.
    pub fn corners(&self, buffers: &Buffers, triangles: &[Triangle]) -> Vec<Vec2> {
        let exact = self.at(buffers, triangles, &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
        let Some(turn) = self.turn else { return exact };
        let most = 1.0 - 2.0 * NUDGE;
        let near =
            self.at(buffers, triangles, &[[most, NUDGE, NUDGE], [NUDGE, most, NUDGE], [NUDGE, NUDGE, most]]);
        let middles = self.at(buffers, triangles, &[[1.0 / 3.0; 3]]);

        let mut corners = Vec::with_capacity(exact.len());
        for (corner, (exact, near)) in exact.into_iter().zip(near).enumerate() {
            let is_pole = (nearest_turn(exact, near, turn).x - near.x).abs() > POLE * turn.abs();
            let uv = if is_pole { exact.with_x(near.x) } else { exact };
            corners.push(nearest_turn(uv, middles[corner / 3], turn));
        }
        corners
    }

    /// Cuts triangles, at new vertices, until UVs can stand for the projection or `spare` more have been made.
    pub fn refine(&self, buffers: &mut Buffers, part: &mut Part, radius: f32, spare: &mut usize) {
        let Some(turn) = self.turn else { return };
        let slides = self.slides(buffers, &part.triangles, turn);
        if slides.iter().all(|&slide| slide <= radius * TOLERATED) {
            return;
        }
        let mut done = Vec::new();
        let mut doubtful = part.triangles.to_vec();
        for _ in 0..ROUNDS {
            let slides = self.slides(buffers, &doubtful, turn);
            for (triangle, &slides) in mem::take(&mut doubtful).into_iter().zip(slides.as_chunks().0) {
                match edge_to_cut(buffers, triangle, slides, radius * SOUGHT).filter(|_| *spare > 0) {
                    Some(edge) => {
                        *spare -= 1;
                        doubtful.extend(halves(buffers, triangle, edge, &mut part.cuts));
                    }
                    None => done.push(triangle),
                }
            }
        }
        done.append(&mut doubtful);
        part.triangles = done.into();
    }

    /// For each edge, how far off its middle would be, in metres. This depends on the edge alone,
    /// so the triangles on either side agree and no crack opens.
    fn slides(&self, buffers: &Buffers, triangles: &[Triangle], turn: f32) -> Vec<f32> {
        let edges: Vec<_> =
            triangles.iter().flat_map(|&[a, b, c]| [[a, b, b], [b, c, c], [c, a, a]]).collect();
        let along = [NUDGE, 0.5, 1.0 - NUDGE].map(|share| [1.0 - share, share, 0.0]);
        let slide = |(&edge, &[start, middle, end]): (&Triangle, &[Vec2; 3])| {
            let on_globe = |uv| nearest_turn(uv, middle, turn) * Vec2::new(1.0 / turn, self.latitude_per_v);
            let [start, middle, end] = [start, middle, end].map(on_globe);
            let share = start.midpoint(end).distance(middle) / start.distance(end).max(NUDGE);
            let [from, to, _] = buffers.corners(edge).map(Vec3::from);
            share.min(1.0) * from.distance(to)
        };
        edges.iter().zip(self.at(buffers, &edges, &along).as_chunks().0).map(slide).collect()
    }

    /// At each of some weights in each triangle.
    fn at(&self, buffers: &Buffers, triangles: &[Triangle], weights: &[[f32; 3]]) -> Vec<Vec2> {
        let in_triangle = |&triangle: &Triangle| weights.iter().map(move |&weights| (triangle, weights));
        let baker = Baker { program: self.uv, images: self.images, buffers };
        let values = baker.at_points(&mut triangles.iter().flat_map(in_triangle));
        values.into_iter().map(|[u, v, ..]| Vec2::new(u, v)).collect()
    }
}

/// The same place, as many turns on as bring it nearest to another.
fn nearest_turn(uv: Vec2, other: Vec2, turn: f32) -> Vec2 {
    uv.with_x(uv.x + libm::roundf((other.x - uv.x) / turn) * turn)
}

/// Of the edges that slide too far, the longest, by its first corner.
fn edge_to_cut(buffers: &Buffers, triangle: Triangle, slides: [f32; 3], tolerance: f32) -> Option<usize> {
    let corners = buffers.corners(triangle).map(Vec3::from);
    let length = |edge: usize| corners[edge].distance(corners[(edge + 1) % 3]);
    let too_far = (0..3).filter(|&edge| slides[edge] > tolerance);
    too_far.reduce(|longest, edge| if length(edge) > length(longest) { edge } else { longest })
}

fn halves(buffers: &mut Buffers, mut triangle: Triangle, edge: usize, cuts: &mut Vec<Cut>) -> [Triangle; 2] {
    triangle.rotate_left(edge);
    let [from, to, opposite] = triangle;
    let middle = buffers.positions.len() as u32;
    cuts.push(Cut { ends: [from, to], middle });
    for buffer in [&mut buffers.positions, &mut buffers.normals, &mut buffers.facets] {
        add_midpoint(buffer, from, to);
    }
    for buffer in &mut buffers.attributes {
        add_midpoint(buffer, from, to);
    }
    [[from, middle, opposite], [middle, to, opposite]]
}

/// A buffer that the model does without stays empty.
fn add_midpoint<const N: usize>(buffer: &mut Buffer<[f32; N]>, from: u32, to: u32) {
    if let (Some(&from), Some(&to)) = (buffer.get(from as usize), buffer.get(to as usize)) {
        Arc::make_mut(buffer).push(array::from_fn(|at| from[at] / 2.0 + to[at] / 2.0));
    }
}
