//! Procedural patterns.

use super::{
    fractal,
    graph::Graph,
    num::{Num, ONE},
    triple::Triple,
};
use crate::model::Pattern;

/// Keeps a face that lies between two cubes of a checkerboard from flickering between them.
const MARGIN: f32 = 1e-3;

/// A pattern's strength at a point. Some kinds of noise go below 0 and above 1.
pub fn strength<'g>(graph: &'g Graph, pattern: Pattern, point: Triple<'g>) -> Num<'g> {
    match pattern {
        Pattern::Constant => ONE,
        Pattern::Checkerboard => {
            let [x, y, z] = (point + MARGIN).map(Num::floor).0;
            ((x + y + z) * 0.5).fract() * 2.0
        }
        Pattern::Grid { line_width } => {
            let [x, y, z] = point.map(|coordinate| (coordinate.fract() - 0.5).abs()).0;
            x.max(y).max(z).above(0.5 - line_width / 2.0)
        }
        Pattern::Noise(noise) => fractal::strength(graph, noise, point),
    }
}
