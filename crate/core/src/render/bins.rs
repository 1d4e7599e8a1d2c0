//! The faces that a camera may see, sorted into the tiles that they touch.

use core::ops::Range;

use glam::Vec2;

use super::{
    clip,
    excess::{Budget, Excess},
    face::{Face, Projected},
    fragments::Side,
    projection::Projection,
    quad::{self, TILE},
};
use crate::{
    base::limits,
    model::{NodeId, Primitive, World},
    prelude::*,
};

/// To scan a face in one more tile takes about as long as to fill this many pixels.
const TILE_COST: u64 = 256;

pub struct Bins<'a> {
    pub world: &'a World,
    pub projection: Projection,
    /// In the order of drawing.
    pub faces: Vec<Face>,
    /// For each tile, row by row, positions among the faces.
    pub tiles: Vec<Vec<u32>>,
    overdraw: Budget,
}

/// Where in the picture a face is.
struct Extent {
    low: Vec2,
    high: Vec2,
    area: f32,
}

impl<'a> Bins<'a> {
    pub fn new(world: &'a World, projection: Projection) -> Self {
        let [across, down] = projection.size.map(|side| side.div_ceil(TILE));
        Self {
            world,
            projection,
            faces: Vec::new(),
            tiles: vec![Vec::new(); across * down],
            overdraw: Budget::new(limits::PICTURE_OVERDRAW, projection.side(), Excess::Overdraw),
        }
    }

    /// How many tiles make a row.
    pub fn across(&self) -> usize {
        self.projection.size[0].div_ceil(TILE)
    }

    pub fn project(&self, face: u32) -> Projected {
        self.faces[face as usize].project(self.world, &self.projection)
    }

    /// Returns whether any of the primitive is in view.
    pub fn add(&mut self, node: NodeId, primitive: &Primitive, double_sided: bool) -> Result<bool, Excess> {
        let before = self.faces.len();
        Face::each_of(node, primitive, &self.world.stored, &mut |face| {
            let projected = face.project(self.world, &self.projection);
            let is_drawn = projected.has_area() && (double_sided || projected.side == Side::Front);
            if is_drawn { self.add_face(face, &projected) } else { Ok(()) }
        })?;
        Ok(self.faces.len() > before)
    }

    #[inline(never)]
    fn add_face(&mut self, face: Face, projected: &Projected) -> Result<(), Excess> {
        let size @ [width, height] = self.projection.size;
        let across = self.across();
        let Extent { low, high, area } = Extent::of(projected);
        let columns = tiles_between(low.x, high.x, width);
        let rows = tiles_between(low.y, high.y, height);
        let spans_tiles = columns.len() * rows.len() > 1;
        let mut touched = 0;
        for row in rows {
            for column in columns.clone() {
                if !(spans_tiles && projected.misses(&quad::tile(column, row, size))) {
                    self.tiles[row * across + column].push(self.faces.len() as u32);
                    touched += 1;
                }
            }
        }
        if touched == 0 {
            return Ok(());
        }
        self.faces.push(face);
        let pixels = (area as u64).min((width * height) as u64);
        self.overdraw.spend(pixels + (touched - 1) * TILE_COST)
    }
}

/// The columns or the rows of tiles from one coordinate to another, along a side of the picture.
fn tiles_between(low: f32, high: f32, side: usize) -> Range<usize> {
    let first = (low / TILE as f32) as usize;
    let end = (high / TILE as f32 + 1.0) as usize;
    first..end.min(side.div_ceil(TILE))
}

impl Extent {
    fn of(projected: &Projected) -> Self {
        let mut extent = Self { low: Vec2::INFINITY, high: Vec2::NEG_INFINITY, area: 0.0 };
        clip::triangles(&projected.corners, &mut |[a, b, c]| {
            let a = Vec2::from(a);
            let b = Vec2::from(b);
            let c = Vec2::from(c);
            extent.low = extent.low.min(a).min(b).min(c);
            extent.high = extent.high.max(a).max(b).max(c);
            extent.area += (b - a).perp_dot(c - a).abs() / 2.0;
        });
        extent
    }
}
