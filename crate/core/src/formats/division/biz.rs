//! `DIV-BIZ2`: BGF models and BMF libraries, which share one grammar.

use hashbrown::HashSet;

use super::{
    blocks::{self, Block, Role, framing_fact},
    geometry::{self, Geometry, Meaning},
    links, material,
    mentions::{self, Mentions},
    records::{Material, Ramp, Record, Texture},
    tags::Tag,
};
use crate::{
    asset::{
        Appearance, Asset, Caption, Content, Fact, Format, Heading, Kind, Outline, Part, PlainColour, Sheet,
        Show, Skin, Support, Value, raster::Reading,
    },
    base::{Key, Name, Span, Spanned, path, unicode::lowercase},
    image::ColourRamp,
    model::{self, Model, Shaping},
    prelude::*,
    read::{Detail, Log, Parsed, Reader},
};

const SIGNATURE: &[u8] = b"DIV-BIZ2";

pub static BGF: Format = Format {
    name: "BGF",
    kind: Kind::Model,
    extensions: &["bgf", "b2z"],
    recognise: is_model,
    support: Support::Decoded(read_model),
    ..Format::UNKNOWN
};

pub static BMF: Format = Format {
    name: "BMF",
    kind: Kind::Library,
    extensions: &["bmf"],
    recognise: |head, _| head.starts_with(SIGNATURE),
    support: Support::Decoded(read_library),
    ..Format::UNKNOWN
};

const SHEET: Sheet = Sheet::of(&[
    Heading { title: "Materials", kind: Kind::Reference, caption: Caption::None },
    Heading { title: "Materials", kind: Kind::Material, caption: Caption::References },
    Heading { title: "Textures", kind: Kind::Texture, caption: Caption::References },
    Heading { title: "Ramps", kind: Kind::Ramp, caption: Caption::References },
]);
const NO_MESH: &str = "Nothing is drawn: no block of this model proves to be geometry.";

/// A file needs no FILETYPE, so the extension names the kind. Without one, a library is a file that defines
/// records and names no material.
fn is_model(head: &[u8], path: &str) -> bool {
    if !head.starts_with(SIGNATURE) || path::has_extension(path, BMF.extensions) {
        return false;
    }
    if path::has_extension(path, BGF.extensions) {
        return true;
    }
    let log = Log::new(path, Detail::Checked);
    Records::read(Reader::new(head, &log), Kind::Model).is_ok_and(|records| {
        let defines_nothing =
            records.materials.is_empty() && records.textures.is_empty() && records.ramps.is_empty();
        defines_nothing || !records.references.is_empty()
    })
}

fn read_model(r: Reader) -> Parsed<Content> {
    Ok(Box::new(Records::read(r, Kind::Model)?))
}

fn read_library(r: Reader) -> Parsed<Content> {
    Ok(Box::new(Records::read(r, Kind::Library)?))
}

/// Everything described in a model or library, wherever in the file it occurs.
#[derive(Default)]
pub struct Records {
    /// The name by which models know a library. A model has none.
    library_name: Option<String>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub ramps: Vec<Ramp>,
    /// Each material that a model names, once.
    pub references: Vec<Spanned<Name>>,
    pub unknown_blocks: Vec<UnknownBlock>,
    /// A model's, unless it was read only to be checked.
    pub geometry: Option<Geometry>,
}

/// A block whose tag is not described.
#[apply(plain_data)]
pub struct UnknownBlock {
    /// Its tag.
    pub tag: u16,
    /// Its header and body.
    pub span: Span,
}

impl Records {
    fn read(mut r: Reader, kind: Kind) -> Parsed<Self> {
        r.signature("a Division model or library", SIGNATURE)?;
        let blocks = blocks::read(r, mentions::is_evident);
        let is_model = kind == Kind::Model;
        // In a library, text with a colon is more likely a comment.
        let mentions = is_model.then(|| Mentions::learn(r.file, &blocks));
        let library_name = (!is_model).then(|| lowercase(path::stem(r.log.path())));
        let wants_geometry = r.log.detail != Detail::Checked;
        let geometry =
            mentions.as_ref().filter(|_| wants_geometry).map(|own| read_geometry(r.file, &blocks, own));
        Ok(Collector::fill(Self { library_name, geometry, ..Self::default() }, r, &blocks, mentions.as_ref()))
    }

    fn drawn_geometry(&self) -> Option<&Geometry> {
        self.geometry.as_ref().filter(|geometry| !geometry.is_empty())
    }

    fn facts_of_file(&self) -> Vec<Fact> {
        let mut facts = vec![framing_fact()];
        if self.drawn_geometry().is_none() {
            let mut unknown = Fact::new("Not described", Value::Quantity(self.unknown_blocks.len(), "block"));
            unknown.span = self.unknown_blocks.first().map(|block| block.span);
            facts.push(unknown);
        }
        if let Some(geometry) = &self.geometry {
            facts.extend(geometry.summary().facts());
        }
        facts
    }

    /// Whether a material's own name already says where it is, as `library:material` does.
    fn is_qualified(&self, material: &Material) -> bool {
        let Some((qualifier, _)) = material.name.split_once(':') else { return false };
        self.library_name.as_ref().is_none_or(|library| Key::of(library) == Key::of(qualifier))
    }
}

/// The tree of fields tells what the geometry proved, so its materials are first collected without a word.
fn read_geometry(file: &[u8], blocks: &[Block], mentions: &Mentions) -> Geometry {
    let unread_log = Log::new("", Detail::Checked);
    let records = Collector::fill(Records::default(), Reader::new(file, &unread_log), blocks, Some(mentions));
    geometry::read(file, blocks, mentions, &records.references)
}

struct Collector<'a> {
    r: Reader<'a>,
    mentions: Option<&'a Mentions>,
    records: Records,
}

impl<'a> Collector<'a> {
    fn fill(records: Records, r: Reader<'a>, blocks: &[Block], mentions: Option<&'a Mentions>) -> Records {
        let mut collector = Self { r, mentions, records };
        collector.collect(blocks);
        let mut records = collector.records;
        let mut seen = HashSet::new();
        records.references.retain(|reference| seen.insert(Key::of(&reference.value)));
        records
    }

    fn collect(&mut self, blocks: &[Block]) {
        let r = self.r;
        for block in blocks {
            let meaning = self.records.geometry.as_ref().and_then(|geometry| geometry.meaning_of(block));
            let title = || meaning.map_or_else(|| block.title(), |meaning| meaning.title(block.tag));
            block.open_as(&r, &title, &mut |body| match block.role {
                Role::Record(Tag::Texture) => {
                    let texture = self.record(block);
                    self.records.textures.push(texture);
                }
                Role::Record(Tag::Material) => {
                    let material = self.record(block);
                    self.records.materials.push(material);
                }
                Role::Record(_) => {
                    let ramp = self.record(block);
                    self.records.ramps.push(ramp);
                }
                Role::Field(_) | Role::Unknown => self.other(block, meaning, body),
            });
        }
    }

    fn record<T: Record>(&mut self, block: &Block) -> T {
        let mut record = T::new(block.span(), !block.is_filled());
        for child in &block.children {
            let Role::Field(tag) = child.role else {
                self.collect(core::slice::from_ref(child));
                continue;
            };
            child.open(&self.r, &mut |mut body| {
                // Half a name would be a wrong name.
                if child.is_whole() {
                    let _ = record.read_field(tag, &mut body);
                }
                body.unknown("data");
            });
        }
        record
    }

    fn other(&mut self, block: &Block, meaning: Option<Meaning>, mut body: Reader) {
        let mention = self.mentions.and_then(|mentions| mentions.recognise(body.file, block));
        if let Some(has_type) = mention {
            if has_type {
                let _ = body.read::<u8>("type");
            }
            let name = body.name("material (guessed from its form)", body.rest().len());
            return self.records.references.extend(name);
        }
        self.records.unknown_blocks.push(UnknownBlock { tag: block.tag, span: block.span() });
        if let Some(meaning) = meaning.filter(|meaning| !meaning.has_children() && body.log.wants_fields()) {
            return meaning.record(body);
        }
        if block.children.is_empty() {
            body.unknown("data");
        }
        self.collect(&block.children);
    }
}

impl Asset for Records {
    fn outline(&self, outline: &mut Outline) {
        outline.qualifier.clone_from(&self.library_name);
        for (index, name) in self.references.iter().enumerate() {
            let part = outline.define(Kind::Reference, index, name.value.clone(), name.span);
            part.is_qualified = name.value.contains(':');
            outline.refer(links::material(name));
        }
        for (index, material) in self.materials.iter().enumerate() {
            let part = outline.define(Kind::Material, index, material.name.clone(), material.span);
            part.is_damaged = material.damaged;
            part.is_qualified = self.is_qualified(material);
            part.meant_for = &[Kind::Model];
            if let Some(texture) = &material.texture {
                outline.refer(links::texture(texture));
            }
            if let Some(ramp) = &material.ramp {
                outline.refer(links::ramp(ramp));
            }
        }
        for (index, texture) in self.textures.iter().enumerate() {
            outline.define(Kind::Texture, index, texture.name.clone(), texture.span).is_damaged =
                texture.damaged;
            if let Some(map) = &texture.map {
                outline.refer(links::map(map, texture.slice.map(|slice| slice.value)));
            }
        }
        for (index, ramp) in self.ramps.iter().enumerate() {
            let part = outline.define(Kind::Ramp, index, ramp.name.clone(), ramp.span);
            part.is_damaged = !ramp.is_understood();
            part.checksum = Some(ramp.checksum());
        }
    }

    fn show(&self, part: &Part) -> Show {
        match part.kind {
            Kind::Model if self.drawn_geometry().is_some() => Show::Model,
            Kind::Model => Show::Sheet(Sheet { note: NO_MESH, ..SHEET }),
            Kind::Library => Show::Sheet(SHEET),
            Kind::Reference | Kind::Material => Show::Material,
            _ => Show::Picture,
        }
    }

    fn appearance(&self, part: &Part) -> Appearance {
        match part.kind {
            Kind::Material => {
                let material = &self.materials[part.index];
                let span = material.diffuse.as_ref().map(|diffuse| diffuse.span);
                Appearance::Colour(PlainColour { rgb: material.colour(), span })
            }
            Kind::Ramp => {
                let stops = &self.ramps[part.index].stops;
                Appearance::Ramp(Spanned { value: ColourRamp(stops.value.clone()), span: stops.span })
            }
            _ => Appearance::None,
        }
    }

    fn model(&self, file: &[u8], shaping: &Shaping) -> Option<Model> {
        Some(self.drawn_geometry()?.to_model(file, shaping))
    }

    fn material(&self, part: &Part, skin: Option<Skin>) -> Option<model::Material> {
        (part.kind == Kind::Material).then(|| material::convert(&self.materials[part.index], skin))
    }

    fn skin(&self, part: &Part, reading: Reading) -> Option<Skin> {
        (part.kind == Kind::Texture).then(|| material::skin(&self.textures[part.index], reading))
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match part.kind {
            Kind::Material => self.materials[part.index].facts(),
            Kind::Texture => self.textures[part.index].facts(),
            Kind::Ramp => self.ramps[part.index].facts(),
            Kind::Reference => Vec::new(),
            _ => self.facts_of_file(),
        }
    }
}
