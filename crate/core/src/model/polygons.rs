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
    /// Stands for the point of a vertex that has none.
    const NONE: u32 = u32::MAX;

    /// Adds some vertices of another file, as those from `first_vertex` on. Its bytes stay its own.
    pub(super) fn append(&mut self, first_vertex: usize, other: &Self, vertices: Range<usize>) {
        let points = other.of_vertices.get(vertices).unwrap_or_default();
        let (Some(&least), Some(&greatest)) = (points.iter().min(), points.iter().max()) else { return };
        let lists = other.lists_between(least, greatest);
        let skipped = lists.first().map_or(0, |list| list.first);
        let start = self.lists.last().map_or(0, |end| end.first);
        let renumbered = |point: u32| point - skipped + start;
        self.of_vertices.resize(first_vertex, Self::NONE);
        self.of_vertices.extend(points.iter().map(|&point| renumbered(point)));
        self.lists.extend(lists.iter().map(|list| PointList { first: renumbered(list.first), ..*list }));
        // An empty list marks where the next file's points start.
        self.lists.push(PointList { first: renumbered(greatest) + 1, start: 0, stride: 0 });
    }

    /// Those that have the points from `least` to `greatest`.
    fn lists_between(&self, least: u32, greatest: u32) -> &[PointList] {
        let begun_by = |point: u32| self.lists.partition_point(|list| list.first <= point);
        &self.lists[begun_by(least).saturating_sub(1)..begun_by(greatest)]
    }

    pub(super) fn of_vertex(&self, vertex: usize) -> Option<StoredVertex> {
        let point = *self.of_vertices.get(vertex).filter(|&&point| point != Self::NONE)?;
        let list = self.lists_between(point, point).first()?;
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
