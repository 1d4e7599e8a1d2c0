//! A k-d tree of a polygon's corners, which says quickly whether any of them lies inside a triangle.

use glam::Vec2;

use crate::prelude::*;

/// So few corners are quicker to try one by one.
const LEAF_CORNERS: usize = 12;

/// Twice the area of a triangle: positive if it runs counter-clockwise.
#[inline]
pub fn turn(a: Vec2, b: Vec2, c: Vec2) -> f32 {
    (b - a).perp_dot(c - a)
}

/// A subtree is a stretch of `nodes`, with its root in the middle.
#[derive(Default)]
pub struct CornerTree {
    nodes: Vec<Node>,
    /// Each corner's position in `nodes`.
    positions: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    place: Vec2,
    corner: usize,
    is_removed: bool,
    /// The box around the subtree that this is the root of.
    low: Vec2,
    high: Vec2,
    /// The corners that are left in that subtree.
    remaining: usize,
}

impl CornerTree {
    pub fn rebuild(&mut self, places: &[Vec2]) {
        self.nodes.clear();
        for (corner, &place) in places.iter().enumerate() {
            self.nodes.push(Node { place, corner, ..Node::default() });
        }
        arrange(&mut self.nodes);
        self.positions.resize(places.len(), 0);
        for (position, node) in self.nodes.iter().enumerate() {
            self.positions[node.corner] = position;
        }
    }

    pub fn remove(&mut self, corner: usize) {
        let position = self.positions[corner];
        self.nodes[position].is_removed = true;
        let mut subtree = 0..self.nodes.len();
        while subtree.len() > LEAF_CORNERS && subtree.contains(&position) {
            let root = subtree.start + subtree.len() / 2;
            self.nodes[root].remaining -= 1;
            subtree = if position < root { subtree.start..root } else { root + 1..subtree.end };
        }
    }

    /// Whether a corner lies in a counter-clockwise triangle or on its edge, other than at one of its corners.
    pub fn has_corner_inside(&self, triangle: [Vec2; 3]) -> bool {
        search(&self.nodes, &Triangle(triangle))
    }
}

fn arrange(nodes: &mut [Node]) {
    if nodes.len() <= LEAF_CORNERS {
        return;
    }
    let remaining = nodes.len();
    let low = nodes.iter().fold(Vec2::MAX, |low, node| low.min(node.place));
    let high = nodes.iter().fold(Vec2::MIN, |high, node| high.max(node.place));
    let axis = (high - low).max_position();
    let (before, root, after) =
        nodes.select_nth_unstable_by(remaining / 2, |a, b| a.place[axis].total_cmp(&b.place[axis]));
    *root = Node { low, high, remaining, ..*root };
    arrange(before);
    arrange(after);
}

fn search(nodes: &[Node], triangle: &Triangle) -> bool {
    let is_inside = |node: &Node| !node.is_removed && triangle.holds(node.place);
    if nodes.len() <= LEAF_CORNERS {
        return nodes.iter().any(is_inside);
    }
    let middle = nodes.len() / 2;
    let root = &nodes[middle];
    if root.remaining == 0 || !triangle.may_hold_part_of(root.low, root.high) {
        return false;
    }
    is_inside(root) || search(&nodes[..middle], triangle) || search(&nodes[middle + 1..], triangle)
}

struct Triangle([Vec2; 3]);

impl Triangle {
    #[inline]
    fn holds(&self, place: Vec2) -> bool {
        let [a, b, c] = self.0;
        let is_within = turn(c, a, place) >= 0.0 && turn(a, b, place) >= 0.0 && turn(b, c, place) >= 0.0;
        is_within && !self.0.contains(&place)
    }

    fn may_hold_part_of(&self, low: Vec2, high: Vec2) -> bool {
        if low == high {
            return self.holds(low);
        }
        let [a, b, c] = self.0;
        let overlaps = a.min(b).min(c).cmple(high).all() && a.max(b).max(c).cmpge(low).all();
        let reaches = |from: Vec2, to: Vec2| {
            let inward = (to - from).perp();
            let innermost = Vec2::select(inward.cmpgt(Vec2::ZERO), high, low);
            turn(from, to, innermost) >= 0.0
        };
        overlaps && reaches(c, a) && reaches(a, b) && reaches(b, c)
    }
}
