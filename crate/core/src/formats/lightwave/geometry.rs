//! Layers, points, polygons, their tags, and vertex maps.

use hashbrown::HashMap;

use super::Form;
use crate::{
    asset::Fact,
    base::{
        Code, Span, limits,
        words::{counted, grouped, latin1},
    },
    prelude::*,
    read::{Log, Parsed, Reader},
};

#[derive(Default)]
pub struct ObjectLayer {
    pub number: u16,
    pub name: String,
    pub hidden: bool,
    pub parent_number: Option<u16>,
    /// The position of the layer with that number, once every layer is known.
    pub parent: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PolygonKind {
    /// A face, or with one or two corners, a point or a line.
    Face,
    /// A subdivision surface's control cage.
    Cage,
    Curve,
    Bone,
    /// A metaball, an unknown type, or a polygon that names a point which is not there.
    Undrawn,
}

#[derive(Clone, Copy)]
pub struct Polygon {
    pub first_corner: u32,
    pub corner_count: u16,
    pub kind: PolygonKind,
    /// A position in [`Geometry::layers`].
    pub layer: u16,
    /// A tag while the file is being read, then a position in the object's surfaces.
    pub surface: u16,
    pub smoothing_group: u16,
}

impl Polygon {
    pub const UNTAGGED: u16 = u16::MAX;

    pub fn corners(&self) -> core::ops::Range<usize> {
        self.first_corner as usize..self.first_corner as usize + usize::from(self.corner_count)
    }

    pub fn is_face(&self) -> bool {
        matches!(self.kind, PolygonKind::Face | PolygonKind::Cage) && self.corner_count > 2
    }
}

/// One VMAP or VMAD chunk. Most are never drawn with, so their records stay in the file until needed.
pub struct MapChunk {
    pub kind: [u8; 4],
    pub name: String,
    pub dimension: usize,
    /// A VMAD: each record also names a polygon.
    pub per_polygon: bool,
    pub records: Span,
    pub first_point: usize,
    pub first_polygon: usize,
}

#[derive(Default)]
pub struct Geometry {
    pub layers: Vec<ObjectLayer>,
    pub points: Vec<[f32; 3]>,
    /// Each polygon's points in turn, as positions in `points`.
    pub corners: Vec<u32>,
    pub polygons: Vec<Polygon>,
    pub maps: Vec<MapChunk>,
    /// Positions in `maps`, by type and name.
    pub maps_by_name: Vec<usize>,
    /// Indices count from the latest PNTS and the latest POLS.
    first_point: usize,
    first_polygon: usize,
}

impl Geometry {
    pub(super) fn read_chunk(&mut self, id: &[u8; 4], r: &mut Reader, form: Form) -> Parsed<()> {
        match id {
            b"LAYR" => self.read_layer(r),
            b"PNTS" => self.read_points(r),
            b"POLS" => self.read_polygons(r),
            b"PTAG" => self.read_tags(r, form),
            b"VMAP" | b"VMAD" => self.read_map(r, id == b"VMAD"),
            b"BBOX" => r.floats::<3>("least").and_then(|_| r.floats::<3>("greatest")).map(drop),
            b"VMPA" => {
                r.read::<i32>("subdivision type").and_then(|_| r.read::<i32>("sketch colour")).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn read_layer(&mut self, r: &mut Reader) -> Parsed<()> {
        let (span, number, hidden) = (r.rest_span(), r.read("number")?, r.flag("flags")?);
        // Real files show that a pivot does not move the points.
        r.floats::<3>("pivot")?;
        let name = r.string("name")?.value;
        let parent = if r.rest().len() >= 2 {
            Some(r.read("parent")?).filter(|&parent| parent != u16::MAX)
        } else {
            None
        };
        self.add_layer(r.log, ObjectLayer { number, name, hidden, parent_number: parent, parent: None, span })
    }

    pub(super) fn add_layer(&mut self, log: &Log, layer: ObjectLayer) -> Parsed<()> {
        if self.layers.len() == limits::SURFACES {
            let message = format!(
                "There are more than {} layers in the object, which is the limit. This one is shown as part of the last.",
                grouped(limits::SURFACES)
            );
            return Err(log.report(Code::Limit, layer.span, message));
        }
        self.layers.push(layer);
        Ok(())
    }

    fn read_points(&mut self, r: &mut Reader) -> Parsed<()> {
        self.first_point = self.points.len();
        let list = r.split(r.rest().len() / 12 * 12);
        let stored = list.rest().as_chunks::<4>().0.as_chunks::<3>().0;
        r.log.within(
            list.rest_span(),
            self.points.len() + stored.len(),
            limits::VERTICES,
            "points in the object",
        )?;
        r.log.field("points", list.rest_span(), || counted(stored.len(), "point"));
        self.points.extend(
            stored
                .iter()
                .map(|&[x, y, z]| [f32::from_be_bytes(x), f32::from_be_bytes(y), f32::from_be_bytes(z)]),
        );
        // Beyond this, the squares in a normal or a bounding sphere overflow.
        let is_usable = |coordinate: &f32| coordinate.abs() < 1e9;
        let added = self.points[self.first_point..].as_flattened_mut();
        if let Some(first) = added.iter().position(|coordinate| !is_usable(coordinate)) {
            added
                .iter_mut()
                .filter(|coordinate| !is_usable(coordinate))
                .for_each(|coordinate| *coordinate = 0.0);
            let message = format!(
                "Point {} has a coordinate that is not a usable number; such are read as 0.",
                first / 3
            );
            r.log.report(Code::BadValue, Span::at(list.offset() + first * 4, 4), message);
        }
        Ok(())
    }

    fn read_polygons(&mut self, r: &mut Reader) -> Parsed<()> {
        let kind = match &r.id("type")? {
            b"FACE" => PolygonKind::Face,
            b"PTCH" | b"SUBD" | b"PSUB" => PolygonKind::Cage,
            b"CURV" => PolygonKind::Curve,
            b"BONE" => PolygonKind::Bone,
            _ => PolygonKind::Undrawn,
        };
        self.read_polygon_list(r, kind, |list, corners| {
            let word: u16 = list.next()?;
            let count = word & 0x3FF | if kind == PolygonKind::Curve { (word >> 12) << 10 } else { 0 };
            for _ in 0..count {
                corners.push(list.next_index()?);
            }
            Some(Polygon::UNTAGGED)
        })
    }

    /// Reads polygons with `polygon`, which pushes one's point indices and returns its tag.
    pub(super) fn read_polygon_list(
        &mut self,
        r: &mut Reader,
        kind: PolygonKind,
        polygon: impl Fn(&mut Reader, &mut Vec<u32>) -> Option<u16>,
    ) -> Parsed<()> {
        if self.layers.is_empty() {
            self.layers.push(ObjectLayer::default());
        }
        self.first_polygon = self.polygons.len();
        let (mut list, layer) = (r.split(usize::MAX), (self.layers.len() - 1) as u16);
        let (span, point_count) = (list.rest_span(), (self.points.len() - self.first_point) as u32);
        self.corners.reserve((span.len() / 2).min(limits::VERTICES.saturating_sub(self.corners.len())));
        self.polygons.reserve((span.len() / 8).min(limits::VERTICES - self.polygons.len()));
        while !list.is_done() {
            let (start, first) = (list.offset(), self.corners.len());
            let Some(surface) = polygon(&mut list, &mut self.corners) else {
                self.corners.truncate(first);
                r.within(Span::from(start..span.end)).too_short("last polygon", span.end - start + 2);
                break;
            };
            let count = self.corners.len().max(self.polygons.len() + 1);
            if count > limits::VERTICES {
                self.corners.truncate(first);
                report_too_many_corners(r.log, Span::from(start..span.end));
                break;
            }
            let mut kind = kind;
            if let Some(&index) = self.corners[first..].iter().find(|&&index| index >= point_count) {
                report_dangling_point(r.log, Span::from(start..list.offset()), index, point_count);
                self.corners.truncate(first);
                kind = PolygonKind::Undrawn;
            }
            let (first_corner, corner_count) = (first as u32, (self.corners.len() - first) as u16);
            self.polygons.push(Polygon {
                first_corner,
                corner_count,
                kind,
                layer,
                surface,
                smoothing_group: Polygon::UNTAGGED,
            });
        }
        let added = &self.polygons[self.first_polygon..];
        let first_corner = added.first().map_or(self.corners.len(), |polygon| polygon.first_corner as usize);
        self.corners[first_corner..].iter_mut().for_each(|index| *index += self.first_point as u32);
        r.log.field("polygons", span, || counted(added.len(), "polygon"));
        Ok(())
    }

    fn read_tags(&mut self, r: &mut Reader, form: Form) -> Parsed<()> {
        let kind = r.id("type")?;
        let mut list = r.split(usize::MAX);
        r.log.field("pairs", list.rest_span(), || "polygon, tag".to_owned());
        let is_surface = &kind == if form == Form::Lxob { b"MATR" } else { b"SURF" };
        if !is_surface && &kind != b"SMGP" {
            return Ok(());
        }
        let polygons = &mut self.polygons[self.first_polygon..];
        while let (Some(index), Some(tag)) = (list.next_index(), list.next()) {
            match polygons.get_mut(index as usize) {
                Some(polygon) if is_surface => polygon.surface = tag,
                Some(polygon) => polygon.smoothing_group = tag,
                None => {
                    let message = format!(
                        "A tag is for polygon {index}, but the list has only {}.",
                        grouped(polygons.len())
                    );
                    r.log.report(Code::DanglingIndex, list.behind(4), message);
                }
            }
        }
        Ok(())
    }

    fn read_map(&mut self, r: &mut Reader, per_polygon: bool) -> Parsed<()> {
        let (kind, dimension, name) =
            (r.id("type")?, usize::from(r.read::<u16>("dimension")?), r.string("name")?.value);
        let records = r.split(usize::MAX).rest_span();
        r.log.field("records", records, || {
            format!("point{}, {}", if per_polygon { ", polygon" } else { "" }, counted(dimension, "number"))
        });
        r.log.within(records, self.maps.len() + 1, limits::OBJECT_MAPS, "vertex maps in the object")?;
        let (first_point, first_polygon) = (self.first_point, self.first_polygon);
        self.maps.push(MapChunk { kind, name, dimension, per_polygon, records, first_point, first_polygon });
        Ok(())
    }

    pub(super) fn index_maps(&mut self) {
        self.maps_by_name = (0..self.maps.len()).collect();
        self.maps_by_name.sort_by_key(|&position| (self.maps[position].kind, &self.maps[position].name));
    }

    /// Finds each layer's parent. A loop of them is reported, and its layers are left without any.
    pub(super) fn resolve_parents(&mut self, log: &Log) {
        let positions: HashMap<u16, usize> =
            self.layers.iter().enumerate().map(|(position, layer)| (layer.number, position)).collect();
        let parent_of = |layer: &ObjectLayer| positions.get(&layer.parent_number?).copied();
        let parents: Vec<_> = self.layers.iter().map(parent_of).collect();
        let loops = members_of_loops(&parents);
        for (position, layer) in self.layers.iter_mut().enumerate() {
            if loops[position] {
                log.report(Code::Cycle, layer.span, format!("Layer {} is its own ancestor.", layer.number));
            } else {
                layer.parent = parents[position];
            }
        }
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![
            Fact::new("Points", grouped(self.points.len())),
            Fact::new("Polygons", grouped(self.polygons.len())),
        ];
        for (kind, label, how) in [
            (PolygonKind::Cage, "Subpatches", "drawn as their cage"),
            (PolygonKind::Curve, "Curves", "drawn as lines through their points"),
            (PolygonKind::Bone, "Bones", "drawn as lines"),
            (PolygonKind::Undrawn, "Others", "not drawn"),
        ] {
            let count = self.polygons.iter().filter(|polygon| polygon.kind == kind).count();
            facts.extend((count > 0).then(|| Fact::new(label, format!("{}, {how}", grouped(count)))));
        }
        let mut maps = self.maps.iter().filter(|map| !map.per_polygon);
        for map in maps.by_ref().take(limits::LISTED_NAMES) {
            let label = format!("{} map", latin1(&map.kind).trim());
            facts.push(Fact::new(&label, &*map.name).at(map.records));
        }
        let unlisted = maps.count();
        if unlisted > 0 {
            facts.push(Fact::new("Maps not listed", grouped(unlisted)));
        }
        facts
    }
}

/// Whether each item is its own ancestor. Each is visited once, by the first walk that reaches it.
fn members_of_loops(parents: &[Option<usize>]) -> Vec<bool> {
    let mut first_walk = vec![None; parents.len()];
    let mut is_in_loop = vec![false; parents.len()];
    for walk in 0..parents.len() {
        let mut next = Some(walk);
        while let Some(item) = next.filter(|&item| first_walk[item].is_none()) {
            first_walk[item] = Some(walk);
            next = parents[item];
        }
        // A walk that meets its own trail has closed a loop.
        while let Some(item) = next.filter(|&item| first_walk[item] == Some(walk) && !is_in_loop[item]) {
            is_in_loop[item] = true;
            next = parents[item];
        }
    }
    is_in_loop
}

#[cold]
fn report_too_many_corners(log: &Log, span: Span) {
    let message = format!(
        "There are more than {} polygons or corners in the object, which is the limit. The rest are left out.",
        grouped(limits::VERTICES)
    );
    log.report(Code::Limit, span, message);
}

#[cold]
fn report_dangling_point(log: &Log, span: Span, index: u32, count: u32) {
    let message = format!(
        "A polygon uses point {index}, but there are only {}. It is not drawn.",
        grouped(count as usize)
    );
    log.report(Code::DanglingIndex, span, message);
}
