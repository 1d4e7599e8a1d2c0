//! A picture of a model, tile by tile.
//!
//! A wasm engine swaps in a function's optimised code only between calls. The steps that are taken for each face or
//! tile are therefore never inlined, or a first picture would run unoptimised to its end.

use glam::Vec3;

use super::{
    backdrop,
    bins::Bins,
    composite::{Compositor, Light},
    excess::{Budget, Excess},
    mipmaps::Mipmaps,
    projection::Projection,
    quad::{self, Patch, QUAD_PIXELS, QUADS, TILE},
    scan::Window,
    shading::Shading,
    surface::{Compiled, Surface},
    visibility::Visibility,
};
use crate::{
    base::{limits, parallel},
    image::{CLEAR, Image, Rgba},
    model::{NodeId, Primitive, World},
    prelude::*,
    shade::{Camera, Stage},
};

/// About how many patches are shaded before they are turned into pixels, which bounds a tile's memory.
const PATCHES_AT_ONCE: usize = 8 * QUADS;

/// All that a picture shows.
pub struct Picture<'a> {
    /// The model's vertices.
    pub world: &'a World,
    /// What is drawn of them. Of faces in one plane, the later is on top.
    pub primitives: &'a [(NodeId, &'a Primitive)],
    /// One for each of the model's materials.
    pub surfaces: &'a [Surface<'a>],
    /// Where it is seen and lit from.
    pub camera: Camera,
    /// How much of the camera's view it has.
    pub framing: Framing,
    /// Its longer side, in pixels. It has the camera's shape.
    pub side: usize,
    /// What gives a whole view its backdrop. Without one, the background is clear.
    pub stage: Option<&'a Stage>,
}

/// How much of a camera's view a picture has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// All, as the page would show it.
    Whole,
    /// Only the square that the primitives fill.
    Close,
    /// Only its middle, this many times as large.
    Magnified(u16),
}

impl<'a> Picture<'a> {
    /// The pixels, with straight alpha.
    pub fn draw(&self) -> Result<Image, Excess> {
        let side = self.side;
        if !(1..=limits::PICTURE_SIDE).contains(&side) {
            return Err(Excess::Side(side));
        }
        let mut bins = Bins::new(self.world, self.projection()?);
        let surfaces = self.fill(&mut bins)?;
        let steps = Budget::new(limits::PICTURE_STEPS, side, Excess::Steps);
        let shading = Shading { bins: &bins, surfaces: &surfaces, steps };

        let [width, height] = self.size();
        let mut pixels = vec![CLEAR; width * height];
        let bands = pixels.chunks_mut(width * TILE).enumerate().collect();
        let outcomes = parallel::map(bands, |(row, pixels)| draw_band(&shading, row, self.band(row, pixels)));
        for outcome in outcomes {
            outcome?;
        }
        Ok(Image { width, height, pixels, complete: true })
    }

    fn size(&self) -> [usize; 2] {
        let aspect = if self.camera.aspect > 0.0 { self.camera.aspect } else { 1.0 };
        let side = |share: f32| (libm::roundf(self.side as f32 * share.min(1.0)) as usize).max(1);
        [side(aspect), side(1.0 / aspect)]
    }

    /// Puts the backdrop into one row of tiles.
    fn band<'p>(&self, row: usize, pixels: &'p mut [Rgba]) -> Band<'p> {
        let size = self.size();
        let rows = quad::tile(0, row, size).rows;
        let behind = self.stage.map_or(Vec::new(), |stage| backdrop::rows(stage, self.camera, size, rows));
        for (pixel, light) in pixels.iter_mut().zip(&behind) {
            *pixel = light.to_rgba();
        }
        Band { pixels, behind }
    }

    fn projection(&self) -> Result<Projection, Excess> {
        let whole = Projection::new(self.camera, self.size())?;
        Ok(match self.framing {
            Framing::Whole => whole,
            Framing::Close => whole.close_on(&mut self.positions()),
            Framing::Magnified(zoom) => whole.magnified(zoom.into()),
        })
    }

    /// Of every vertex that is drawn.
    fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.primitives.iter().flat_map(move |&(node, own)| {
            let stretches = [&own.triangles, &own.lines, &own.points].into_iter();
            let vertices = stretches.flat_map(|stretch| &self.world.stored.indices[stretch.clone()]);
            vertices.map(move |&vertex| self.world.position(node, vertex))
        })
    }

    /// Sorts the faces into bins, and compiles the surfaces of those that are in view.
    fn fill(&self, bins: &mut Bins) -> Result<Vec<Option<Compiled<'a>>>, Excess> {
        let mut compiled: Vec<_> = self.surfaces.iter().map(|_| None).collect();
        let mut mipmaps = Mipmaps::default();
        for &(node, primitive) in self.primitives {
            let material = primitive.material.index();
            let surface = &self.surfaces[material];
            if bins.add(node, primitive, surface.double_sided)? && compiled[material].is_none() {
                compiled[material] = Some(surface.compile(self.camera, &mut mipmaps));
            }
        }
        Ok(compiled)
    }
}

/// The rows of a picture that one row of tiles covers.
struct Band<'a> {
    pixels: &'a mut [Rgba],
    /// For each pixel; or empty, where the background is clear.
    behind: Vec<Light>,
}

fn draw_band(shading: &Shading, row: usize, mut band: Band) -> Result<(), Excess> {
    let bins = shading.bins;
    for column in 0..bins.across() {
        let faces = &bins.tiles[row * bins.across() + column];
        if !faces.is_empty() {
            let tile = quad::tile(column, row, bins.projection.size);
            let patches = visible(shading, &tile, faces)?;
            draw_patches(shading, &tile, &patches, &mut band)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn visible(shading: &Shading, tile: &Window, faces: &[u32]) -> Result<Vec<Patch>, Excess> {
    let mut visibility = Visibility::new(tile);
    let is_translucent = |face| shading.surface_of(face).is_translucent;
    for &face in faces.iter().filter(|&&face| !is_translucent(face)) {
        visibility.add_opaque(face, &shading.bins.project(face));
    }
    for &face in faces.iter().filter(|&&face| is_translucent(face)) {
        visibility.add_see_through(face, &shading.bins.project(face))?;
    }
    Ok(visibility.patches())
}

#[inline(never)]
fn draw_patches(
    shading: &Shading,
    tile: &Window,
    mut patches: &[Patch],
    band: &mut Band,
) -> Result<(), Excess> {
    let [width, _] = shading.bins.projection.size;
    let mut compositor = Compositor::new(tile);
    while !patches.is_empty() {
        let shaded = shading.shade(tile, take_whole_quads(&mut patches))?;
        for of_quad in shaded.chunk_by(|one, next| one.patch.quad == next.patch.quad) {
            for pixel in 0..QUAD_PIXELS {
                let [x, y] = of_quad[0].patch.quad.pixel(pixel);
                if x < tile.columns.len() && y < tile.rows.len() {
                    let place = y * width + tile.columns.start + x;
                    let behind = band.behind.get(place).copied().unwrap_or(Light::NOTHING);
                    band.pixels[place] = compositor.pixel(of_quad, pixel, behind);
                }
            }
        }
    }
    Ok(())
}

fn take_whole_quads<'a>(patches: &mut &'a [Patch]) -> &'a [Patch] {
    let last_quad = patches[patches.len().min(PATCHES_AT_ONCE) - 1].quad;
    let (taken, rest) = patches.split_at(patches.partition_point(|patch| patch.quad.0 <= last_quad.0));
    *patches = rest;
    taken
}
