//! Layers, points, polygons, their tags, and vertex maps.

mod points;
pub mod polygons;

use core::{mem, ops::Range};

use super::form::Form;
use crate::{
    asset::{Fact, Value},
    base::{
        Code, Span, limits,
        words::{counted, grouped, short_text},
    },
    model::{MaterialId, NodeId, PointList, PolygonKind, PolygonMesh},
    prelude::*,
    read::{Log, Parsed, Reader, iff::Id},
};

/// The tag of a polygon that has none, and the parent of a layer that has none.
const NONE: u16 = u16::MAX;

#[derive(Default)]
pub struct Geometry {
    pub layers: Vec<ObjectLayer>,
    /// A polygon's mesh is its layer, and once the object is resolved, its material is its surface.
    pub mesh: PolygonMesh,
    /// One for each PNTS that has points.
    pub point_lists: Vec<PointList>,
    /// For each polygon, the tag that names its surface, until the object is resolved.
    pub(super) surface_tags: Vec<u16>,
    /// The polygons by surface, once the object is resolved.
    pub runs: Vec<SurfaceRun>,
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

/// Polygons that follow one another and have one surface.
pub struct SurfaceRun {
    pub surface: MaterialId,
    pub polygons: Range<usize>,
    pub corners: Range<usize>,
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

    /// Gives a surface to the next run of polygons, which is not empty.
    pub(super) fn assign_surface(&mut self, polygons: Range<usize>, surface: MaterialId) {
        let run = &mut self.mesh.polygons[polygons.clone()];
        let corners = run[0].corners().start..run[run.len() - 1].corners().end;
        for polygon in run {
            polygon.material = surface;
        }
        self.runs.push(SurfaceRun { surface, polygons, corners });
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
