//! Which faces are seen at each sample of a tile.

use glam::DVec2;

use super::{
    clip,
    excess::Excess,
    face::Projected,
    quad::{Coverage, Patch, QUAD_PIXELS, QUADS, Quad, SAMPLES, TILE},
    scan::{Run, Scan, Window},
};
use crate::{base::limits, model::COPLANAR, prelude::*};

const NO_FACE: u32 = u32::MAX;

/// Give it every opaque face first, and then those that are see-through.
pub struct Visibility<'a> {
    tile: &'a Window,
    /// In the order that [`slot`] gives.
    nearest: Vec<Nearest>,
    /// Packed.
    see_through: Vec<u64>,
    /// For each quad, how many samples its see-through patches have in all.
    depths: Vec<u32>,
    /// For each quad, what the see-through face in hand covers of it.
    coverages: Vec<Coverage>,
    /// The quads in which that is something.
    touched: Vec<Quad>,
}

/// The nearest opaque face at a sample.
#[derive(Clone, Copy)]
struct Nearest {
    face: u32,
    /// The least nearness at which a later face shows.
    threshold: f32,
}

/// One sample of some pixels side by side, which a face covers.
struct Stretch {
    sample: usize,
    /// The first pixel, in the tile.
    x: usize,
    y: usize,
    length: usize,
    nearness: f32,
    /// What the nearness gains with each pixel.
    step: f32,
}

impl<'a> Visibility<'a> {
    pub fn new(tile: &'a Window) -> Self {
        Self {
            tile,
            nearest: vec![Nearest { face: NO_FACE, threshold: 0.0 }; SAMPLES.len() * TILE * TILE],
            see_through: Vec::new(),
            depths: vec![0; QUADS],
            coverages: vec![Coverage::default(); QUADS],
            touched: Vec::new(),
        }
    }

    pub fn add_opaque(&mut self, face: u32, projected: &Projected) {
        stretches(projected, self.tile, &mut |Stretch { sample, x, y, length, mut nearness, step }| {
            for nearest in &mut self.nearest[slot(x, y, sample)..][..length] {
                if nearness >= nearest.threshold {
                    *nearest = Nearest { face, threshold: nearness * (1.0 - COPLANAR) };
                }
                nearness += step;
            }
        });
    }

    pub fn add_see_through(&mut self, face: u32, projected: &Projected) -> Result<(), Excess> {
        stretches(projected, self.tile, &mut |stretch| self.cover(stretch));
        while let Some(quad) = self.touched.pop() {
            let coverage = core::mem::take(&mut self.coverages[quad.index()]);
            let depth = &mut self.depths[quad.index()];
            *depth += coverage.count();
            if *depth > limits::PICTURE_LAYERS as u32 * Coverage::WHOLE.count() {
                return Err(Excess::Layers);
            }
            self.see_through.push(Patch { quad, coverage, face }.pack());
        }
        Ok(())
    }

    fn cover(&mut self, Stretch { sample, x, y, length, mut nearness, step }: Stretch) {
        for x in x..x + length {
            if nearness >= self.nearest[slot(x, y, sample)].threshold {
                let (quad, pixel) = Quad::of(x, y);
                let coverage = &mut self.coverages[quad.index()];
                if *coverage == Coverage::default() {
                    self.touched.push(quad);
                }
                coverage.add(pixel, sample);
            }
            nearness += step;
        }
    }

    /// All that is seen, quad by quad. In each, the opaque patches come first, and the others in their faces' order.
    pub fn patches(mut self) -> Vec<Patch> {
        self.see_through.sort_unstable();
        let mut see_through = self.see_through.iter().map(|&packed| Patch::unpack(packed)).peekable();
        let mut patches = Vec::with_capacity(2 * QUADS + self.see_through.len());
        for quad in (0..QUADS as u16).map(Quad) {
            self.opaque_patches(quad, &mut patches);
            while let Some(patch) = see_through.next_if(|patch| patch.quad == quad) {
                patches.push(patch);
            }
        }
        patches
    }

    fn opaque_patches(&self, quad: Quad, patches: &mut Vec<Patch>) {
        let mut faces = [NO_FACE; QUAD_PIXELS * SAMPLES.len()];
        for (pixel, faces) in faces.as_chunks_mut::<{ SAMPLES.len() }>().0.iter_mut().enumerate() {
            let [x, y] = quad.pixel(pixel);
            for (sample, face) in faces.iter_mut().enumerate() {
                *face = self.nearest[slot(x, y, sample)].face;
            }
        }
        let mut left = Coverage::WHOLE.0;
        while left != 0 {
            let face = faces[left.trailing_zeros() as usize];
            let samples =
                faces.iter().rev().fold(0, |samples, &other| samples << 1 | u16::from(other == face));
            left &= !samples;
            if face != NO_FACE {
                patches.push(Patch { quad, coverage: Coverage(samples), face });
            }
        }
    }
}

/// Where a sample of the tile is kept. Those of a stretch are side by side.
#[inline]
fn slot(x: usize, y: usize, sample: usize) -> usize {
    (y * SAMPLES.len() + sample) * TILE + x
}

fn stretches(projected: &Projected, tile: &Window, visit: &mut dyn FnMut(Stretch)) {
    let step = projected.nearness.step() as f32;
    clip::triangles(&projected.corners, &mut |corners| {
        let Some(scan) = Scan::new(corners) else { return };
        scan.runs(tile, &SAMPLES, &mut |sample, Run { row, columns }| {
            let [across, down] = SAMPLES[sample];
            let place = DVec2::new(columns.start as f64 + f64::from(across), row as f64 + f64::from(down));
            visit(Stretch {
                sample,
                x: columns.start - tile.columns.start,
                y: row - tile.rows.start,
                length: columns.len(),
                nearness: projected.nearness.at(place) as f32,
                step,
            });
        });
    });
}
