//! One octave of noise. Each kind is a formula over the [`Lattice`](super::lattice::Lattice), which a batch runs
//! in place and a shader calls as a function.

use super::{
    graph::Graph,
    lattice::SHUFFLE,
    num::Num,
    program::{Basis, Op},
    triple::Triple,
};

/// How far a cellular point strays from its corner.
const JITTER: f32 = 0.4;
/// No point of another cell is nearer than this, so a distance that is cut off here has no jumps.
const REACH: f32 = 1.0 - JITTER;
/// Puts the corners of a second lattice in the middles of the first one's cells, where no point reaches.
const BETWEEN: [f32; 3] = [17.5, 43.5, 101.5];

pub fn at<'g>(graph: &'g Graph, basis: Basis, point: Triple<'g>) -> Num<'g> {
    if graph.is_for_gpu {
        Num::of(graph, Op::Noise(basis, point.0.map(|coordinate| coordinate.value_in(graph))))
    } else {
        spelled_out(graph, basis, point)
    }
}

pub fn spelled_out<'g>(graph: &'g Graph, basis: Basis, point: Triple<'g>) -> Num<'g> {
    match basis {
        Basis::Gradient => gradient(graph, point),
        Basis::Cellular => {
            let squared = nearest_squared(graph, point).min(nearest_squared(graph, point + BETWEEN));
            (squared.sqrt() / REACH).min(1.0)
        }
    }
}

/// Each corner of the cell has a random slope, and these are smoothly blended.
fn gradient<'g>(graph: &'g Graph, point: Triple<'g>) -> Num<'g> {
    let [across, up, away] = point.map(|coordinate| coordinate.fract().eased()).0;
    let slope = |x, y, z| {
        let Corner { offset, direction } = corner(graph, point, [x, y, z]);
        offset.dot(direction)
    };
    let edge = |y, z| slope(0.0, y, z).mix(slope(1.0, y, z), across);
    let face = |z| edge(0.0, z).mix(edge(1.0, z), up);
    face(0.0).mix(face(1.0), away)
}

/// Each corner of the cell has a random point near it.
fn nearest_squared<'g>(graph: &'g Graph, point: Triple<'g>) -> Num<'g> {
    let squared = |x, y, z| {
        let Corner { offset, direction } = corner(graph, point, [x, y, z]);
        let apart = offset - direction * JITTER;
        apart.dot(apart)
    };
    let edge = |y, z| squared(0.0, y, z).min(squared(1.0, y, z));
    let face = |z| edge(0.0, z).min(edge(1.0, z));
    face(0.0).min(face(1.0))
}

/// A corner of the cell that a point is in.
struct Corner<'g> {
    /// From the corner to the point.
    offset: Triple<'g>,
    /// The corner's own, of length 1.
    direction: Triple<'g>,
}

/// `step` is 0 or 1 along each axis.
fn corner<'g>(graph: &'g Graph, point: Triple<'g>, step: [f32; 3]) -> Corner<'g> {
    let look_up = |column, row: Num| Num::of(graph, Op::Lattice(column, [row.value_in(graph)]));
    let place = point.map(Num::floor) + step;
    let [x, y, z] = place.0;
    let row = look_up(SHUFFLE, look_up(SHUFFLE, x) + y) + z;
    Corner { offset: point - place, direction: Triple::from_fn(|axis| look_up(axis, row)) }
}
