//! From polygons to buffers and primitives.

use core::ops::Range;

use glam::Vec3;
use hashbrown::HashMap;

use super::{
    buffers::{Buffers, Mesh, Primitive},
    ids::{MaterialId, MeshId},
    normals,
    polygons::{Polygon, PolygonKind, PolygonMesh},
    triangulate::Triangulator,
};
use crate::{
    base::{limits, words::grouped},
    prelude::*,
};

/// What is made only when something will use it.
#[derive(Clone, Copy)]
pub struct Extras {
    /// See [`Buffers::facets`].
    pub facets: bool,
    /// See [`Primitive::edges`].
    pub edges: bool,
}

/// Polygons, ready to be drawn. Attributes are left to the format, which knows how they are stored.
pub struct Tessellation {
    pub buffers: Buffers,
    pub meshes: Vec<Mesh>,
    /// A sentence on what a limit left out.
    pub note: Option<String>,
}

impl PolygonMesh {
    /// `smoothing_angles` has one for each material, in radians: 0 or less is flat.
    pub fn tessellate(&self, mesh_count: usize, smoothing_angles: &[f32], extras: Extras) -> Tessellation {
        self.tessellate_outlined(mesh_count, smoothing_angles, extras, &[])
    }

    /// `outline` says of each corner whether the edge that leaves it is in the wireframe. If it is empty, all are.
    pub(super) fn tessellate_outlined(
        &self,
        mesh_count: usize,
        smoothing_angles: &[f32],
        extras: Extras,
        outline: &[bool],
    ) -> Tessellation {
        let positions = self.positions();
        let facets = normals::facets(&self.polygons, &positions);
        let smoothed = normals::smooth(self, &facets, smoothing_angles);
        let groups = group(&self.polygons, &positions, &facets, extras.edges.then_some(outline));

        let mut meshes = vec![Mesh::default(); mesh_count];
        let mut indices = Vec::with_capacity(groups.iter().map(Group::index_count).sum());
        for group in groups {
            meshes[group.mesh.index()].primitives.push(group.append_to(&mut indices));
        }
        let corner_facets = if extras.facets { normals::unsmoothed(self, &facets) } else { Vec::new() };
        let buffers = Buffers {
            positions: positions.into(),
            normals: smoothed.normals.into(),
            facets: corner_facets.into(),
            attributes: Vec::new(),
            indices: indices.into(),
        };
        Tessellation { buffers, meshes, note: smoothed.is_sampled.then(sampling_note) }
    }

    /// Each polygon's unit normal, or 0 if it is not a face.
    pub fn facets(&self) -> Vec<Vec3> {
        normals::facets(&self.polygons, &self.positions())
    }

    /// For each corner.
    fn positions(&self) -> Vec<[f32; 3]> {
        self.corners.iter().map(|&point| self.points[point as usize]).collect()
    }
}

fn sampling_note() -> String {
    let limit = grouped(limits::SMOOTHED_FACES);
    format!("Where more than {limit} faces meet, which is the limit, an even sample of them is smoothed.")
}

/// One primitive's indices, while they are gathered.
#[derive(Default)]
struct Group {
    mesh: MeshId,
    material: MaterialId,
    triangles: Vec<[u32; 3]>,
    lines: Vec<u32>,
    points: Vec<u32>,
    edges: Vec<u32>,
}

/// A group for each material of each mesh, in the order in which they first appear.
fn group(
    polygons: &[Polygon],
    positions: &[[f32; 3]],
    facets: &[Vec3],
    outline: Option<&[bool]>,
) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut known = HashMap::new();
    let mut triangulator = Triangulator::default();
    let mut facets = facets.iter();
    for run in polygons.chunk_by(|a, b| a.mesh == b.mesh && a.material == b.material) {
        let Polygon { mesh, material, .. } = run[0];
        let position = *known.entry((mesh, material)).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group { mesh, material, ..Group::default() });
        }
        let group = &mut groups[position];
        group.triangles.reserve(2 * run.len());
        for (polygon, &facet) in run.iter().zip(&mut facets) {
            if polygon.is_face() {
                let corners = &positions[polygon.corners()];
                triangulator.triangulate(corners, facet, polygon.first_corner, &mut group.triangles);
                if let Some(outline) = outline {
                    group.add_edges(polygon, outline);
                }
            } else if polygon.kind != PolygonKind::Undrawn {
                group.add_point_or_lines(polygon);
            }
        }
    }
    groups
}

impl Group {
    fn add_edges(&mut self, face: &Polygon, outline: &[bool]) {
        let last = face.first_corner + face.corner_count - 1;
        for corner in face.first_corner..=last {
            let next = if corner == last { face.first_corner } else { corner + 1 };
            if outline.get(corner as usize) != Some(&false) {
                self.edges.extend([corner, next]);
            }
        }
    }

    fn add_point_or_lines(&mut self, polygon: &Polygon) {
        let first = polygon.first_corner;
        if polygon.corner_count == 1 {
            self.points.push(first);
        }
        for corner in first + 1..first + polygon.corner_count {
            self.lines.extend([corner - 1, corner]);
        }
    }

    fn index_count(&self) -> usize {
        3 * self.triangles.len() + self.lines.len() + self.points.len() + self.edges.len()
    }

    fn append_to(self, indices: &mut Vec<u32>) -> Primitive {
        let mut append = |own: &[u32]| -> Range<usize> {
            let start = indices.len();
            indices.extend_from_slice(own);
            start..indices.len()
        };
        Primitive {
            material: self.material,
            triangles: append(self.triangles.as_flattened()),
            lines: append(&self.lines),
            points: append(&self.points),
            edges: append(&self.edges),
        }
    }
}
