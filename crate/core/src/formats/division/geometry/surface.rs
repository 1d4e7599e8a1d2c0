//! Primitives as polygons in the model's own frame.
//!
//! Division's frame is guessed to be right-handed, with counter-clockwise fronts and v = 0 at a picture's top.
//! So z is negated, corners are reversed and v is turned over.

use glam::Vec3;

use super::{
    faces::indices,
    layout::Vertex,
    proved::{Geometry, Primitive, Topology},
};
use crate::{
    base::Span,
    model::{MaterialId, MeshId, Polygon, PolygonKind, PolygonMesh, Shaping, StoredVertex},
    prelude::*,
};

const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);
/// With an alpha of 0, the material's own colour shows.
const NO_COLOUR: [f32; 4] = [0.0; 4];

/// One side of a group.
#[derive(Clone, Copy)]
pub struct Side {
    pub mesh: MeshId,
    pub material: MaterialId,
    pub is_back: bool,
}

/// Polygons, and what each of their corners has.
#[derive(Default)]
pub struct Surface {
    pub mesh: PolygonMesh,
    /// 0 where the file gives none.
    pub normals: Vec<Vec3>,
    pub uvs: Vec<[f32; 4]>,
    pub colours: Vec<[f32; 4]>,
    pub stored: Vec<StoredVertex>,
}

impl Surface {
    pub fn add(&mut self, file: &[u8], primitive: &Primitive, side: Side, shaping: &Shaping) {
        each_polygon(file, primitive, &mut |numbers, kind, bytes| {
            let is_face = kind == PolygonKind::Face && numbers.len() > 2;
            if side.is_back && !is_face {
                return;
            }
            if is_face && side.is_back == shaping.flip_fronts {
                numbers[1..].reverse();
            }
            self.mesh.polygons.push(Polygon {
                first_corner: self.mesh.corners.len() as u32,
                corner_count: numbers.len() as u32,
                kind,
                mesh: side.mesh,
                material: side.material,
                smoothing_group: 0,
                bytes: bytes.start as u32..bytes.end as u32,
            });
            for &number in &*numbers {
                self.add_corner(file, primitive, number, side, shaping);
            }
        });
    }

    fn add_corner(
        &mut self,
        file: &[u8],
        primitive: &Primitive,
        number: usize,
        side: Side,
        shaping: &Shaping,
    ) {
        let bytes = primitive.bytes_of(number, number);
        let vertex = primitive.vertex(file, number);
        let normal = (vertex.normal.unwrap_or_default() * MIRROR).normalize_or_zero();
        let [u, v] = vertex.uv.unwrap_or_default();
        self.mesh.corners.push(self.mesh.points.len() as u32);
        self.mesh.points.push((vertex.position * MIRROR).into());
        self.normals.push(if side.is_back { -normal } else { normal });
        self.uvs.push([u, if shaping.flip_v { v } else { 1.0 - v }, 0.0, 1.0]);
        self.colours.push(vertex.colour.unwrap_or(NO_COLOUR));
        self.stored.push(StoredVertex { number: number as u32, bytes: bytes.start as u32..bytes.end as u32 });
    }
}

impl Geometry {
    /// Whether most of the stored normals are on the side that is guessed to be the front. Nothing without any.
    pub fn do_normals_face_front(&self, file: &[u8]) -> Option<bool> {
        let mut lead = 0;
        let primitives = self.groups.iter().flat_map(|group| &group.primitives);
        for primitive in primitives.filter(|primitive| primitive.layout.has_normal) {
            each_polygon(file, primitive, &mut |numbers, kind, _| {
                let Some(&first_three) = numbers.first_chunk().filter(|_| kind == PolygonKind::Face) else {
                    return;
                };
                let [a, b, c] = first_three.map(|number| primitive.vertex(file, number));
                let front = (b.position - a.position).cross(c.position - a.position);
                let agreement = front.dot(a.normal.unwrap_or_default());
                lead += i32::from(agreement > 0.0) - i32::from(agreement < 0.0);
            });
        }
        (lead != 0).then_some(lead > 0)
    }
}

impl Primitive {
    fn vertex(&self, file: &[u8], number: usize) -> Vertex {
        self.layout.vertex(self.bytes_of(number, number).of(file))
    }

    /// The bytes from one vertex to another, with both.
    fn bytes_of(&self, first: usize, last: usize) -> Span {
        let size = self.layout.bytes();
        Span::at(self.vertices.start + first * size, (last + 1 - first) * size)
    }
}

/// Calls `visit` with each polygon's vertex numbers in the file's winding, and the bytes that list them.
fn each_polygon(file: &[u8], primitive: &Primitive, visit: &mut dyn FnMut(&mut [usize], PolygonKind, Span)) {
    let count = primitive.vertex_count();
    let mut numbers = Vec::new();
    match &primitive.topology {
        Topology::Mesh(lists) => {
            for face in lists.iter().flat_map(|list| list.faces()) {
                numbers.clear();
                numbers.extend(indices(face.of(file)));
                visit(&mut numbers, PolygonKind::Face, face);
            }
        }
        Topology::Polygon => visit(&mut Vec::from_iter(0..count), PolygonKind::Face, primitive.vertices),
        Topology::Line => visit(&mut Vec::from_iter(0..count), PolygonKind::Curve, primitive.vertices),
        Topology::Strip => {
            for first in 0..count - 2 {
                let turn = first % 2;
                let mut triangle = [first + turn, first + 1 - turn, first + 2];
                visit(&mut triangle, PolygonKind::Face, primitive.bytes_of(first, first + 2));
            }
        }
        Topology::Fan => {
            for second in 1..count - 1 {
                visit(
                    &mut [0, second, second + 1],
                    PolygonKind::Face,
                    primitive.bytes_of(second, second + 1),
                );
            }
        }
        Topology::Points => {
            for number in 0..count {
                visit(&mut [number], PolygonKind::Face, primitive.bytes_of(number, number));
            }
        }
    }
}
