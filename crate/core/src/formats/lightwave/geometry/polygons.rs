//! POLS and PTAG: lists of polygons, and the tags that give them surfaces and smoothing groups.

use super::{Geometry, NONE, ObjectLayer};
use crate::{
    base::{
        Code, Span, limits,
        words::{counted, grouped},
    },
    formats::lightwave::form::Form,
    model::{MaterialId, MeshId, Polygon, PolygonKind, PolygonMesh},
    prelude::*,
    read::{Log, Parsed, Reader},
};

/// How a file stores a polygon: a count, that many points, and perhaps a tag.
pub trait PolygonLayout: Copy {
    fn kind(self) -> PolygonKind;
    fn corner_count(self, list: &mut Reader) -> Option<u16>;
    fn point(self, list: &mut Reader) -> Option<u32>;
    fn tag(self, list: &mut Reader) -> Option<u16>;
}

/// The layout since LightWave 6, whose tags are in a chunk of their own.
#[derive(Clone, Copy)]
struct Untagged(PolygonKind);

impl PolygonLayout for Untagged {
    fn kind(self) -> PolygonKind {
        self.0
    }

    /// The low ten bits of a polygon's first word. A curve's top four extend them.
    #[inline(always)]
    fn corner_count(self, list: &mut Reader) -> Option<u16> {
        let word: u16 = list.next()?;
        let extension = if self.0 == PolygonKind::Curve { word >> 12 } else { 0 };
        Some(extension << 10 | word & 0x3FF)
    }

    #[inline(always)]
    fn point(self, list: &mut Reader) -> Option<u32> {
        list.next_index()
    }

    fn tag(self, _: &mut Reader) -> Option<u16> {
        Some(NONE)
    }
}

/// What was read of a polygon, apart from its points.
struct Stored {
    corner_count: usize,
    greatest_point: u32,
    tag: u16,
}

/// Puts the next polygon's points at the start of `points`. Nothing if the list ends first.
#[inline(always)]
fn read_polygon(list: &mut Reader, layout: impl PolygonLayout, points: &mut [u32]) -> Option<Stored> {
    let corner_count = usize::from(layout.corner_count(list)?);
    let mut greatest_point = 0;
    for point in points.get_mut(..corner_count)? {
        *point = layout.point(list)?;
        greatest_point = greatest_point.max(*point);
    }
    Some(Stored { corner_count, greatest_point, tag: layout.tag(list)? })
}

impl Geometry {
    pub(super) fn read_polygons(&mut self, r: &mut Reader) -> Parsed<()> {
        let id = r.id("type")?;
        let kind = match &id {
            b"FACE" => PolygonKind::Face,
            b"PTCH" | b"SUBD" | b"PSUB" => PolygonKind::Cage,
            b"CURV" => PolygonKind::Curve,
            b"BONE" => PolygonKind::Bone,
            _ => PolygonKind::Undrawn,
        };
        self.read_polygon_list(r, Untagged(kind));
        if matches!(&id, b"SUBD" | b"PSUB") {
            let list = &self.mesh.polygons[self.first_polygon..];
            self.catmull_clark_count += list.iter().filter(|polygon| polygon.kind == kind).count();
        }
        Ok(())
    }

    /// Reads all that `r` has left as polygons of the latest layer and points.
    pub fn read_polygon_list(&mut self, r: &mut Reader, layout: impl PolygonLayout) {
        let list = r.split(usize::MAX);
        let first_corner = self.mesh.corners.len();
        self.start_polygon_list(list.rest().len());
        let corner_count = self.add_polygons(list, layout, first_corner);
        self.mesh.corners.truncate(corner_count);
        if self.first_point > 0 {
            for point in &mut self.mesh.corners[first_corner..] {
                *point += self.first_point as u32;
            }
        }
        let count = self.mesh.polygons.len() - self.first_polygon;
        r.log.field("polygons", list.rest_span(), || counted(count, "polygon"));
    }

    /// Makes room for all the corners that can be read from so many bytes, up to one polygon past the limit.
    fn start_polygon_list(&mut self, bytes: usize) {
        if self.layers.is_empty() {
            self.layers.push(ObjectLayer::default());
        }
        self.first_polygon = self.mesh.polygons.len();
        // An index takes at least two bytes, and a triangle eight.
        let corners = (self.mesh.corners.len() + bytes / 2).min(limits::VERTICES + usize::from(u16::MAX));
        let polygons = (bytes / 8).min(limits::VERTICES - self.mesh.polygons.len());
        self.mesh.corners.resize(corners, 0);
        self.mesh.polygons.reserve(polygons);
        self.surface_tags.reserve(polygons);
    }

    /// Fills the corners from `first_corner` on, and returns where the last polygon's end.
    #[inline(never)]
    fn add_polygons(&mut self, stored: Reader, layout: impl PolygonLayout, mut first_corner: usize) -> usize {
        let PolygonMesh { points, corners, polygons } = &mut self.mesh;
        let point_count = points.len() - self.first_point;
        let mesh = MeshId::new(self.layers.len() - 1);
        // Stating the byte order here spares a test of it for every number.
        let mut list = stored.big_endian();
        while !list.is_done() {
            let unread = list.rest_span();
            let Some(Stored { mut corner_count, greatest_point, tag }) =
                read_polygon(&mut list, layout, &mut corners[first_corner..])
            else {
                stored.within(unread).too_short("last polygon", unread.len() + 2);
                break;
            };
            if first_corner + corner_count > limits::VERTICES || polygons.len() == limits::VERTICES {
                report_too_many_corners(stored.log, unread);
                break;
            }
            let span = Span::from(unread.start..list.offset());
            let mut kind = layout.kind();
            if greatest_point as usize >= point_count && corner_count > 0 {
                report_dangling_point(stored.log, span, &corners[first_corner..], point_count);
                corner_count = 0;
                kind = PolygonKind::Undrawn;
            }
            polygons.push(Polygon {
                first_corner: first_corner as u32,
                corner_count: corner_count as u32,
                kind,
                mesh,
                material: MaterialId::default(),
                smoothing_group: NONE,
                bytes: span.start as u32..span.end as u32,
            });
            self.surface_tags.push(tag);
            first_corner += corner_count;
        }
        first_corner
    }

    pub(super) fn read_tags(&mut self, r: &mut Reader, form: Form) -> Parsed<()> {
        let kind = r.id("type")?;
        let list = r.split(usize::MAX).big_endian();
        r.log.field("pairs", list.rest_span(), || "polygon, tag".to_owned());
        let surface_kind = if form == Form::Lxob { b"MATR" } else { b"SURF" };
        if &kind == surface_kind {
            apply_tags(list, &mut self.surface_tags[self.first_polygon..], |own, tag| *own = tag);
        } else if &kind == b"SMGP" {
            let polygons = &mut self.mesh.polygons[self.first_polygon..];
            apply_tags(list, polygons, |polygon, tag| polygon.smoothing_group = tag);
        }
        Ok(())
    }
}

/// Reads pairs of a polygon and a tag. `polygons` has an item for each polygon of the latest list.
fn apply_tags<T>(mut list: Reader, polygons: &mut [T], apply: impl Fn(&mut T, u16)) {
    while let Some(index) = list.next_index()
        && let Some(tag) = list.next()
    {
        match polygons.get_mut(index as usize) {
            Some(polygon) => apply(polygon, tag),
            None => report_dangling_tag(list.log, list.behind(4), index, polygons.len()),
        }
    }
}

#[cold]
fn report_dangling_tag(log: &Log, span: Span, index: u32, count: usize) {
    let message = format!("A tag is for polygon {index}, but the list has only {}.", grouped(count));
    log.report(Code::DanglingIndex, span, message);
}

/// Names the first of `points` that is not among the `count` that there are.
#[cold]
fn report_dangling_point(log: &Log, span: Span, points: &[u32], count: usize) {
    let Some(index) = points.iter().find(|&&index| index as usize >= count) else { return };
    let message =
        format!("A polygon uses point {index}, but there are only {}. It is not drawn.", grouped(count));
    log.report(Code::DanglingIndex, span, message);
}

#[cold]
fn report_too_many_corners(log: &Log, span: Span) {
    let limit = grouped(limits::VERTICES);
    let message = format!(
        "There are more than {limit} polygons or corners in the object, which is the limit. The rest are left out."
    );
    log.report(Code::Limit, span, message);
}
