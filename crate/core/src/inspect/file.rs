//! What can be learnt from one file alone.

use crate::{
    asset::{Fact, PartId},
    base::Finding,
    formats::{
        Content, Document,
        division::{
            biz::UnknownBlock,
            blocks::FRAMING,
            gim::Level,
            records::{Material, Ramp, Texture},
            settings::Setting,
        },
        images::Reading,
        lightwave::surface::Surface,
    },
    image::Image,
    model::FlatMesh,
    prelude::*,
    read::{Detail, Structure},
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
    /// The paths that an object's clips name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clips: Option<Vec<String>>,
    /// The surfaces that an object defines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surfaces: Option<Vec<SurfaceSummary>>,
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

impl From<&Surface> for SurfaceSummary {
    fn from(surface: &Surface) -> Self {
        let blocks = surface.blocks.iter().map(|block| BlockSummary {
            kind: block.type_id().to_owned(),
            channel: block.channel_id().map(str::to_owned),
            enabled: block.enabled,
            ordinal: block.ordinal.value.clone(),
            title: block.title(),
        });
        Self { name: surface.name.clone(), blocks: blocks.collect() }
    }
}

/// Reads a file of any format. A damaged one yields what could be read, with findings.
pub fn describe(path: &str, file: &[u8]) -> Description {
    let document = Document::read(path, file, Detail::Checked);
    let (format, facts) =
        (document.format_name().to_owned(), document.facts(document.outline().part(PartId::WholeFile)));
    let mut all = Description {
        format,
        size: file.len(),
        facts,
        findings: document.findings,
        ..Description::default()
    };
    match document.content {
        Some(Content::Raster(raster)) => {
            (all.width, all.height) = (Some(raster.size().width), Some(raster.size().height));
        }
        Some(Content::Records(records)) => {
            (all.framing, all.unknown_blocks) = (Some(FRAMING.to_owned()), Some(records.unknown_blocks));
            (all.materials, all.textures, all.ramps) =
                (Some(records.materials), Some(records.textures), Some(records.ramps));
            all.references =
                Some(records.references.into_iter().map(|reference| reference.value.into()).collect());
        }
        Some(Content::Gauge(gauge)) => {
            (all.levels, all.groups) =
                (Some(gauge.levels), Some(gauge.groups.into_iter().map(|group| group.name).collect()));
        }
        Some(Content::Table(table)) => all.settings = Some([table.colours, table.groups].concat()),
        Some(Content::Settings(settings)) => all.settings = Some(settings.0),
        Some(Content::Object(object)) => {
            (all.points, all.polygons) =
                (Some(object.geometry.mesh.points.len()), Some(object.geometry.mesh.polygons.len()));
            all.surfaces =
                Some(object.surfaces.iter().filter(|surface| surface.is_defined).map(Into::into).collect());
            all.clips = Some(object.clips.into_iter().filter_map(|clip| Some(clip.path?.value)).collect());
        }
        Some(Content::Foreign(_)) | None => {}
    }
    all
}

/// Every field of a file with its bytes, from the same reader that gives its values.
///
/// ```
/// let structure = texeltrace::structure("TANK.MOD", b"[video]\nobject=tank.bgf\n");
/// let object = structure.fields.last().unwrap();
/// assert_eq!((&*object.name, &*object.value, object.span.start), ("object", "tank.bgf", 8));
/// ```
pub fn structure(path: &str, file: &[u8]) -> Structure {
    Document::read_with_structure(path, file).1
}

/// Decodes a BSL, VTX, PCX, TGA or SGI file. One that is cut short gives what it has, marked as not complete.
pub fn decode(path: &str, file: &[u8], reading: Reading) -> Result<Image, Finding> {
    let mut image = Image::default();
    decode_into(path, file, reading, &mut image).map(|()| image)
}

/// As [`decode`], reusing the memory of `image`.
pub fn decode_into(path: &str, file: &[u8], reading: Reading, image: &mut Image) -> Result<(), Finding> {
    Document::read(path, file, Detail::Values).draw_into(path, file, &reading.into(), image)
}

/// Reads a LightWave object and triangulates it.
pub fn mesh(path: &str, file: &[u8]) -> Result<FlatMesh, Finding> {
    let document = Document::read(path, file, Detail::Values);
    let object = document.object().ok_or_else(|| document.refusal(path, "a LightWave object"))?;
    Ok(object.flat_mesh(file))
}
