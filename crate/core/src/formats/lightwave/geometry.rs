//! Layers, points, polygons, their tags, and vertex maps.

use core::mem;

use super::form::Form;
use crate::{
    asset::{Fact, Value},
    base::{
        Code, Span, limits,
        words::{counted, grouped, short_text},
    },
    model::{MaterialId, MeshId, NodeId, PointList, Polygon, PolygonKind, PolygonMesh},
    prelude::*,
    read::{Log, Parsed, Reader, iff::Id},
};

/// The tag of a polygon that has none, and the parent of a layer that has none.
const NONE: u16 = u16::MAX;
const POINT_BYTES: usize = 12;
/// Beyond this, the squares in a normal or a bounding sphere overflow.
pub const FARTHEST: f32 = 1e9;

#[derive(Default)]
pub struct Geometry {
    pub layers: Vec<ObjectLayer>,
    /// A polygon's mesh is its layer, and once the object is resolved, its material is its surface.
    pub mesh: PolygonMesh,
    /// One for each PNTS that has points.
    pub point_lists: Vec<PointList>,
    /// For each polygon, the tag that names its surface, until the object is resolved.
    pub(super) surface_tags: Vec<u16>,
    pub maps: Vec<MapChunk>,
    /// How many of the cage's polygons ask for Catmull-Clark. The others are subpatches.
    catmull_clark_count: usize,
    /// What the latest VMPA says of the map that follows it.
    is_next_map_smooth: bool,
    /// Point indices count from the latest PNTS.
    first_point: usize,
    /// Polygon indices count from the latest POLS.
    first_polygon: usize,
}

/// LAYR.
#[derive(Default)]
pub struct ObjectLayer {
    pub span: Span,
    pub number: u16,
    pub name: String,
    pub hidden: bool,
    /// Real files show that it does not move the points.
    pub pivot: [f32; 3],
    pub parent_number: Option<u16>,
    /// The layer with that number, once the object is resolved.
    pub parent: Option<NodeId>,
}

impl ObjectLayer {
    /// Modeler and scenes count layers from 1.
    pub fn number_in_modeler(&self) -> u32 {
        u32::from(self.number) + 1
    }

    pub fn facts(&self) -> Vec<Fact> {
        let name = Fact::new("Name", self.name.as_str());
        let pivot = Fact::new("Pivot", Value::Decimals(self.pivot.to_vec()));
        vec![name.at(self.span), pivot.at(self.span)]
    }
}

/// One VMAP or VMAD chunk. Most are never drawn with, so their records stay in the file until needed.
pub struct MapChunk {
    pub kind: Id,
    pub name: String,
    pub dimension: usize,
    /// A VMAD: each record also names a polygon.
    pub per_polygon: bool,
    /// Whether its values curve with a subdivided surface.
    pub is_smooth: bool,
    pub records: Span,
    pub first_point: usize,
    pub first_polygon: usize,
}

impl Geometry {
    pub(super) fn read_chunk(&mut self, id: &Id, r: &mut Reader, form: Form) -> Parsed<()> {
        match id {
            b"LAYR" => self.read_layer(r, form)?,
            b"PNTS" => self.read_points(r)?,
            b"POLS" => self.read_polygons(r)?,
            b"PTAG" => self.read_tags(r, form)?,
            b"VMAP" | b"VMAD" => self.read_map(r, id == b"VMAD")?,
            b"BBOX" => {
                r.floats::<3>("least")?;
                r.floats::<3>("greatest")?;
            }
            b"VMPA" => {
                self.is_next_map_smooth = r.read::<i32>("subdivision type")? != 0;
                r.read::<i32>("sketch colour")?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_layer(&mut self, r: &mut Reader, form: Form) -> Parsed<()> {
        let span = r.rest_span();
        let number = r.read("number")?;
        // The bit that hides a layer of LightWave's shows one of Modo's.
        let hidden = r.flag("flags")? != (form == Form::Lxob);
        let pivot = r.finite("pivot")?;
        let name = r.string("name")?.value;
        let parent = if r.rest().len() >= 2 { r.read("parent")? } else { NONE };
        let parent_number = (parent != NONE).then_some(parent);
        self.add_layer(r.log, ObjectLayer { span, number, name, hidden, pivot, parent_number, parent: None })
    }

    pub(super) fn add_layer(&mut self, log: &Log, layer: ObjectLayer) -> Parsed<()> {
        if self.layers.len() == limits::SURFACES {
            let limit = grouped(limits::SURFACES);
            let message = format!(
                "There are more than {limit} layers in the object, which is the limit. \
                 This one is shown as part of the last."
            );
            return Err(log.report(Code::Limit, layer.span, message));
        }
        self.layers.push(layer);
        Ok(())
    }

    fn read_points(&mut self, r: &mut Reader) -> Parsed<()> {
        let points = &mut self.mesh.points;
        self.first_point = points.len();
        let count = r.rest().len() / POINT_BYTES;
        let list = r.split(count * POINT_BYTES);
        r.log.within(list.rest_span(), points.len() + count, limits::VERTICES, "points in the object")?;
        r.log.field("points", list.rest_span(), || counted(count, "point"));
        if count > 0 {
            let start = list.offset() as u32;
            self.point_lists.push(PointList {
                first: points.len() as u32,
                start,
                stride: POINT_BYTES as u32,
            });
        }

        let (numbers, _) = list.rest().as_chunks::<4>();
        let (stored, _) = numbers.as_chunks::<3>();
        points.extend(
            stored
                .iter()
                .map(|&[x, y, z]| [f32::from_be_bytes(x), f32::from_be_bytes(y), f32::from_be_bytes(z)]),
        );
        mend_coordinates(points[self.first_point..].as_flattened_mut(), &list);
        Ok(())
    }

    fn read_polygons(&mut self, r: &mut Reader) -> Parsed<()> {
        let id = r.id("type")?;
        let kind = match &id {
            b"FACE" => PolygonKind::Face,
            b"PTCH" | b"SUBD" | b"PSUB" => PolygonKind::Cage,
            b"CURV" => PolygonKind::Curve,
            b"BONE" => PolygonKind::Bone,
            _ => PolygonKind::Undrawn,
        };
        self.read_polygon_list(r, kind, |list, corners| {
            for _ in 0..corner_count(list.next()?, kind) {
                corners.push(list.next_index()?);
            }
            Some(NONE)
        });
        if matches!(&id, b"SUBD" | b"PSUB") {
            let list = &self.mesh.polygons[self.first_polygon..];
            self.catmull_clark_count += list.iter().filter(|polygon| polygon.kind == kind).count();
        }
        Ok(())
    }

    /// Reads polygons with `read_polygon`, which pushes one's point indices and returns its tag.
    pub(super) fn read_polygon_list(
        &mut self,
        r: &mut Reader,
        kind: PolygonKind,
        read_polygon: impl Fn(&mut Reader, &mut Vec<u32>) -> Option<u16>,
    ) {
        let mut list = r.split(usize::MAX);
        let span = list.rest_span();
        let first_corner = self.mesh.corners.len();
        self.start_polygon_list(span.len());
        while !list.is_done() {
            let unread = list.rest_span();
            let first = self.mesh.corners.len();
            let Some(tag) = read_polygon(&mut list, &mut self.mesh.corners) else {
                self.mesh.corners.truncate(first);
                r.within(unread).too_short("last polygon", unread.len() + 2);
                break;
            };
            if self.mesh.corners.len() > limits::VERTICES || self.mesh.polygons.len() == limits::VERTICES {
                self.mesh.corners.truncate(first);
                report_too_many_corners(r.log, unread);
                break;
            }
            self.add_polygon(first, kind, Span::from(unread.start..list.offset()), r.log);
            self.surface_tags.push(tag);
        }
        for point in &mut self.mesh.corners[first_corner..] {
            *point += self.first_point as u32;
        }
        r.log.field("polygons", span, || counted(self.mesh.polygons.len() - self.first_polygon, "polygon"));
    }

    fn start_polygon_list(&mut self, bytes: usize) {
        if self.layers.is_empty() {
            self.layers.push(ObjectLayer::default());
        }
        self.first_polygon = self.mesh.polygons.len();
        // An index takes at least two bytes, and a triangle eight.
        let corners = (bytes / 2).min(limits::VERTICES - self.mesh.corners.len());
        let polygons = (bytes / 8).min(limits::VERTICES - self.mesh.polygons.len());
        self.mesh.corners.reserve(corners);
        self.mesh.polygons.reserve(polygons);
        self.surface_tags.reserve(polygons);
    }

    /// Makes a polygon of the corners from `first` on.
    #[inline(always)]
    fn add_polygon(&mut self, first: usize, mut kind: PolygonKind, span: Span, log: &Log) {
        let PolygonMesh { points, corners, polygons } = &mut self.mesh;
        let point_count = points.len() - self.first_point;
        if let Some(&index) = corners[first..].iter().find(|&&index| index as usize >= point_count) {
            report_dangling_point(log, span, index, point_count);
            corners.truncate(first);
            kind = PolygonKind::Undrawn;
        }
        polygons.push(Polygon {
            first_corner: first as u32,
            corner_count: (corners.len() - first) as u32,
            kind,
            mesh: MeshId::new(self.layers.len() - 1),
            material: MaterialId::default(),
            smoothing_group: NONE,
            bytes: span.start as u32..span.end as u32,
        });
    }

    fn read_tags(&mut self, r: &mut Reader, form: Form) -> Parsed<()> {
        let kind = r.id("type")?;
        let list = r.split(usize::MAX);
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

    fn read_map(&mut self, r: &mut Reader, per_polygon: bool) -> Parsed<()> {
        let kind = r.id("type")?;
        let dimension = usize::from(r.read::<u16>("dimension")?);
        let name = r.string("name")?.value;
        let records = r.split(usize::MAX).rest_span();
        let indices = if per_polygon { "point, polygon" } else { "point" };
        r.log.field("records", records, || format!("{indices}, {}", counted(dimension, "number")));
        r.log.within(records, self.maps.len() + 1, limits::OBJECT_MAPS, "vertex maps in the object")?;
        self.maps.push(MapChunk {
            kind,
            name,
            dimension,
            per_polygon,
            is_smooth: mem::take(&mut self.is_next_map_smooth),
            records,
            first_point: self.first_point,
            first_polygon: self.first_polygon,
        });
        Ok(())
    }

    pub fn subpatch_count(&self) -> usize {
        self.count_of(PolygonKind::Cage) - self.catmull_clark_count
    }

    fn count_of(&self, kind: PolygonKind) -> usize {
        self.mesh.polygons.iter().filter(|polygon| polygon.kind == kind).count()
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![
            Fact::new("Points", Value::Count(self.mesh.points.len())),
            Fact::new("Polygons", Value::Count(self.mesh.polygons.len())),
        ];
        for (count, label, how) in [
            (self.subpatch_count(), "Subpatches", "approximated by Catmull-Clark"),
            (self.catmull_clark_count, "Cage faces", "subdivided by Catmull-Clark"),
            (self.count_of(PolygonKind::Curve), "Curves", "drawn as lines through their points"),
            (self.count_of(PolygonKind::Bone), "Bones", "drawn as lines"),
            (self.count_of(PolygonKind::Undrawn), "Others", "not drawn"),
        ] {
            if count > 0 {
                facts.push(Fact::new(label, format!("{}, {how}", grouped(count))));
            }
        }
        let mut maps = self.maps.iter().filter(|map| !map.per_polygon);
        for map in maps.by_ref().take(limits::LISTED_NAMES) {
            let label = format!("{} map", short_text(&map.kind).trim());
            facts.push(Fact::new(&label, &*map.name).at(map.records));
        }
        let unlisted = maps.count();
        if unlisted > 0 {
            facts.push(Fact::new("Maps not listed", Value::Count(unlisted)));
        }
        facts
    }
}

/// The low ten bits of a polygon's first word. A curve's top four extend them.
#[inline(always)]
fn corner_count(word: u16, kind: PolygonKind) -> u16 {
    let extension = if kind == PolygonKind::Curve { word >> 12 } else { 0 };
    extension << 10 | word & 0x3FF
}

/// Replaces coordinates that cannot be drawn with, and reports the first. `list` holds their bytes.
fn mend_coordinates(coordinates: &mut [f32], list: &Reader) {
    let is_usable = |coordinate: f32| coordinate.abs() < FARTHEST;
    let Some(first) = coordinates.iter().position(|&coordinate| !is_usable(coordinate)) else { return };
    for coordinate in coordinates.iter_mut().filter(|coordinate| !is_usable(**coordinate)) {
        *coordinate = 0.0;
    }
    let message =
        format!("Point {} has a coordinate that is not a usable number; such are read as 0.", first / 3);
    list.log.report(Code::BadValue, Span::at(list.offset() + first * 4, 4), message);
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

#[cold]
fn report_dangling_point(log: &Log, span: Span, index: u32, count: usize) {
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
