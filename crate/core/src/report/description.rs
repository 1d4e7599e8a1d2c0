//! The report on one file alone.

use super::items::{self, ItemSummary};
use crate::{
    asset::{Fact, Level, PartId},
    base::Finding,
    formats::{
        Document,
        division::{
            biz::{Records, UnknownBlock},
            blocks::FRAMING,
            gat::Table,
            geometry::{Geometry, GeometrySummary},
            gim::Gauge,
            records::{Material, Ramp, Texture},
            settings::{Setting, Settings},
        },
        lightwave::{Object, scene::Scene, surface::Surface},
    },
    model::{Caveat, MeshLayer},
    prelude::*,
    read::Detail,
};

/// What `texeltrace inspect` reports. Only the fields that the format has are present.
#[apply(plain_data)]
#[derive(Default)]
pub struct Description {
    /// `BSL`, `BMF`, `LWO2` and so on, or `unknown`.
    pub format: String,
    /// The file's size in bytes.
    pub size: usize,
    /// Its main properties, for people.
    pub facts: Vec<Fact>,
    /// An image's width.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    /// An image's height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<usize>,
    /// The block framing of a BGF or BMF, which is always `packed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub framing: Option<String>,
    /// Its MATERIAL records.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub materials: Option<Vec<Material>>,
    /// Its TEXTURE records.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub textures: Option<Vec<Texture>>,
    /// Its RAMP records.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ramps: Option<Vec<Ramp>>,
    /// Each `library:material` that a model names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub references: Option<Vec<String>>,
    /// Its blocks whose tags are not described.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_blocks: Option<Vec<UnknownBlock>>,
    /// What a BGF's bytes prove of its geometry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<GeometrySummary>,
    /// A gauge's groups, which its lines give by position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<String>>,
    /// A gauge's levels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<Level>>,
    /// The lines of a MOD or GAT.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<Vec<Setting>>,
    /// An object's points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<usize>,
    /// An object's polygons, of every type.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygons: Option<usize>,
    /// An object's layers, with their pivots and parents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layers: Option<Vec<MeshLayer>>,
    /// The paths that an object's clips name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clips: Option<Vec<String>>,
    /// The surfaces that an object defines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surfaces: Option<Vec<SurfaceSummary>>,
    /// A scene's first frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_frame: Option<i32>,
    /// Its last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_frame: Option<i32>,
    /// Its frames in a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames_per_second: Option<f32>,
    /// The frame that its facts and items are given at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<i32>,
    /// Its items, in the file's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<ItemSummary>>,
    /// The keywords and plug-ins in it that were skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Vec<String>>,
    /// What is wrong or notable, as far as one file can tell.
    pub findings: Vec<Finding>,
}

/// A LightWave surface and its own blocks.
#[apply(plain_data)]
pub struct SurfaceSummary {
    /// Its name.
    pub name: String,
    /// In one stable sort by ordinal.
    pub blocks: Vec<BlockSummary>,
    /// Its chunks that are not applied, by the reason.
    pub not_applied: Vec<Caveat>,
}

/// A texture layer or shader.
#[apply(plain_data)]
pub struct BlockSummary {
    /// `IMAP`, `PROC`, `GRAD` or `SHDR`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The channel's ID; none for a shader.
    pub channel: Option<String>,
    /// Whether it is switched on.
    pub enabled: bool,
    /// The digits of its ordinal.
    pub ordinal: Vec<u8>,
    /// What it is, for people.
    pub title: String,
}

impl SurfaceSummary {
    fn new(object: &Object, surface: &Surface, file: &[u8]) -> Self {
        let blocks = surface.blocks.iter().map(|block| BlockSummary {
            kind: block.type_id().to_owned(),
            channel: block.channel_id().map(str::to_owned),
            enabled: block.enabled,
            ordinal: block.ordinal.value.clone(),
            title: block.title(),
        });
        Self {
            name: surface.name.clone(),
            blocks: blocks.collect(),
            not_applied: object.unapplied(surface, file),
        }
    }
}

/// Reads a file of any format. A damaged one yields what could be read, with findings.
pub fn describe(path: &str, file: &[u8]) -> Description {
    describe_at(path, file, None)
}

/// As [`describe`], with a scene at a frame other than its first.
pub fn describe_at(path: &str, file: &[u8], frame: Option<i32>) -> Description {
    let document = Document::read(path, file, Detail::Described);
    let mut description = Description {
        format: document.format_name().to_owned(),
        size: file.len(),
        facts: document.facts(document.outline().part(PartId::WholeFile)),
        ..Description::default()
    };
    description.add_own_fields(&document, file);
    if let Some(scene) = document.content_as() {
        description.add_scene(scene, frame);
    }
    Description { findings: document.findings, ..description }
}

impl Description {
    /// The fields that the report promises for particular formats. Any other format has its facts.
    fn add_own_fields(&mut self, document: &Document, file: &[u8]) {
        if let Some(raster) = document.raster() {
            self.width = Some(raster.size().width);
            self.height = Some(raster.size().height);
        } else if let Some(records) = document.content_as() {
            self.add_records(records);
        } else if let Some(gauge) = document.content_as::<Gauge>() {
            self.levels = Some(gauge.levels.clone());
            self.groups = Some(gauge.groups.iter().map(|group| group.name.clone()).collect());
        } else if let Some(table) = document.content_as::<Table>() {
            self.settings = Some([&table.colours[..], &table.groups].concat());
        } else if let Some(Settings(settings)) = document.content_as() {
            self.settings = Some(settings.clone());
        } else if let Some(object) = document.content_as() {
            self.add_object(object, file);
        }
    }

    fn add_scene(&mut self, scene: &Scene, frame: Option<i32>) {
        let frame = frame.unwrap_or(scene.first_frame.value);
        let seconds = scene.seconds(frame);
        self.facts = scene.own_facts(seconds);
        self.first_frame = Some(scene.first_frame.value);
        self.last_frame = Some(scene.last_frame.value);
        self.frames_per_second = Some(scene.frames_per_second.value);
        self.frame = Some(frame);
        self.items = Some(items::summaries(scene, seconds));
        self.skipped = Some(scene.skipped.clone());
    }

    fn add_records(&mut self, records: &Records) {
        self.framing = Some(FRAMING.to_owned());
        self.materials = Some(records.materials.clone());
        self.textures = Some(records.textures.clone());
        self.ramps = Some(records.ramps.clone());
        self.references = Some(records.references.iter().map(|name| name.value.to_string()).collect());
        self.unknown_blocks = Some(records.unknown_blocks.clone());
        self.geometry = records.geometry.as_ref().map(Geometry::summary);
    }

    fn add_object(&mut self, object: &Object, file: &[u8]) {
        let defined_surfaces = object.surfaces.iter().filter(|surface| surface.is_defined);
        let paths = object.clips.iter().filter_map(|clip| clip.path.as_ref());
        self.points = Some(object.geometry.mesh.points.len());
        self.polygons = Some(object.geometry.mesh.polygons.len());
        self.layers = Some(object.nodes().iter().map(MeshLayer::from).collect());
        self.surfaces =
            Some(defined_surfaces.map(|surface| SurfaceSummary::new(object, surface, file)).collect());
        self.clips = Some(paths.map(|path| path.value.clone()).collect());
    }
}
