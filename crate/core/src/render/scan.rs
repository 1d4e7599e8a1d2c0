//! The pixels that a flat triangle covers.
//!
//! Corners are snapped to a fixed-point grid, and all else is exact. A point on a left or top edge is inside, and
//! one on a right or bottom edge is not, so triangles that share an edge leave no gap and cover nothing twice.

use core::ops::Range;

/// A pixel's side has 2 to this power steps of the grid.
const GRID_BITS: u32 = 10;
const PIXEL: i64 = 1 << GRID_BITS;

/// A rectangle of pixels. Pixel `x`, `y` reaches from there to `x + 1`, `y + 1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Window {
    /// Its values of x.
    pub columns: Range<usize>,
    /// Its values of y.
    pub rows: Range<usize>,
}

/// Pixels side by side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// Their y.
    pub row: usize,
    /// Their values of x.
    pub columns: Range<usize>,
}

/// A triangle of either winding, ready to be scanned.
#[derive(Debug, Clone, Copy)]
pub struct Scan {
    corners: [Point; 3],
}

/// A point of the grid.
#[derive(Debug, Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

impl Scan {
    /// How many pixels from the origin a corner may be. Within this, no product passes 64 bits.
    pub const REACH: f32 = (1 << 19) as f32;

    /// Nothing, if the triangle has no area, or a corner is beyond [`Self::REACH`] or not a number.
    pub fn new([a, b, c]: [[f32; 2]; 3]) -> Option<Self> {
        let a = Point::nearest(a)?;
        let b = Point::nearest(b)?;
        let c = Point::nearest(c)?;
        (doubled_area(a, b, c) != 0).then_some(Self { corners: [a, b, c] })
    }

    /// `samples` are places within a pixel. For each, visits its position in that list with the pixels of a window
    /// in which it is covered.
    pub fn runs(&self, window: &Window, samples: &[[f32; 2]], visit: &mut dyn FnMut(usize, Run)) {
        let [top, middle, bottom] = self.downward();
        for (position, &sample) in samples.iter().enumerate() {
            let offset = Point::snapped(sample);
            for row in pixels_between(top.y - offset.y, bottom.y - offset.y, &window.rows) {
                let y = row as i64 * PIXEL + offset.y;
                let long = crossing(top, bottom, y);
                let short = if y < middle.y { crossing(top, middle, y) } else { crossing(middle, bottom, y) };
                let left = long.min(short) - offset.x;
                let right = long.max(short) - offset.x;
                let columns = pixels_between(left, right, &window.columns);
                if !columns.is_empty() {
                    visit(position, Run { row, columns });
                }
            }
        }
    }

    fn downward(&self) -> [Point; 3] {
        let mut corners = self.corners;
        for upper in [0, 1, 0] {
            if corners[upper].y > corners[upper + 1].y {
                corners.swap(upper, upper + 1);
            }
        }
        corners
    }
}

impl Point {
    fn nearest([x, y]: [f32; 2]) -> Option<Self> {
        (x.abs() <= Scan::REACH && y.abs() <= Scan::REACH).then(|| Self::snapped([x, y]))
    }

    fn snapped([x, y]: [f32; 2]) -> Self {
        Self { x: snap(x), y: snap(y) }
    }
}

fn snap(coordinate: f32) -> i64 {
    let steps = f64::from(coordinate.clamp(-Scan::REACH, Scan::REACH)) * PIXEL as f64;
    (steps + 0.5_f64.copysign(steps)) as i64
}

fn doubled_area(a: Point, b: Point, c: Point) -> i64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

/// The first x of the grid that is on an edge or right of it, at a height that the edge spans.
fn crossing(upper: Point, lower: Point, y: i64) -> i64 {
    let leftward = (upper.x - lower.x) * (y - upper.y);
    upper.x - leftward.div_euclid(lower.y - upper.y)
}

/// Those of `within` that start at `from` or after it, and before `to`.
fn pixels_between(from: i64, to: i64, within: &Range<usize>) -> Range<usize> {
    let first_from = |steps: i64| ((steps + PIXEL - 1) >> GRID_BITS).max(0) as usize;
    first_from(from).max(within.start)..first_from(to).min(within.end)
}
