//! Ear clipping. It always gives `n - 2` triangles on the polygon's own corners, which the vertex
//! maps need; the no_std tessellators add vertices, and weigh as much as the rest of the mesh code.

use glam::{Vec2, Vec3};

use crate::prelude::*;

/// Corner tests that one object may spend on finding ears. After that, what is left becomes fans.
const BUDGET: usize = 200_000_000;

#[derive(Default)]
pub struct Clipper {
    /// The corners not yet clipped: each one's place in the plane, and its vertex number.
    ring: Vec<(Vec2, u32)>,
    spent: usize,
}

fn turn(a: Vec2, b: Vec2, c: Vec2) -> f32 {
    (b - a).perp_dot(c - a)
}

impl Clipper {
    /// Appends triangles that wind as the polygon does. Its corners are vertices `first` onward.
    #[inline]
    pub fn triangulate(&mut self, corners: &[[f32; 3]], normal: Vec3, first: u32, out: &mut Vec<u32>) {
        match *corners {
            [_, _, _] => out.extend_from_slice(&[first, first + 1, first + 2]),
            [a, b, c, d] => {
                let [a, b, c, d] = [Vec3::from(a), b.into(), c.into(), d.into()];
                let keeps_inside =
                    (b - a).cross(c - a).dot(normal) >= 0.0 && (c - a).cross(d - a).dot(normal) >= 0.0;
                let (start, last) = if keeps_inside { (first, first + 3) } else { (first + 1, first) };
                out.extend_from_slice(&[start, start + 1, start + 2, start, start + 2, last]);
            }
            _ => self.clip(corners, normal, first, out),
        }
    }

    fn clip(&mut self, corners: &[[f32; 3]], normal: Vec3, first: u32, out: &mut Vec<u32>) {
        // Dropping the normal's largest axis keeps coordinates exact, so a keyhole's doubled corners stay equal.
        let axis = normal.abs().max_position();
        let (u, v) = if normal[axis] > 0.0 {
            ((axis + 1) % 3, (axis + 2) % 3)
        } else {
            ((axis + 2) % 3, (axis + 1) % 3)
        };
        self.ring.clear();
        self.ring.extend(
            corners.iter().zip(first..).map(|(corner, vertex)| (Vec2::new(corner[u], corner[v]), vertex)),
        );

        let is_convex = (0..self.ring.len()).all(|at| self.turn_at(at) > 0.0);
        let mut at = 0;
        while self.ring.len() > 3 && !is_convex && self.spent < BUDGET {
            let count = self.ring.len();
            let candidates = || (at..at + count).map(|at| at % count);
            // A polygon that crosses itself may have no ear. Its flattest corner does the least harm.
            let flattest = |best: usize, at: usize| {
                if self.turn_at(at).abs() < self.turn_at(best).abs() { at } else { best }
            };
            let ear = candidates().position(|at| self.is_ear(at));
            let next = ear.map_or_else(|| candidates().fold(0, flattest), |skipped| (at + skipped) % count);
            self.spent = self.spent.saturating_add(count * (ear.unwrap_or(count) + 1));
            out.extend(self.around(next).map(|(_, vertex)| vertex));
            self.ring.remove(next);
            at = next;
        }
        for pair in self.ring[1..].windows(2) {
            out.extend([self.ring[0].1, pair[0].1, pair[1].1]);
        }
    }

    fn around(&self, at: usize) -> [(Vec2, u32); 3] {
        let last = self.ring.len() - 1;
        [
            self.ring[if at == 0 { last } else { at - 1 }],
            self.ring[at],
            self.ring[if at == last { 0 } else { at + 1 }],
        ]
    }

    fn turn_at(&self, at: usize) -> f32 {
        let [(a, _), (b, _), (c, _)] = self.around(at);
        turn(a, b, c)
    }

    fn is_ear(&self, at: usize) -> bool {
        let [(a, _), (b, _), (c, _)] = self.around(at);
        if a == b || b == c || a == c {
            // A doubled corner, or the spike that a keyhole's bridge ends as, has no area to lose.
            return true;
        }
        let intrudes = |&(p, _): &(Vec2, u32)| {
            turn(c, a, p) >= 0.0 && turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && p != a && p != b && p != c
        };
        turn(a, b, c) > 0.0 && !self.ring.iter().any(intrudes)
    }
}
