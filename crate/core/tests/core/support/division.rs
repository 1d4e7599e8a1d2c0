//! Small Division models, and what is read of them.

use std::rc::Rc;

use texeltrace::{
    GeometrySummary, Look, describe,
    model::{LevelId, Model},
};
use texeltrace_fixtures::division::{self, Group, Primitive, Vertex};

use super::{Archive, at};

/// Counter-clockwise as seen from +z.
pub const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 3.0], [2.0, 0.0, 3.0], [2.0, 2.0, 3.0], [0.0, 2.0, 3.0]];

pub fn square() -> [Vertex; 4] {
    SQUARE.map(Vertex::at)
}

pub fn mapped_square() -> [Vertex; 4] {
    SQUARE.map(|[x, y, z]| Vertex::at([x, y, z]).uv([x / 2.0, y / 8.0]))
}

pub fn quad(vertices: &[Vertex]) -> Primitive {
    Primitive::mesh(vertices, &[[0, 1, 2, 3]])
}

pub fn group_of(primitives: impl IntoIterator<Item = Primitive>) -> Group {
    primitives.into_iter().fold(Group::new("").front("lib:a"), Group::with)
}

pub fn model_of(primitives: impl IntoIterator<Item = Primitive>) -> division::Model {
    division::Model::new().with(group_of(primitives))
}

/// As if every likely tag were wrong.
pub fn other_tag(likely: u16) -> u16 {
    0x100 + (likely & 0xFF) * 7 + (likely >> 13)
}

pub fn read(file: Vec<u8>) -> Rc<Model> {
    read_with(file, &Look::default())
}

pub fn read_with(file: Vec<u8>, look: &Look) -> Rc<Model> {
    Archive::of([("A.BGF", file)]).inspector().model(&at("A.BGF"), look).unwrap()
}

pub fn summary(file: &[u8]) -> GeometrySummary {
    describe("A.BGF", file).geometry.unwrap()
}

/// The triangles that are reported at all levels together.
pub fn triangle_count(file: &[u8]) -> usize {
    summary(file).levels.iter().map(|level| level.triangles).sum()
}

pub fn triangles(model: &Model, level: usize) -> Vec<[[f32; 3]; 3]> {
    let primitives = model.primitives(LevelId::new(level));
    let numbers = primitives.iter().flat_map(|(_, primitive)| model.buffers.triangles(primitive));
    numbers.map(|&triangle| model.buffers.corners(triangle)).collect()
}

/// Each triangle's area as seen from the model's -z, where a front is positive.
pub fn facing_areas(model: &Model) -> Vec<f32> {
    let area =
        |[a, b, c]: [[f32; 3]; 3]| ((c[0] - a[0]) * (b[1] - a[1]) - (b[0] - a[0]) * (c[1] - a[1])) / 2.0;
    triangles(model, 0).into_iter().map(area).collect()
}
