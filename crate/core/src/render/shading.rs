//! What each patch of a tile adds to its pixels, and passes of what is behind.

use core::array;

use glam::Vec3;

use super::{
    bins::Bins,
    composite::{Light, Shaded},
    excess::{Budget, Excess},
    face::{Face, Projected},
    fragments::Fragments,
    quad::{Patch, QUAD_PIXELS},
    scan::Window,
    surface::Compiled,
};
use crate::{prelude::*, shade::Evaluator};

/// Each batch is charged for at least this many points, which is about what it costs to start.
const LEAST_POINTS: usize = 32;

/// The faces and the surfaces of a picture.
pub struct Shading<'a> {
    pub bins: &'a Bins<'a>,
    /// For each material, if any of its faces is in view.
    pub surfaces: &'a [Option<Compiled<'a>>],
    pub steps: Budget,
}

/// Points of one surface that wait to be evaluated.
struct Batch<'a> {
    surface: &'a Compiled<'a>,
    evaluator: Evaluator<'a>,
    fragments: Fragments<'a>,
    /// For each point, the position of its patch and which of the quad's pixels it is.
    owners: Vec<(usize, usize)>,
}

impl<'a> Shading<'a> {
    pub fn surface_of(&self, face: u32) -> &'a Compiled<'a> {
        let material = self.bins.faces[face as usize].material;
        self.surfaces[material.index()].as_ref().expect("a face in view has its surface")
    }

    /// One for each patch, in the same order.
    pub fn shade(&self, tile: &Window, patches: &[Patch]) -> Result<Vec<Shaded>, Excess> {
        let mut shaded: Vec<_> = patches.iter().map(|&patch| Shaded::new(patch)).collect();
        // A primitive's faces are numbered in a row, so this brings each surface's patches together too.
        let mut order: Vec<_> = patches.iter().zip(0..).map(|(patch, nth)| keyed(patch.face, nth)).collect();
        order.sort_unstable();
        let material = |key: u64| self.bins.faces[face_of(key) as usize].material;
        for keys in order.chunk_by(|&one, &next| material(one) == material(next)) {
            self.shade_surface(tile, keys, &mut shaded)?;
        }
        Ok(shaded)
    }

    #[inline(never)]
    fn shade_surface(&self, tile: &Window, keys: &[u64], shaded: &mut [Shaded]) -> Result<(), Excess> {
        let surface = self.surface_of(face_of(keys[0]));
        let mut batch = Batch {
            surface,
            evaluator: Evaluator::new(&surface.program, &surface.images),
            fragments: Fragments::in_world(self.bins.world),
            owners: Vec::with_capacity(Evaluator::BATCH),
        };
        for keys in keys.chunk_by(|&one, &next| face_of(one) == face_of(next)) {
            let face = face_of(keys[0]);
            let Face { vertices, node, .. } = self.bins.faces[face as usize];
            batch.fragments.node = node;
            let projected = self.bins.project(face);
            for position in keys.iter().map(|&key| position_of(key)) {
                if batch.fragments.len() + QUAD_PIXELS > Evaluator::BATCH {
                    batch.finish(shaded, &self.steps)?;
                }
                shaded[position].nearness = surface.is_translucent.then_some(projected.nearness);
                batch.add(tile, position, shaded[position].patch, vertices, &projected);
            }
        }
        batch.finish(shaded, &self.steps)
    }
}

fn keyed(face: u32, position: u32) -> u64 {
    u64::from(face) << 32 | u64::from(position)
}

fn face_of(key: u64) -> u32 {
    (key >> 32) as u32
}

fn position_of(key: u64) -> usize {
    key as u32 as usize
}

impl Batch<'_> {
    /// A quad's pixels keep their distances if derivatives are taken between them. Else each stands alone.
    fn add(&mut self, tile: &Window, position: usize, patch: Patch, vertices: [u32; 3], face: &Projected) {
        let shared = self.surface.needs_quads.then(|| patch.coverage.centroid());
        for pixel in 0..QUAD_PIXELS {
            let own = patch.coverage.of_pixel(pixel);
            let within = match (shared, own.count()) {
                (Some(centroid), _) => centroid,
                (None, 0) => continue,
                (None, 4) => [0.5; 2],
                (None, _) => own.centroid(),
            };
            self.fragments.push(vertices, face.side, face.weights(patch.quad.place(tile, pixel, within)));
            self.owners.push((position, pixel));
        }
    }

    fn finish(&mut self, shaded: &mut [Shaded], steps: &Budget) -> Result<(), Excess> {
        let points = self.fragments.len().max(LEAST_POINTS);
        steps.spend(points as u64 * self.surface.program.op_count() as u64)?;
        self.fragments.evaluate(&mut self.evaluator);
        let [red, green, blue, passed_red, passed_green, passed_blue] =
            array::from_fn(|output| self.evaluator.output(output));
        for (point, &(position, pixel)) in self.owners.iter().enumerate() {
            shaded[position].lights[pixel] = Light {
                added: Vec3::new(red[point], green[point], blue[point]),
                passed: Vec3::new(passed_red[point], passed_green[point], passed_blue[point]),
            };
        }
        self.fragments.clear();
        self.owners.clear();
        Ok(())
    }
}
