//! Which point of which triangle each texel of a texture stands for.

use core::{mem, ops::Range};

use glam::Vec2;

use crate::{
    prelude::*,
    render::scan::{Run, Scan, Window},
};

/// How far outside a triangle, in its own sizes, its plane is followed. Beyond that, a sliver's normals and UVs
/// would be anything at all.
const REACH: f32 = 4.0;

/// Triangles laid on a texture.
pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// Each triangle's corners, in texels from the top left.
    pub corners: Vec<[Vec2; 3]>,
    /// For each texel, one more than the position of its triangle, or 0.
    owners: Vec<u32>,
}

impl Layout {
    /// A triangle has the texels that it covers or touches, and the free ones within `padding` of those.
    pub(super) fn new(width: usize, height: usize, corners: Vec<[Vec2; 3]>, padding: usize) -> Self {
        let mut owners = vec![0; width * height];
        for (owner, &corners) in (1..).zip(&corners) {
            covered(corners, width, 0..height, &mut |texels| owners[texels].fill(owner));
        }
        let mut layout = Self { width, height, corners, owners };
        let mut frontier = layout.touch_edges();
        for _ in 0..padding {
            frontier = layout.spread(&frontier);
        }
        layout
    }

    /// One triangle that is large enough to have every texel.
    pub fn of_one_triangle(width: usize, height: usize) -> Self {
        let corners = [Vec2::ZERO, Vec2::X * 2.0 * width as f32, Vec2::Y * 2.0 * height as f32];
        Self { width, height, corners: vec![corners], owners: vec![1; width * height] }
    }

    /// In texels, across and down.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// The position of a texel's triangle.
    pub(super) fn owner(&self, x: usize, y: usize) -> Option<usize> {
        if x >= self.width || y >= self.height {
            return None;
        }
        (self.owners[y * self.width + x] as usize).checked_sub(1)
    }

    /// The shares of a triangle's corners in the centre of a texel, which may lie outside it.
    pub(super) fn weights(&self, triangle: usize, x: usize, y: usize) -> [f32; 3] {
        let corners = self.corners[triangle];
        let centre = Vec2::new(x as f32, y as f32) + 0.5;
        let [a, b, c] = corners;
        let area = (b - a).perp_dot(c - a);
        let second = (centre - a).perp_dot(c - a) / area;
        let third = (b - a).perp_dot(centre - a) / area;
        let weights = [1.0 - second - third, second, third];
        let is_within_reach = weights.iter().all(|&weight| weight >= -REACH);
        if is_within_reach { weights } else { nearest_on_edges(corners, centre) }
    }

    /// A thin triangle may cover no centre at all. Returns the texels along every edge.
    fn touch_edges(&mut self) -> Vec<usize> {
        let mut is_listed = vec![false; self.owners.len()];
        let mut touched = Vec::new();
        for (owner, &[a, b, c]) in (1..).zip(&self.corners) {
            for place in [(a, b), (b, c), (c, a)].into_iter().flat_map(|(from, to)| steps(from, to)) {
                let x = (place.x as usize).min(self.width - 1);
                let y = (place.y as usize).min(self.height - 1);
                let texel = y * self.width + x;
                if self.owners[texel] == 0 {
                    self.owners[texel] = owner;
                }
                if !mem::replace(&mut is_listed[texel], true) {
                    touched.push(texel);
                }
            }
        }
        touched
    }

    /// Gives the free texels around some to the same triangles, and returns them.
    fn spread(&mut self, frontier: &[usize]) -> Vec<usize> {
        let around = |at: usize, length: usize| at.saturating_sub(1)..length.min(at + 2);
        let mut reached = Vec::new();
        for &texel in frontier {
            for y in around(texel / self.width, self.height) {
                for x in around(texel % self.width, self.width) {
                    let neighbour = y * self.width + x;
                    if self.owners[neighbour] == 0 {
                        self.owners[neighbour] = self.owners[texel];
                        reached.push(neighbour);
                    }
                }
            }
        }
        reached
    }
}

/// Visits the cells in some rows of a grid whose centres a triangle covers, as stretches of a list that has
/// all its rows in turn.
pub(super) fn covered(
    corners: [Vec2; 3],
    width: usize,
    rows: Range<usize>,
    visit: &mut dyn FnMut(Range<usize>),
) {
    let Some(scan) = Scan::new(corners.map(Vec2::into)) else { return };
    let window = Window { columns: 0..width, rows };
    scan.runs(&window, &[[0.5; 2]], &mut |_, Run { row, columns }| {
        visit(row * width + columns.start..row * width + columns.end);
    });
}

/// Places along a line that are at most one texel apart.
fn steps(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let count = (to - from).abs().max_element() as usize + 1;
    (0..count).map(move |step| from.lerp(to, step as f32 / count as f32))
}

/// The weights of the point of a triangle's outline that is nearest to another.
fn nearest_on_edges(corners: [Vec2; 3], point: Vec2) -> [f32; 3] {
    let mut least = f32::INFINITY;
    let mut weights = [1.0, 0.0, 0.0];
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let edge = corners[to] - corners[from];
        let offset = point - corners[from];
        let share = (offset.dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let distance = offset.distance_squared(edge * share);
        if distance < least {
            least = distance;
            weights = [0.0; 3];
            weights[from] = 1.0 - share;
            weights[to] = share;
        }
    }
    weights
}
