//! The shapes on which a lone material is previewed.

use core::f32::consts::{PI, TAU};

use glam::Vec3;

use super::{
    buffers::{Buffers, Mesh, Primitive},
    ids::MeshId,
    material::Material,
    tree::{Model, Node},
};
use crate::prelude::*;

const SPHERE_CELLS: u32 = 48;

/// A shape that reaches 1 from the origin.
#[apply(keyword)]
#[derive(Default)]
pub enum Shape {
    /// The texture goes once around it.
    #[default]
    Sphere,
    /// The texture covers each face.
    Cube,
    /// One face, toward -Z.
    Plane,
}

impl Shape {
    /// The shape wearing a material whose first attribute is a UV set. The texture spans each face `tiles`
    /// times, centred on its first copy.
    pub fn wearing(self, material: Material, tiles: f32) -> Model {
        let mut patches = Patches { tiles, ..Patches::default() };
        match self {
            Self::Sphere => patches.add(SPHERE_CELLS, &on_sphere),
            Self::Cube => patches.add_cube(),
            Self::Plane => patches.add_square(Vec3::NEG_Z, Vec3::Y, 0.0),
        }
        let primitive = Primitive { triangles: 0..patches.indices.len(), ..Primitive::default() };
        let buffers = Buffers {
            positions: patches.positions.into(),
            normals: patches.normals.into(),
            attributes: vec![patches.uvs.into()],
            indices: patches.indices.into(),
            ..Buffers::default()
        };
        Model {
            nodes: vec![Node { mesh: Some(MeshId::new(0)), ..Node::default() }],
            meshes: vec![Mesh { primitives: vec![primitive], ..Mesh::default() }],
            materials: vec![material],
            buffers,
            ..Model::default()
        }
    }
}

struct Vertex {
    position: Vec3,
    normal: Vec3,
}

fn on_sphere(u: f32, v: f32) -> Vertex {
    let (east, south) = libm::sincosf((u - 0.5) * TAU);
    let (height, ring) = libm::sincosf((v - 0.5) * PI);
    let position = Vec3::new(east * ring, height, -south * ring);
    Vertex { position, normal: position }
}

#[derive(Default)]
struct Patches {
    tiles: f32,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Patches {
    fn add_cube(&mut self) {
        for normal in [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
            let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z * normal.y };
            self.add_square(normal, up, 1.0);
        }
    }

    fn add_square(&mut self, normal: Vec3, up: Vec3, depth: f32) {
        let right = normal.cross(up);
        self.add(1, &|u, v| {
            let position = normal * depth + right * (u * 2.0 - 1.0) + up * (v * 2.0 - 1.0);
            Vertex { position, normal }
        });
    }

    /// Adds `cells` × `cells` squares, with the vertex that `vertex_at` gives each u and v.
    fn add(&mut self, cells: u32, vertex_at: &dyn Fn(f32, f32) -> Vertex) {
        let tiled = |coordinate: f32| (coordinate - 0.5) * self.tiles + 0.5;
        for row in 0..=cells {
            for column in 0..=cells {
                let u = column as f32 / cells as f32;
                let v = row as f32 / cells as f32;
                let here = self.positions.len() as u32;
                let Vertex { position, normal } = vertex_at(u, v);
                self.positions.push(position.into());
                self.normals.push(normal.into());
                self.uvs.push([tiled(u), tiled(v), 0.0, 1.0]);
                if row < cells && column < cells {
                    let above = here + cells + 1;
                    self.indices.extend([here, above, above + 1, here, above + 1, here + 1]);
                }
            }
        }
    }
}
