//! Triangles in patches that lie nearly flat, so that a plain projection unfolds each with little stretch.

use glam::{Vec2, Vec3};
use hashbrown::HashMap;

use super::layout::covered;
use crate::{base::sort, prelude::*};

/// The cosine of the greatest angle between a chart and one of its triangles: 37 degrees, or 25% of stretch.
const LEAST_COSINE: f32 = 0.8;
/// How often a triangle that lay over another is offered to a new chart, before it gets one to itself.
const ROUNDS: usize = 8;
/// Overlaps are looked for in a grid of about this many cells for each triangle, but no more than so many a side.
const CELLS_PER_TRIANGLE: usize = 32;
const FINEST_GRID: usize = 1024;

/// Triangles, each in one chart.
pub struct Charts {
    /// From the tallest to the lowest. None is taller than it is wide.
    pub(super) charts: Vec<Chart>,
    /// Each triangle's corners, rightward and downward from the top left of its chart, in the units that it came in.
    pub(super) corners: Vec<[Vec2; 3]>,
}

pub(super) struct Chart {
    pub triangles: Vec<usize>,
    pub size: Vec2,
}

impl Charts {
    /// Takes each triangle's corners.
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let mut grower = Grower::new(triangles);
        let mut all = Self { charts: Vec::new(), corners: vec![[Vec2::ZERO; 3]; triangles.len()] };
        let mut waiting: Vec<_> = (0..triangles.len()).collect();
        for _ in 0..ROUNDS {
            let mut overlapping = Vec::new();
            for members in grower.grow_all(&waiting) {
                let mut chart = all.unfold(triangles, members);
                overlapping.extend(chart.remove_overlaps(&all.corners));
                all.charts.push(chart);
            }
            waiting = overlapping;
        }
        for triangle in waiting {
            let chart = all.unfold(triangles, vec![triangle]);
            all.charts.push(chart);
        }
        sort::by(&mut all.charts, |a, b| b.size.y.total_cmp(&a.size.y));
        all
    }

    /// How many charts there are.
    pub fn count(&self) -> usize {
        self.charts.len()
    }

    /// The area of the rectangles around them.
    pub fn area(&self) -> f32 {
        self.charts.iter().map(|chart| chart.size.element_product()).sum()
    }

    /// Projects triangles on the plane of the first, turned so that they fill their rectangle well.
    fn unfold(&mut self, triangles: &[[Vec3; 3]], members: Vec<usize>) -> Chart {
        let [a, b, c] = triangles[members[0]];
        let normal = normal_of([a, b, c]).normalize_or(Vec3::Z);
        let framed = |edge: Vec3| Frame::around(triangles, &members, normal, edge);
        let mut best = framed(b - a);
        for other in [framed(c - b), framed(a - c)] {
            if other.size.element_product() < best.size.element_product() {
                best = other;
            }
        }
        if best.size.y > best.size.x {
            best = framed(best.down);
        }
        for &member in &members {
            self.corners[member] = triangles[member].map(|corner| best.place(corner) - best.low);
        }
        Chart { triangles: members, size: best.size }
    }
}

impl Chart {
    /// Takes out the triangles that lie over earlier ones, as the turns of a spiral do.
    fn remove_overlaps(&mut self, corners: &[[Vec2; 3]]) -> Vec<usize> {
        let side = (self.triangles.len() * CELLS_PER_TRIANGLE).isqrt().min(FINEST_GRID);
        let scale = side as f32 / self.size;
        let mut taken = vec![false; side * side];
        let mut overlapping = Vec::new();
        self.triangles.retain(|&triangle| {
            let in_cells = corners[triangle].map(|corner| corner * scale);
            let is_free_in = |rows| {
                let mut is_free = true;
                covered(in_cells, side, rows, &mut |cells| is_free &= !taken[cells].contains(&true));
                is_free
            };
            // In a stack of large faces, one row settles it for nearly all.
            let [a, b, c] = in_cells;
            let middle_row = (((a.y + b.y + c.y) / 3.0) as usize).min(side - 1);
            let is_free = is_free_in(middle_row..middle_row + 1) && is_free_in(0..side);
            if is_free {
                covered(in_cells, side, 0..side, &mut |cells| taken[cells].fill(true));
            } else {
                overlapping.push(triangle);
            }
            is_free
        });
        overlapping
    }
}

/// The axes of a plane as its front is seen, and the rectangle in it that holds some triangles.
struct Frame {
    right: Vec3,
    down: Vec3,
    low: Vec2,
    size: Vec2,
}

impl Frame {
    fn around(triangles: &[[Vec3; 3]], members: &[usize], normal: Vec3, toward_right: Vec3) -> Self {
        let in_plane = toward_right.reject_from_normalized(normal);
        let right = in_plane.normalize_or(normal.any_orthonormal_vector());
        let mut frame = Self { right, down: normal.cross(right), low: Vec2::INFINITY, size: Vec2::ZERO };
        let mut high = Vec2::NEG_INFINITY;
        for corner in members.iter().flat_map(|&member| triangles[member]) {
            let place = frame.place(corner);
            frame.low = frame.low.min(place);
            high = high.max(place);
        }
        Self { size: high - frame.low, ..frame }
    }

    fn place(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.dot(self.right), point.dot(self.down))
    }
}

/// Of length 1, or 0 for a triangle with no area.
fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// Gathers triangles that touch one another and face the same way.
struct Grower {
    normals: Vec<Vec3>,
    /// For each triangle. Corners at one place have one point.
    points: Vec<[usize; 3]>,
    /// For each point, the triangles at it that are in no chart, and perhaps some that are.
    waiting_at: Vec<Vec<usize>>,
    is_waiting: Vec<bool>,
    /// For each point, the first triangle of the last chart that looked around it.
    last_visitor: Vec<Option<usize>>,
}

impl Grower {
    fn new(triangles: &[[Vec3; 3]]) -> Self {
        let mut known = HashMap::new();
        let mut point_at = |corner: Vec3| {
            let next = known.len();
            *known.entry(corner.to_array().map(f32::to_bits)).or_insert(next)
        };
        let points = triangles.iter().map(|corners| corners.map(&mut point_at)).collect();
        Self {
            normals: triangles.iter().copied().map(normal_of).collect(),
            points,
            waiting_at: vec![Vec::new(); known.len()],
            is_waiting: vec![false; triangles.len()],
            last_visitor: vec![None; known.len()],
        }
    }

    fn grow_all(&mut self, waiting: &[usize]) -> Vec<Vec<usize>> {
        for &triangle in waiting {
            self.is_waiting[triangle] = true;
            for point in self.points[triangle] {
                self.waiting_at[point].push(triangle);
            }
        }
        let mut charts = Vec::new();
        for &seed in waiting {
            if self.is_waiting[seed] {
                charts.push(self.grow(seed));
            }
        }
        charts
    }

    fn grow(&mut self, seed: usize) -> Vec<usize> {
        self.is_waiting[seed] = false;
        let mut members = vec![seed];
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            next += 1;
            for point in self.points[member] {
                if self.last_visitor[point].replace(seed) != Some(seed) {
                    self.take_from(point, self.normals[seed], &mut members);
                }
            }
        }
        members
    }

    fn take_from(&mut self, point: usize, direction: Vec3, members: &mut Vec<usize>) {
        self.waiting_at[point].retain(|&triangle| {
            let normal = self.normals[triangle];
            let fits = normal == Vec3::ZERO || normal.dot(direction) >= LEAST_COSINE;
            if fits && self.is_waiting[triangle] {
                self.is_waiting[triangle] = false;
                members.push(triangle);
            }
            self.is_waiting[triangle]
        });
    }
}
