//! `DIV-BIZ2`: BGF models and BMF libraries, which share one grammar.

use super::{
    blocks::{Block, Role, Survey, framing_fact, tag},
    records::{Material, Ramp, Texture},
};
use crate::{
    asset::{
        Fact, Kind,
        outline::{Outline, Part, Wants},
    },
    base::{Span, Spanned, path, words::counted},
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Detail, Log, Parsed, Reader},
};

const SIGNATURE: &[u8] = b"DIV-BIZ2";

pub static BGF: Format =
    Format { name: "BGF", kind: Kind::Model, extensions: &["bgf"], recognise: is_model, read: Some(read) };
pub static BMF: Format = Format {
    name: "BMF",
    kind: Kind::Library,
    extensions: &["bmf"],
    recognise: |head, _| head.starts_with(SIGNATURE),
    read: Some(read),
};

/// The tag of FILETYPE is unknown, so the extension names the kind. Without one, a library is a file with records.
fn is_model(head: &[u8], path: &str) -> bool {
    if !head.starts_with(SIGNATURE) || path::has_extension(path, BMF.extensions) {
        return false;
    }
    path::has_extension(path, BGF.extensions) || {
        let log = Log::new(path, Detail::Values);
        let survey = Survey::best(Reader::new(head, &log).within(Span::from(SIGNATURE.len()..head.len())));
        Block::find(&survey.blocks, &|block| block.role == Role::Record).is_none()
    }
}

/// Everything described in a model or library, wherever in the file it occurs.
#[derive(Default)]
pub struct Records {
    pub framing: &'static str,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub ramps: Vec<Ramp>,
    /// Each `library:material` that a model names, once.
    pub references: Vec<Spanned<String>>,
    pub unknown_blocks: Vec<UnknownBlock>,
}

/// A block whose tag is not described.
#[apply(plain_data)]
pub struct UnknownBlock {
    /// Its tag.
    pub tag: u32,
    /// Its header and body.
    pub span: Span,
}

fn read(mut r: Reader) -> Parsed<Content> {
    r.signature("a Division model or library", SIGNATURE)?;
    let survey = Survey::settle(r);
    let mut records = Records { framing: survey.framing.name, ..Records::default() };
    records.collect(&r, &survey.blocks);
    if *Format::of(r.log.path(), r.file) == BMF {
        // In a library, text with a colon is more likely a comment.
        records.references.clear();
    }
    let mut seen = hashbrown::HashSet::new();
    records.references.retain(|reference| seen.insert(reference.value.to_ascii_lowercase()));
    Ok(Content::Records(records))
}

impl Records {
    fn collect(&mut self, r: &Reader, blocks: &[Block]) {
        for block in blocks {
            block.open(r, &mut |mut body| match (block.role, block.tag) {
                (Role::Record, tag::TEXTURE) => {
                    let texture = self.record(r, block, Texture::new(block), Texture::read_field);
                    self.textures.push(texture);
                }
                (Role::Record, tag::MATERIAL) => {
                    let material = self.record(r, block, Material::new(block), Material::read_field);
                    self.materials.push(material);
                }
                (Role::Record, _) => {
                    let ramp = self.record(r, block, Ramp::new(block), Ramp::read_field);
                    self.ramps.push(ramp);
                }
                (Role::Reference(type_bytes), _) => {
                    if type_bytes > 0 {
                        let _ = body.read::<u8>("type");
                    }
                    self.references.extend(body.text("material (guessed from its form)", body.rest().len()));
                }
                _ => {
                    self.unknown_blocks.push(UnknownBlock { tag: block.tag, span: block.span() });
                    if block.children.is_empty() {
                        body.unknown("data");
                    }
                    self.collect(r, &block.children);
                }
            });
        }
    }

    fn record<T>(
        &mut self,
        r: &Reader,
        block: &Block,
        mut record: T,
        field: fn(&mut T, u32, &mut Reader) -> Parsed<()>,
    ) -> T {
        for child in &block.children {
            if child.role != Role::Field {
                self.collect(r, core::slice::from_ref(child));
                continue;
            }
            child.open(r, &mut |mut body| {
                // Half a name would be a wrong name.
                if child.is_whole() {
                    let _ = field(&mut record, child.tag, &mut body);
                }
                body.unknown("data");
            });
        }
        record
    }
}

impl Outlined for Records {
    fn outline(&self, outline: &mut Outline) {
        for (index, Spanned { value, span }) in self.references.iter().enumerate() {
            outline.define(Kind::Reference, index, value, *span);
            outline.refer(Wants::Record(Kind::Material), value, *span);
        }
        for (index, material) in self.materials.iter().enumerate() {
            outline.define(Kind::Material, index, &material.name, material.span).damaged = material.damaged;
            for (kind, name) in [(Kind::Texture, &material.texture), (Kind::Ramp, &material.ramp)] {
                if let Some(Spanned { value, span }) = name {
                    outline.refer(Wants::Record(kind), value, *span);
                }
            }
        }
        for (index, texture) in self.textures.iter().enumerate() {
            outline.define(Kind::Texture, index, &texture.name, texture.span).damaged = texture.damaged;
            if let Some(Spanned { value, span }) = &texture.map {
                let slice = texture.slice.map(|slice| u8::try_from(slice.value).unwrap_or(u8::MAX));
                outline.refer(Wants::Map(slice), value, *span);
            }
        }
        for (index, ramp) in self.ramps.iter().enumerate() {
            outline.define(Kind::Ramp, index, &ramp.name, ramp.span).damaged = ramp.stops.value.is_empty();
        }
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match part.kind {
            Kind::Material => self.materials[part.index].facts(),
            Kind::Texture => self.textures[part.index].facts(),
            Kind::Ramp => self.ramps[part.index].facts(),
            Kind::Reference => Vec::new(),
            _ => {
                let unknown = Fact::new("Not described", counted(self.unknown_blocks.len(), "block"));
                vec![
                    framing_fact(self.framing),
                    Fact { span: self.unknown_blocks.first().map(|block| block.span), ..unknown },
                ]
            }
        }
    }
}
