//! Geometry as a GPU wants it. Each polygon corner is one vertex, in file order, so that seams in
//! normals and maps need no splitting and any vertex leads back to its polygon.

mod corner_tree;
pub(crate) mod maps;
pub(crate) mod normals;
pub(crate) mod search;
pub(crate) mod shapes;
mod triangulate;

use glam::Vec3;
use hashbrown::HashMap;

use crate::{
    formats::lightwave::{
        Object,
        block::{Projection, Source},
        geometry::PolygonKind,
    },
    prelude::*,
};

/// The polygons of one surface on one of the object's layers, each kind as a start and a length in [`Mesh::indices`].
#[apply(plain_data)]
#[derive(Default)]
pub struct MeshPart {
    /// A position among the object's surfaces.
    pub surface: usize,
    /// A position among the object's layers.
    pub layer: usize,
    /// Triples of indices. Fronts wind clockwise.
    pub triangles: [usize; 2],
    /// Pairs of indices: two-point polygons, curves and bones.
    pub lines: [usize; 2],
    /// One-point polygons.
    pub points: [usize; 2],
    /// Pairs of indices around each face, if they were asked for.
    pub edges: [usize; 2],
}

/// A drawable object, in LightWave's own left-handed coordinates.
#[derive(Debug, Clone, Default)]
pub struct Mesh {
    /// Each vertex's position.
    pub positions: Vec<[f32; 3]>,
    /// Each vertex's smoothed normal; 0 for points and lines.
    pub normals: Vec<[f32; 3]>,
    /// Each vertex's polygon's normal. Empty unless a cubic projection needs it.
    pub facets: Vec<[f32; 3]>,
    /// `maps[n][v]` is the value at vertex `v` of the `n`th vertex map that its surface uses.
    pub maps: Vec<Vec<[f32; 4]>>,
    /// Vertex numbers, in the stretches that `parts` give.
    pub indices: Vec<u32>,
    /// One for each surface on each layer.
    pub parts: Vec<MeshPart>,
}

/// A sphere around a mesh, and the side from which to see it first.
#[apply(plain_data)]
#[derive(Copy)]
pub struct Bounds {
    /// The middle of the bounding box.
    pub centre: [f32; 3],
    /// The distance from there to the farthest vertex.
    pub radius: f32,
    /// How far away the whole sphere fits the picture.
    pub distance: f32,
    /// Where most of the area faces, for a flat thing that is invisible from behind.
    pub facing: Option<[f32; 3]>,
}

#[derive(Default)]
struct PartIndices {
    triangles: Vec<u32>,
    lines: Vec<u32>,
    points: Vec<u32>,
    edges: Vec<u32>,
}

impl Mesh {
    pub(crate) fn of_object(object: &Object, file: &[u8], with_edges: bool) -> Self {
        let geometry = &object.geometry;
        let positions: Vec<_> =
            geometry.corners.iter().map(|&point| geometry.points[point as usize]).collect();
        let facets = normals::facets(geometry, &positions);
        let mut mesh = Self {
            normals: normals::smoothed(object, &facets),
            maps: maps::gather(object, file),
            positions,
            ..Self::default()
        };
        let mut blocks = object.surfaces.iter().flat_map(|surface| &surface.stack);
        if blocks.any(
            |block| matches!(&block.source, Source::Image(image) if image.projection == Projection::Cubic),
        ) {
            for (polygon, facet) in geometry.polygons.iter().zip(&facets) {
                mesh.facets.resize(polygon.corners().end, facet.to_array());
            }
        }
        mesh.index(object, &facets, with_edges);
        mesh
    }

    fn index(&mut self, object: &Object, facets: &[Vec3], with_edges: bool) {
        let (mut by_key, mut groups) = (HashMap::<u32, usize>::new(), Vec::<PartIndices>::new());
        let mut clipper = triangulate::Triangulator::default();
        let mut facets = facets.iter();
        for run in object.geometry.polygons.chunk_by(|a, b| (a.surface, a.layer) == (b.surface, b.layer)) {
            let (surface, layer) = (run[0].surface, run[0].layer);
            let part = *by_key.entry(u32::from(surface) << 16 | u32::from(layer)).or_insert_with(|| {
                self.parts.push(MeshPart {
                    surface: surface.into(),
                    layer: layer.into(),
                    ..MeshPart::default()
                });
                groups.push(PartIndices::default());
                groups.len() - 1
            });
            let group = &mut groups[part];
            for (polygon, &facet) in run.iter().zip(facets.by_ref()) {
                let (first, end) = (polygon.first_corner, polygon.corners().end as u32);
                if polygon.is_face() {
                    clipper.triangulate(
                        &self.positions[polygon.corners()],
                        facet,
                        first,
                        &mut group.triangles,
                    );
                    for corner in (first..end).take_while(|_| with_edges) {
                        group.edges.extend([corner, if corner + 1 == end { first } else { corner + 1 }]);
                    }
                } else if polygon.kind != PolygonKind::Undrawn {
                    group.points.extend((polygon.corner_count == 1).then_some(first));
                    (first + 1..end).for_each(|corner| group.lines.extend([corner - 1, corner]));
                }
            }
        }
        self.indices
            .reserve_exact(groups.iter().map(|group| group.triangles.len() + group.edges.len()).sum());
        for (part, group) in self.parts.iter_mut().zip(groups) {
            let mut append = |indices: Vec<u32>| {
                self.indices.extend_from_slice(&indices);
                [self.indices.len() - indices.len(), indices.len()]
            };
            (part.triangles, part.lines) = (append(group.triangles), append(group.lines));
            (part.points, part.edges) = (append(group.points), append(group.edges));
        }
    }

    /// The vertex numbers of a part's triangles.
    pub fn triangles(&self, part: &MeshPart) -> &[[u32; 3]] {
        let [start, length] = part.triangles;
        self.indices[start..start + length].as_chunks().0
    }

    pub(crate) fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|vertex| self.positions[vertex as usize].into())
    }

    /// A sphere around every vertex.
    pub fn bounds(&self) -> Bounds {
        let points = || self.positions.iter().map(|&position| Vec3::from(position));
        let first = points().next().unwrap_or_default();
        let (low, high) =
            points().fold((first, first), |(low, high), point| (low.min(point), high.max(point)));
        let centre = (low + high) / 2.0;
        let radius = libm::sqrtf(points().map(|point| point.distance_squared(centre)).fold(0.0, f32::max));
        let radius = if radius > 1e-12 { radius } else { 1.0 };
        let (mut sum, mut area) = (Vec3::ZERO, 0.0);
        for &triangle in self.parts.iter().flat_map(|part| self.triangles(part)) {
            let [a, b, c] = self.corners(triangle);
            let normal = ((b - a) / radius).cross((c - a) / radius);
            (sum, area) = (sum + normal, area + normal.length());
        }
        let facing = (sum.length() > area * 0.4).then(|| sum.normalize().into());
        Bounds {
            centre: centre.into(),
            radius,
            distance: radius * crate::shade::camera::FITTING_DISTANCE,
            facing,
        }
    }
}
