//! A program's outputs at each texel of a layout, or at chosen points.

use core::array;

use glam::Vec4;

use super::layout::Layout;
use crate::{
    base::parallel,
    model::Buffers,
    prelude::*,
    render::fragments::{Fragments, Side},
    shade::{Evaluator, Mipmap, Program},
};

/// The rows of one job. It is even, so that no quad lies in two.
const BAND_ROWS: usize = 16;
/// A quad's texels from its top left, in the order of [`Neighbours::Quads`](crate::shade::Neighbours::Quads).
const QUAD: [[usize; 2]; 4] = [[0, 1], [1, 1], [0, 0], [1, 0]];
/// How many triangles stand for all in a mean.
const SAMPLED_TRIANGLES: usize = 256;

/// A program with all that it reads.
#[derive(Clone, Copy)]
pub struct Baker<'a> {
    /// It has up to four outputs. Those that it lacks are 0.
    pub program: &'a Program,
    /// One for each texture unit.
    pub images: &'a [Mipmap<'a>],
    pub buffers: &'a Buffers,
}

impl Baker<'_> {
    /// Each texel of a layout of `triangles`, top row first. Those between the triangles are their mean, which
    /// keeps a shrunken texture's colours from fading.
    pub fn texels<T: Copy + Send + Sync>(
        self,
        triangles: &[[u32; 3]],
        layout: &Layout,
        convert: impl Fn([f32; 4]) -> T + Sync,
    ) -> Vec<T> {
        let mut texels = vec![convert(self.mean(triangles)); layout.width * layout.height];
        let bands = texels.chunks_mut(BAND_ROWS * layout.width).enumerate().collect();
        parallel::map(bands, |(band, texels): (usize, &mut [T])| {
            self.band(triangles, layout, band * BAND_ROWS, &mut |texel, value| {
                texels[texel] = convert(value);
            });
        });
        texels
    }

    /// The outputs at points that have no neighbours, each given as a triangle and its corners' weights.
    pub fn at_points(self, points: &mut dyn Iterator<Item = ([u32; 3], [f32; 3])>) -> Vec<[f32; 4]> {
        let program = self.program.for_lone_points();
        let mut values = Vec::with_capacity(points.size_hint().0);
        let mut store = |_, value| values.push(value);
        let mut batch = Batch::new(Baker { program: &program, ..self }, &mut store);
        for (position, (triangle, weights)) in points.enumerate() {
            batch.push(triangle, weights, Some(position));
            batch.run_if_full();
        }
        batch.run();
        values
    }

    /// The outputs at vertices.
    pub fn at_vertices(self, vertices: &[u32]) -> Vec<[f32; 4]> {
        self.at_points(&mut vertices.iter().map(|&vertex| ([vertex; 3], [1.0, 0.0, 0.0])))
    }

    /// The mean of the outputs at the middles of an even sample of triangles.
    pub fn mean(self, triangles: &[[u32; 3]]) -> [f32; 4] {
        let sample = triangles.iter().step_by(triangles.len() / SAMPLED_TRIANGLES + 1);
        let values = self.at_points(&mut sample.map(|&triangle| (triangle, [1.0 / 3.0; 3])));
        let sum: Vec4 = values.iter().copied().map(Vec4::from).sum();
        (sum / values.len().max(1) as f32).into()
    }

    /// As a GPU does, it shades a whole quad for each triangle that has a texel of it, so that images are filtered.
    fn band(self, triangles: &[[u32; 3]], layout: &Layout, top: usize, store: Store) {
        let mut batch = Batch::new(self, store);
        for y in (top..layout.height.min(top + BAND_ROWS)).step_by(2) {
            for x in (0..layout.width).step_by(2) {
                let texels = QUAD.map(|[across, down]| [x + across, y + down]);
                let owners = texels.map(|[x, y]| layout.owner(x, y));
                for owner in distinct(&owners) {
                    for ([x, y], own) in texels.into_iter().zip(owners) {
                        let texel = (own == Some(owner)).then_some((y - top) * layout.width + x);
                        batch.push(triangles[owner], layout.weights(owner, x, y), texel);
                    }
                }
                batch.run_if_full();
            }
        }
        batch.run();
    }
}

fn distinct(owners: &[Option<usize>; 4]) -> impl Iterator<Item = usize> {
    let is_first = |&at: &usize| !owners[..at].contains(&owners[at]);
    (0..owners.len()).filter(is_first).filter_map(|at| owners[at])
}

/// Takes the outputs for a destination.
type Store<'a> = &'a mut dyn FnMut(usize, [f32; 4]);

/// Points that wait to be evaluated.
struct Batch<'a> {
    fragments: Fragments<'a>,
    /// For each point; none if it is only there as a neighbour.
    destinations: Vec<Option<usize>>,
    evaluator: Evaluator<'a>,
    output_count: usize,
    store: Store<'a>,
}

impl<'a> Batch<'a> {
    fn new(baker: Baker<'a>, store: Store<'a>) -> Self {
        Self {
            fragments: Fragments::new(baker.buffers),
            destinations: Vec::new(),
            evaluator: Evaluator::new(baker.program, baker.images),
            output_count: baker.program.output_count(),
            store,
        }
    }

    fn push(&mut self, triangle: [u32; 3], weights: [f32; 3], destination: Option<usize>) {
        self.fragments.push(triangle, Side::Front, weights);
        self.destinations.push(destination);
    }

    fn run_if_full(&mut self) {
        if self.fragments.is_full() {
            self.run();
        }
    }

    fn run(&mut self) {
        self.fragments.evaluate(&mut self.evaluator);
        let output =
            |position| if position < self.output_count { self.evaluator.output(position) } else { &[] };
        let outputs: [&[f32]; 4] = array::from_fn(output);
        for (point, destination) in self.destinations.drain(..).enumerate() {
            if let Some(destination) = destination {
                (self.store)(destination, outputs.map(|output| output.get(point).copied().unwrap_or(0.0)));
            }
        }
        self.fragments.clear();
    }
}
