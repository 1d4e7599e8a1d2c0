//! A picture of a model, tile by tile.
//!
//! A wasm engine swaps in a function's optimised code only between calls. The steps that are taken for each face or
//! tile are therefore never inlined, or a first picture would run unoptimised to its end.

use super::{
    bins::Bins,
    composite::Compositor,
    excess::{Budget, Excess},
    mipmaps::Mipmaps,
    projection::Projection,
    quad::{self, Patch, QUADS, TILE},
    scan::Window,
    shading::Shading,
    surface::{Compiled, Surface},
    visibility::Visibility,
};
use crate::{
    base::{limits, parallel},
    image::{CLEAR, Image, Rgba},
    model::{Buffers, Primitive},
    prelude::*,
    shade::Camera,
};

/// About how many patches are shaded before they are turned into pixels, which bounds a tile's memory.
const PATCHES_AT_ONCE: usize = 8 * QUADS;

/// All that a square picture shows.
pub struct Picture<'a> {
    /// The model's vertices.
    pub buffers: &'a Buffers,
    /// What is drawn of them. Of faces in one plane, the later is on top.
    pub primitives: &'a [&'a Primitive],
    /// One for each of the model's materials.
    pub surfaces: &'a [Surface<'a>],
    /// Where it is seen and lit from.
    pub camera: Camera,
    /// How much of the camera's view it has.
    pub framing: Framing,
    /// Its width and its height, in pixels.
    pub side: usize,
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
    /// The pixels, with straight alpha, on a clear background.
    pub fn draw(&self) -> Result<Image, Excess> {
        let side = self.side;
        if !(1..=limits::PICTURE_SIDE).contains(&side) {
            return Err(Excess::Side(side));
        }
        let mut bins = Bins::new(self.buffers, self.projection()?);
        let surfaces = self.fill(&mut bins)?;
        let steps = Budget::new(limits::PICTURE_STEPS, side, Excess::Steps);
        let shading = Shading { bins: &bins, surfaces: &surfaces, steps };

        let mut pixels = vec![CLEAR; side * side];
        let bands = pixels.chunks_mut(side * TILE).enumerate().collect();
        for outcome in parallel::map(bands, |(row, pixels)| draw_band(&shading, row, pixels)) {
            outcome?;
        }
        Ok(Image { width: side, height: side, pixels, complete: true })
    }

    fn projection(&self) -> Result<Projection, Excess> {
        let whole = Projection::new(self.camera, self.side)?;
        Ok(match self.framing {
            Framing::Whole => whole,
            Framing::Close => whole.close_on(&mut self.positions()),
            Framing::Magnified(zoom) => whole.magnified(zoom.into()),
        })
    }

    /// Of every vertex that is drawn.
    fn positions(&self) -> impl Iterator<Item = [f32; 3]> {
        let stretches = self.primitives.iter().flat_map(|own| [&own.triangles, &own.lines, &own.points]);
        let vertices = stretches.flat_map(|stretch| &self.buffers.indices[stretch.clone()]);
        vertices.map(|&vertex| self.buffers.positions[vertex as usize])
    }

    /// Sorts the faces into bins, and compiles the surfaces of those that are in view.
    fn fill(&self, bins: &mut Bins) -> Result<Vec<Option<Compiled<'a>>>, Excess> {
        let mut compiled: Vec<_> = self.surfaces.iter().map(|_| None).collect();
        let mut mipmaps = Mipmaps::default();
        for primitive in self.primitives {
            let material = primitive.material.index();
            let surface = &self.surfaces[material];
            if bins.add(primitive, surface.double_sided)? && compiled[material].is_none() {
                compiled[material] = Some(surface.compile(self.camera, &mut mipmaps));
            }
        }
        Ok(compiled)
    }
}

/// Draws one row of tiles into its rows of the picture.
fn draw_band(shading: &Shading, row: usize, pixels: &mut [Rgba]) -> Result<(), Excess> {
    let bins = shading.bins;
    for column in 0..bins.across() {
        let faces = &bins.tiles[row * bins.across() + column];
        if !faces.is_empty() {
            let tile = quad::tile(column, row, bins.projection.side);
            let patches = visible(shading, &tile, faces)?;
            draw_patches(shading, &tile, &patches, pixels)?;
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
    band: &mut [Rgba],
) -> Result<(), Excess> {
    let side = shading.bins.projection.side;
    let mut compositor = Compositor::new(tile);
    while !patches.is_empty() {
        let shaded = shading.shade(tile, take_whole_quads(&mut patches))?;
        for of_quad in shaded.chunk_by(|one, next| one.patch.quad == next.patch.quad) {
            for pixel in 0..4 {
                let [x, y] = of_quad[0].patch.quad.pixel(pixel);
                if x < tile.columns.len() && y < tile.rows.len() {
                    band[y * side + tile.columns.start + x] = compositor.pixel(of_quad, pixel);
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
