//! Blocks of floats, and the layouts under which their values could be vertices.

use super::layout::{Layout, floats};
use crate::{formats::division::blocks::Block, prelude::*};

/// The two ends of a line.
const LEAST_BYTES: usize = 2 * size_of::<[f32; 3]>();
/// Beyond this, a float cannot tell one unit from the next.
const LARGEST_NUMBER: f32 = 1.6e7;
/// How far from the origin some vertex must be.
const LEAST_REACH: f32 = 1e-4;
/// A coordinate this small beside the largest is a zero that was rounded badly.
const DUST: f32 = 1e-5;
/// How far a normal's length may be from 1, and a colour beyond 0 to 1.
const TOLERANCE: f32 = 0.02;
/// Fewer vertices lie within 0 to 1 by chance too often.
const LEAST_COLOURS: usize = 8;

/// A block that may hold vertices.
pub struct Pool<'a> {
    pub block: &'a Block,
    /// The layouts that its values do not refute.
    pub fitting: Vec<Layout>,
}

impl<'a> Pool<'a> {
    /// Whether a block is all floats of a likely size. Small integers are not: they read as subnormal.
    pub fn is_floats(file: &[u8], block: &Block) -> bool {
        let body = block.body.of(file);
        // A header of four bytes can pass for a float, so the container of a pool can pass for a pool.
        let is_wrapper =
            matches!(&block.children[..], [only] if only.length + size_of::<f32>() == block.length);
        let is_whole_floats = block.is_whole() && body.len().is_multiple_of(size_of::<f32>());
        !is_wrapper && is_whole_floats && body.len() >= LEAST_BYTES && floats(body).all(is_likely)
    }

    /// Nothing, unless some layout fits a block of floats.
    pub fn of(file: &[u8], block: &'a Block) -> Option<Self> {
        let body = block.body.of(file);
        let fitting: Vec<_> = Layout::ALL.into_iter().filter(|&layout| fits(layout, body)).collect();
        (!fitting.is_empty()).then_some(Self { block, fitting })
    }

    pub fn vertex_count(&self, layout: Layout) -> usize {
        self.block.body.len() / layout.bytes()
    }

    /// The most vertices that it could have.
    pub fn capacity(&self) -> usize {
        self.block.body.len() / size_of::<[f32; 3]>()
    }

    /// Whether the normals or colours of a fitting layout stand out from its positions, and so prove it.
    pub fn shows_parts(&self, file: &[u8], layout: Layout) -> bool {
        let mut positions = layout.vertices(self.block.body.of(file)).map(|vertex| vertex.position);
        let count = self.vertex_count(layout);
        if layout.has_normal {
            return count > 2 && positions.any(|position| !is_unit(position.length()));
        }
        layout.has_colour()
            && count >= LEAST_COLOURS
            && positions.any(|position| !is_colour(position.as_ref()))
    }
}

fn is_likely(number: f32) -> bool {
    number == 0.0 || (number.is_normal() && number.abs() <= LARGEST_NUMBER)
}

fn fits(layout: Layout, body: &[u8]) -> bool {
    body.len().is_multiple_of(layout.bytes())
        && body.len() > layout.bytes()
        && (!layout.has_normal || has_normals(layout, body))
        && layout.vertices(body).map_while(|vertex| vertex.colour).all(|colour| is_colour(&colour))
        && is_of_one_scale(layout, body)
        && has_extent(layout, body)
}

/// A block that is filled with one byte or one word reads as a single place, over and over.
fn has_extent(layout: Layout, body: &[u8]) -> bool {
    let mut positions = layout.vertices(body).map(|vertex| vertex.position);
    let first = positions.next();
    positions.any(|position| Some(position) != first)
}

/// Exporters give a face without area a normal of 0.
fn has_normals(layout: Layout, body: &[u8]) -> bool {
    let mut zeros = 0;
    for normal in layout.vertices(body).filter_map(|vertex| vertex.normal) {
        let length = normal.length();
        if length == 0.0 {
            zeros += 1;
        } else if !is_unit(length) {
            return false;
        }
    }
    4 * zeros <= body.len() / layout.bytes()
}

/// The coordinates of a shape are of about one size, or 0. Those of random bytes have any exponent.
fn is_of_one_scale(layout: Layout, body: &[u8]) -> bool {
    let sizes = || layout.vertices(body).flat_map(|vertex| vertex.position.abs().to_array());
    let reach = sizes().fold(0.0, f32::max);
    let dust = sizes().filter(|&size| size > 0.0 && size < reach * DUST).count();
    let coordinates = 3 * body.len() / layout.bytes();
    reach >= LEAST_REACH && 2 * dust < coordinates
}

fn is_unit(length: f32) -> bool {
    (length - 1.0).abs() <= TOLERANCE
}

fn is_colour<const N: usize>(components: &[f32; N]) -> bool {
    components.iter().all(|component| (-TOLERANCE..=1.0 + TOLERANCE).contains(component))
}
