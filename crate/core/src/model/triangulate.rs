//! Ear clipping. It always gives `n - 2` triangles on the polygon's own corners, which vertex attributes
//! need: the tessellators on offer add corners, drop straight ones, or need `std`.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use glam::{Vec2, Vec3};

use super::corner_tree::{CornerTree, turn};
use crate::prelude::*;

/// Corners that may be tested afresh for each ear that has been clipped, which keeps the cost near `n log n`.
const RETESTS_PER_EAR: usize = 4;

/// Cuts polygons into triangles, reusing its memory from one to the next.
#[derive(Default)]
pub struct Triangulator {
    /// Each corner's place in the polygon's plane, where the outline runs counter-clockwise.
    places: Vec<Vec2>,
    ring: Vec<Link>,
    queue: BinaryHeap<Reverse<Candidate>>,
    tree: CornerTree,
}

/// A corner in the outline that is left.
#[derive(Clone, Copy)]
struct Link {
    previous: usize,
    next: usize,
    /// Goes up whenever what the queue says of the corner becomes stale.
    version: u32,
}

/// A corner waiting to be clipped. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    shape: Shape,
    /// The bits of a size, which order as it does: an ear's diagonal, or a blocked corner's area.
    size: u32,
    corner: u32,
    version: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// A doubled corner, or the spike that a keyhole's bridge ends as. It has no area to lose.
    Spike,
    /// An ear, unless another corner lies inside it.
    Convex,
    /// No ear. Only a polygon that crosses itself runs out of ears, and its flattest corner does the least harm.
    Blocked,
}

impl Triangulator {
    /// Appends triangles that wind as the polygon does. Its corners are vertices `first` onward.
    #[inline(always)]
    pub fn triangulate(&mut self, corners: &[[f32; 3]], normal: Vec3, first: u32, out: &mut Vec<[u32; 3]>) {
        match *corners {
            [_, _, _] => out.push([first, first + 1, first + 2]),
            [a, b, c, d] => {
                let [one, other] = split_quad([a, b, c, d], normal, first);
                out.push(one);
                out.push(other);
            }
            _ => self.triangulate_large(corners, normal, first, out),
        }
    }

    fn triangulate_large(&mut self, corners: &[[f32; 3]], normal: Vec3, first: u32, out: &mut Vec<[u32; 3]>) {
        self.flatten(corners, normal);
        if self.is_convex() {
            for second in first + 1..first + corners.len() as u32 - 1 {
                out.push([first, second, second + 1]);
            }
        } else {
            self.clip_ears(first, out);
        }
    }

    /// Dropping the normal's largest axis keeps coordinates exact, so a keyhole's doubled corners stay equal.
    fn flatten(&mut self, corners: &[[f32; 3]], normal: Vec3) {
        let axis = normal.abs().max_position();
        let mut kept = [(axis + 1) % 3, (axis + 2) % 3];
        if normal[axis] <= 0.0 {
            kept.reverse();
        }
        self.places.clear();
        self.places.extend(corners.iter().map(|corner| Vec2::new(corner[kept[0]], corner[kept[1]])));
    }

    fn is_convex(&self) -> bool {
        let [.., mut a, mut b] = self.places[..] else { return true };
        for &c in &self.places {
            if turn(a, b, c) <= 0.0 {
                return false;
            }
            a = b;
            b = c;
        }
        true
    }

    fn clip_ears(&mut self, first: u32, out: &mut Vec<[u32; 3]>) {
        let mut remaining = self.places.len();
        let mut retests = remaining;
        self.link_corners();
        self.tree.rebuild(&self.places);
        self.queue_all(0);
        while let Some(candidate) = self.next_candidate() {
            let corner = candidate.corner as usize;
            if remaining == 3 {
                return out.push(self.around(corner).map(|corner| first + corner as u32));
            }
            match candidate.shape {
                Shape::Convex if self.tree.has_corner_inside(self.triangle(corner)) => {
                    self.enqueue(corner, Shape::Blocked);
                }
                // Where an outline touches itself, a corner can be freed by a clip far away from it.
                Shape::Blocked if retests >= remaining => {
                    retests = 0;
                    self.queue_all(corner);
                }
                _ => {
                    out.push(self.around(corner).map(|corner| first + corner as u32));
                    self.clip(corner);
                    remaining -= 1;
                    retests += if candidate.shape == Shape::Blocked { 1 } else { RETESTS_PER_EAR };
                }
            }
        }
    }

    fn link_corners(&mut self) {
        let count = self.places.len();
        let link =
            |corner| Link { previous: (corner + count - 1) % count, next: (corner + 1) % count, version: 0 };
        self.ring.clear();
        self.ring.extend((0..count).map(link));
    }

    /// Queues every corner of the outline that `start` is on.
    fn queue_all(&mut self, start: usize) {
        self.queue.clear();
        let mut corner = start;
        loop {
            self.enqueue(corner, self.shape(corner));
            corner = self.ring[corner].next;
            if corner == start {
                return;
            }
        }
    }

    fn next_candidate(&mut self) -> Option<Candidate> {
        loop {
            let Reverse(candidate) = self.queue.pop()?;
            if candidate.version == self.ring[candidate.corner as usize].version {
                return Some(candidate);
            }
        }
    }

    fn enqueue(&mut self, corner: usize, shape: Shape) {
        let [a, b, c] = self.triangle(corner);
        let size = if shape == Shape::Blocked { turn(a, b, c).abs() } else { a.distance_squared(c) };
        self.ring[corner].version += 1;
        let version = self.ring[corner].version;
        self.queue.push(Reverse(Candidate { shape, size: size.to_bits(), corner: corner as u32, version }));
    }

    fn clip(&mut self, corner: usize) {
        let Link { previous, next, .. } = self.ring[corner];
        self.ring[previous].next = next;
        self.ring[next].previous = previous;
        self.tree.remove(corner);
        self.enqueue(previous, self.shape(previous));
        self.enqueue(next, self.shape(next));
    }

    fn shape(&self, corner: usize) -> Shape {
        let [a, b, c] = self.triangle(corner);
        let area = turn(a, b, c);
        if area > 0.0 {
            Shape::Convex
        } else if area == 0.0 && (b - a).dot(c - b) <= 0.0 {
            Shape::Spike
        } else {
            Shape::Blocked
        }
    }

    fn around(&self, corner: usize) -> [usize; 3] {
        let Link { previous, next, .. } = self.ring[corner];
        [previous, corner, next]
    }

    fn triangle(&self, corner: usize) -> [Vec2; 3] {
        let [a, b, c] = self.around(corner);
        [self.places[a], self.places[b], self.places[c]]
    }
}

/// Splits along the first diagonal, unless that lies outside.
#[inline(always)]
fn split_quad([a, b, c, d]: [[f32; 3]; 4], normal: Vec3, first: u32) -> [[u32; 3]; 2] {
    let from_first = |corner: [f32; 3]| Vec3::from(corner) - Vec3::from(a);
    let diagonal = from_first(c);
    let is_inside =
        from_first(b).cross(diagonal).dot(normal) >= 0.0 && diagonal.cross(from_first(d)).dot(normal) >= 0.0;
    if is_inside {
        [[first, first + 1, first + 2], [first, first + 2, first + 3]]
    } else {
        [[first + 1, first + 2, first + 3], [first + 1, first + 3, first]]
    }
}
