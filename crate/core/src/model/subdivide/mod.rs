//! From a cage to its Catmull-Clark surface. Other polygons are left as they are.

mod faces;
mod net;

use core::ops::Range;

use glam::{Vec3, Vec4};
use hashbrown::HashMap;

use self::{
    faces::Faces,
    net::{Net, Tips},
};
use super::{
    ids::MaterialId,
    polygons::{Polygon, PolygonKind, PolygonMesh},
    shaping::SubdivisionLevels,
    tessellate::{Extras, Tessellation},
};
use crate::{
    base::{limits, words::grouped},
    prelude::*,
};

/// Eight cuts along each edge.
const USUAL_LEVEL: usize = 3;

/// A mesh's cage, and how finely it is to be subdivided.
pub struct Subdivision<'a> {
    mesh: &'a PolygonMesh,
    pub levels: SubdivisionLevels,
    /// A sentence on why the level is lower than was wanted, if it is.
    pub note: Option<String>,
    faces: Faces,
}

impl<'a> Subdivision<'a> {
    /// Nothing for a mesh without a cage.
    pub fn of(mesh: &'a PolygonMesh, asked: Option<usize>) -> Option<Self> {
        let faces = Faces(cage_of(mesh).map(|face| face.corner_count).collect());
        if faces.0.is_empty() {
            return None;
        }
        let corners = faces.0.iter().sum::<u32>() as usize;
        let highest = highest_level(corners, limits::SUBDIVIDED_CORNERS);
        let wanted = asked.unwrap_or(USUAL_LEVEL);
        let room =
            if asked.is_some() { limits::SUBDIVIDED_CORNERS } else { limits::USUAL_SUBDIVIDED_CORNERS };
        let shown = wanted.min(highest_level(corners, room));
        let note = (shown < wanted).then(|| lowering_note(wanted, shown, room));
        Some(Self { mesh, levels: SubdivisionLevels { shown, highest }, note, faces })
    }

    /// The mesh's polygons, each with the numbers of the vertices that are made from it.
    pub fn polygons(&self) -> Vec<Polygon> {
        let mut polygons = self.mesh.polygons.clone();
        let mut first_corner = 0;
        for polygon in &mut polygons {
            if is_cage(polygon) {
                polygon.corner_count *= self.growth() as u32;
            }
            polygon.first_corner = first_corner;
            first_corner += polygon.corner_count;
        }
        polygons
    }

    /// As [`PolygonMesh::tessellate`]. The wireframe has only the cage's edges, as they lie on the surface.
    pub fn tessellate(&self, mesh_count: usize, smoothing_angles: &[f32], extras: Extras) -> Tessellation {
        let on_cage = self.faces.outline(self.levels.shown);
        let outline = self.merge(&vec![true; self.mesh.corners.len()], &on_cage);
        self.surface().tessellate_outlined(mesh_count, smoothing_angles, extras, &outline)
    }

    /// From a value at each corner of the mesh to one at each vertex. On the materials that it `is_smooth` on, the
    /// values curve as the surface does. On the others they change evenly across each face of the cage.
    pub fn carry(&self, values: &[[f32; 4]], is_smooth: &dyn Fn(MaterialId) -> bool) -> Vec<[f32; 4]> {
        let coarse: Vec<_> = self.cage_corners().map(|corner| Vec4::from(values[corner])).collect();
        let mut fine = self.faces.interpolate(coarse, self.levels.shown);
        if cage_of(self.mesh).any(|face| is_smooth(face.material)) {
            let net = self.islands(values).refined(self.levels.shown, Tips::Kept);
            for (face, corners) in cage_of(self.mesh).zip(self.faces.iter()) {
                if is_smooth(face.material) {
                    for vertex in self.grown(corners) {
                        fine[vertex] = net.points[net.corners[vertex] as usize];
                    }
                }
            }
        }
        let fine: Vec<_> = fine.into_iter().map(Vec4::into).collect();
        self.merge(values, &fine)
    }

    /// The cage over its values, which is cut apart along their seams.
    fn islands(&self, values: &[[f32; 4]]) -> Net {
        let mut numbers = HashMap::new();
        let mut points = Vec::new();
        let mut corners = Vec::new();
        for corner in self.cage_corners() {
            let value = values[corner];
            let identity = (self.mesh.corners[corner], value.map(f32::to_bits));
            let number = *numbers.entry(identity).or_insert(points.len());
            if number == points.len() {
                points.push(value.into());
            }
            corners.push(number as u32);
        }
        Net::new(points, corners, self.faces.clone())
    }

    /// The mesh with quads in place of its cage. They have points of their own, which follow the mesh's.
    fn surface(&self) -> PolygonMesh {
        let mesh = self.mesh;
        let points = mesh.points.iter().map(|&point| Vec3::from(point).extend(0.0)).collect();
        let corners = self.cage_corners().map(|corner| mesh.corners[corner]).collect();
        let mut net = Net::new(points, corners, self.faces.clone()).refined(self.levels.shown, Tips::Rounded);
        for point in &mut net.corners {
            *point += mesh.points.len() as u32;
        }
        let mut points = mesh.points.clone();
        points.extend(net.points.iter().map(|point| point.truncate().to_array()));
        PolygonMesh { points, corners: self.merge(&mesh.corners, &net.corners), polygons: self.quads() }
    }

    fn quads(&self) -> Vec<Polygon> {
        let mut quads = Vec::new();
        for polygon in self.polygons() {
            if !is_cage(&polygon) {
                quads.push(polygon);
                continue;
            }
            for first in polygon.corners().step_by(4) {
                quads.push(Polygon { first_corner: first as u32, corner_count: 4, ..polygon.clone() });
            }
        }
        quads
    }

    /// A value for each vertex, from those at the mesh's corners and those at the corners of the cage's quads.
    fn merge<T: Copy>(&self, of_mesh: &[T], of_quads: &[T]) -> Vec<T> {
        let mut merged = Vec::with_capacity(of_mesh.len() + of_quads.len());
        let mut cage = self.faces.iter();
        for polygon in &self.mesh.polygons {
            if is_cage(polygon)
                && let Some(corners) = cage.next()
            {
                merged.extend_from_slice(&of_quads[self.grown(corners)]);
            } else {
                merged.extend_from_slice(&of_mesh[polygon.corners()]);
            }
        }
        merged
    }

    /// The numbers that the cage's corners have in the mesh.
    fn cage_corners(&self) -> impl Iterator<Item = usize> {
        cage_of(self.mesh).flat_map(Polygon::corners)
    }

    /// How many corners each of the cage's becomes.
    fn growth(&self) -> usize {
        4usize.pow(self.levels.shown as u32)
    }

    fn grown(&self, corners: Range<usize>) -> Range<usize> {
        corners.start * self.growth()..corners.end * self.growth()
    }
}

fn is_cage(polygon: &Polygon) -> bool {
    polygon.kind == PolygonKind::Cage && polygon.is_face()
}

fn cage_of(mesh: &PolygonMesh) -> impl Iterator<Item = &Polygon> {
    mesh.polygons.iter().filter(|polygon| is_cage(polygon))
}

/// The last level at which a cage of so many corners becomes no more than `room`.
fn highest_level(corners: usize, room: usize) -> usize {
    let level = (room / corners).checked_ilog(4).unwrap_or(0);
    limits::SUBDIVISION_LEVEL.min(level as usize)
}

fn lowering_note(wanted: usize, shown: usize, room: usize) -> String {
    let reason = match shown {
        limits::SUBDIVISION_LEVEL => "which is the limit".to_owned(),
        _ => format!("to stay within {} corners", grouped(room)),
    };
    format!("The cage is subdivided to level {shown} instead of {wanted}, {reason}.")
}
