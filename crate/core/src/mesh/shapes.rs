//! The shapes on which a Division material is previewed, since its meshes cannot be read.

use core::f32::consts::{PI, TAU};

use glam::Vec3;

use super::{Mesh, MeshPart};
use crate::prelude::*;

/// A sphere, or a `cube` or `plane`. The texture spans `tiles` times each face, centred on its first copy.
pub fn preview(shape: &str, tiles: f32) -> Mesh {
    let mut mesh = Mesh { maps: vec![Vec::new()], ..Mesh::default() };
    let face = |mesh: &mut Mesh, normal: Vec3, up: Vec3, depth: f32| {
        let right = normal.cross(up);
        grid(mesh, 1, tiles, &|u, v| {
            (normal * depth + right * (u * 2.0 - 1.0) + up * (v * 2.0 - 1.0), normal)
        });
    };
    match shape {
        "plane" => face(&mut mesh, Vec3::NEG_Z, Vec3::Y, 0.0),
        "cube" => {
            for normal in [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
                face(&mut mesh, normal, if normal.y == 0.0 { Vec3::Y } else { Vec3::Z * normal.y }, 1.0);
            }
        }
        _ => grid(&mut mesh, 48, tiles, &|u, v| {
            let ((east, south), (height, ring)) =
                (libm::sincosf((u - 0.5) * TAU), libm::sincosf((v - 0.5) * PI));
            let point = Vec3::new(east * ring, height, -south * ring);
            (point, point)
        }),
    }
    mesh.parts.push(MeshPart { triangles: [0, mesh.indices.len()], ..MeshPart::default() });
    mesh
}

/// Adds a patch of `cells` × `cells` squares, whose position and normal at each u and v come from `at`.
fn grid(mesh: &mut Mesh, cells: u32, tiles: f32, at: &dyn Fn(f32, f32) -> (Vec3, Vec3)) {
    for row in 0..=cells {
        for column in 0..=cells {
            let (u, v, here) =
                (column as f32 / cells as f32, row as f32 / cells as f32, mesh.positions.len() as u32);
            let (position, normal) = at(u, v);
            mesh.positions.push(position.into());
            mesh.normals.push(normal.into());
            mesh.maps[0].push([(u - 0.5) * tiles + 0.5, (v - 0.5) * tiles + 0.5, 0.0, 1.0]);
            if row < cells && column < cells {
                let above = here + cells + 1;
                mesh.indices.extend([here, above, above + 1, here, above + 1, here + 1]);
            }
        }
    }
}
