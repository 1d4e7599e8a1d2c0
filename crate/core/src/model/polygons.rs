//! Polygons as files store them: any number of corners each, over shared points.

use core::ops::Range;

use super::ids::{MaterialId, MeshId};
use crate::{base::Span, prelude::*};

/// Points, and the polygons that join them.
#[derive(Debug, Default)]
pub(crate) struct PolygonMesh {
    pub points: Vec<[f32; 3]>,
    /// Each polygon's points in turn, as positions in `points`.
    pub corners: Vec<u32>,
    pub polygons: Vec<Polygon>,
}

/// What a polygon's corners stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PolygonKind {
    /// A face, or with one or two corners, a point or a line.
    Face,
    /// A face of a subdivision surface's control cage.
    Cage,
    /// A curve, drawn as lines through its points.
    Curve,
    /// A bone, drawn as a line.
    Bone,
    /// Something that cannot be drawn, but keeps its number.
    Undrawn,
}

/// One polygon of a file.
#[derive(Debug, Clone)]
pub struct Polygon {
    /// The number of its first corner, and so of the first vertex made from it.
    pub first_corner: u32,
    /// How many corners it has. In a model, a face of a subdivided cage has those of all its quads, four by four.
    pub corner_count: u32,
    /// What they stand for.
    pub kind: PolygonKind,
    /// The mesh that it is in.
    pub mesh: MeshId,
    /// What it is drawn with.
    pub material: MaterialId,
    /// It is smoothed only with the faces that have the same number.
    pub smoothing_group: u16,
    /// The bytes that list its corners. A file has millions of polygons, so this is half a [`Span`]'s size.
    pub bytes: Range<u32>,
}

/// Where a file stores one vertex.
#[derive(Debug, Clone)]
pub struct StoredVertex {
    /// Its position in its own list, as a polygon's indices give it.
    pub number: u32,
    /// Its position and all else that it has.
    pub bytes: Range<u32>,
}

/// Where a file stores the points that its vertices share.
#[derive(Debug, Clone, Default)]
pub struct SharedPoints {
    /// For each vertex, its point, counted through all the lists.
    pub of_vertices: Vec<u32>,
    /// In file order.
    pub lists: Vec<PointList>,
}

/// Points that follow one another in a file.
#[derive(Debug, Clone, Copy)]
pub struct PointList {
    /// How many points the earlier lists have.
    pub first: u32,
    /// The offset of its first point.
    pub start: u32,
    /// The bytes in each point.
    pub stride: u32,
}

impl SharedPoints {
    pub(super) fn of_vertex(&self, vertex: usize) -> Option<StoredVertex> {
        let point = *self.of_vertices.get(vertex)?;
        let list = self.lists.iter().rfind(|list| list.first <= point)?;
        let number = point - list.first;
        let start = list.start + number * list.stride;
        Some(StoredVertex { number, bytes: start..start + list.stride })
    }
}

impl StoredVertex {
    /// Its bytes.
    pub fn span(&self) -> Span {
        Span::from(self.bytes.start as usize..self.bytes.end as usize)
    }
}

impl Polygon {
    /// The numbers of its corners.
    pub fn corners(&self) -> Range<usize> {
        self.first_corner as usize..(self.first_corner + self.corner_count) as usize
    }

    /// Whether it has an area.
    pub fn is_face(&self) -> bool {
        matches!(self.kind, PolygonKind::Face | PolygonKind::Cage) && self.corner_count > 2
    }

    /// The bytes that list its corners.
    pub fn span(&self) -> Span {
        Span::from(self.bytes.start as usize..self.bytes.end as usize)
    }
}
