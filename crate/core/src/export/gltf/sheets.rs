//! A sheet is a map that is baked in its images' own space. Nothing in it depends on the polygons that wear it,
//! so all the surfaces that would bake the same one share it.

use core::{ops::RangeInclusive, ptr};

use glam::Vec2;

use super::{framing::Framing, writer::pushed};
use crate::{
    prelude::*,
    shade::{Flat, ImageLayer, Map, Program},
};

/// How much a normal map may be scaled. Beyond this, its 8 bits would show.
const STEEPNESS: RangeInclusive<f32> = 0.5..=2.0;
/// How far the scales that its two axes call for may differ, since glTF has one for both.
const UNEVENNESS: f32 = 1.1;

/// All that decides a sheet's texels.
pub struct Sheet<'a> {
    map: Map,
    program: Program,
    layers: Vec<ImageLayer<'a>>,
    framing: Framing,
    /// For a normal map, whose slopes depend on how large its images are laid.
    uvs_per_metre: Option<Vec2>,
}

/// A region's use of a sheet.
#[derive(Clone, Copy)]
pub struct Share {
    /// A position among the model's sheets.
    pub sheet: usize,
    /// Present if it is a normal map whose slopes must be multiplied by this.
    pub steepness: Option<f32>,
}

#[derive(Default)]
pub struct Sheets<'a>(Vec<Sheet<'a>>);

impl<'a> Sheets<'a> {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds a sheet, unless an earlier one serves.
    pub fn share(&mut self, wanted: Sheet<'a>) -> Share {
        for (position, sheet) in self.0.iter().enumerate() {
            if let Some(steepness) = sheet.steepness_for(&wanted)
                && sheet.has_values_of(&wanted)
            {
                return Share { sheet: position, steepness: (steepness != 1.0).then_some(steepness) };
            }
        }
        Share { sheet: pushed(&mut self.0, wanted), steepness: None }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(map: Map, flat: &Flat<'a>, framing: Framing, uvs_per_metre: Option<Vec2>) -> Self {
        Self { map, program: flat.program.clone(), layers: flat.layers.clone(), framing, uvs_per_metre }
    }

    fn has_values_of(&self, other: &Self) -> bool {
        let is_same_image = |(own, others): (&ImageLayer, &ImageLayer)| {
            own.texture.unit == others.texture.unit && ptr::eq(own.texture.image, others.texture.image)
        };
        self.map == other.map
            && self.framing == other.framing
            && self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(is_same_image)
            && self.program == other.program
    }

    /// Nothing, if no factor turns this sheet's slopes into the other's.
    fn steepness_for(&self, other: &Self) -> Option<f32> {
        let (Some(own), Some(others)) = (self.uvs_per_metre, other.uvs_per_metre) else { return Some(1.0) };
        if own == others {
            return Some(1.0);
        }
        let ratio = others / own;
        let is_even = ratio.max_element() <= ratio.min_element() * UNEVENNESS;
        let steepness = ratio.x.midpoint(ratio.y);
        (is_even && STEEPNESS.contains(&steepness)).then_some(steepness)
    }
}
