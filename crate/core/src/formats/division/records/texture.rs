use super::fields::{self, Record};
use crate::{
    asset::{Fact, Value},
    base::{Name, Span, Spanned},
    formats::division::tags::Tag,
    prelude::*,
    read::{Parsed, Reader},
};

const ALPHA_MODES: &[&str] = &["blend", "cut", "blendcut"];
const WRAP_MODES: &[&str] = &["repeat", "clamp", "select"];

/// A TEXTURE record: a map's name, and how to sample it. Enumerations are raw numbers.
#[apply(plain_data)]
#[derive(Default)]
pub struct Texture {
    /// Its name within the library.
    pub name: Name,
    /// The whole record.
    pub span: Span,
    /// Whether some of the record is lost.
    pub damaged: bool,
    /// The image's name, without an extension.
    pub map: Option<Spanned<Name>>,
    /// BITSLICE: the slice type to take from a BSL.
    pub slice: Option<Spanned<u32>>,
    /// The filter for a shrunken image.
    pub minify: Option<Spanned<u32>>,
    /// The filter for an enlarged image.
    pub magnify: Option<Spanned<u32>>,
    /// Blend, cut or blendcut.
    pub alpha: Option<Spanned<u32>>,
    /// Repeat, clamp or select, across.
    pub wrap_u: Option<Spanned<u32>>,
    /// Repeat, clamp or select, down.
    pub wrap_v: Option<Spanned<u32>>,
    /// DETAIL's bytes, whose layout is not described.
    pub detail: Option<Spanned<Vec<u8>>>,
}

impl Record for Texture {
    fn new(span: Span, damaged: bool) -> Self {
        Self { span, damaged, ..Self::default() }
    }

    fn read_field(&mut self, tag: Tag, r: &mut Reader) -> Parsed<()> {
        match tag {
            Tag::Name => self.name = fields::name(r)?.value,
            Tag::TextureMap => self.map = fields::reference(r)?,
            Tag::Minify => self.minify = fields::number(r, &[])?,
            Tag::Magnify => self.magnify = fields::number(r, &[])?,
            Tag::Alpha => self.alpha = fields::number(r, ALPHA_MODES)?,
            Tag::WrapU => self.wrap_u = fields::number(r, WRAP_MODES)?,
            Tag::WrapV => self.wrap_v = fields::number(r, WRAP_MODES)?,
            Tag::Detail => self.detail = Some(r.rest_span().holding(r.rest().to_vec())),
            Tag::Bitslice => self.slice = fields::number(r, &[])?,
            _ => {}
        }
        Ok(())
    }

    fn facts(&self) -> Vec<Fact> {
        let facts = [
            fields::reference_fact("Map", &self.map),
            number_fact("Slice", self.slice, &[]),
            number_fact("Alpha", self.alpha, ALPHA_MODES),
            number_fact("Wrap across", self.wrap_u, WRAP_MODES),
            number_fact("Wrap down", self.wrap_v, WRAP_MODES),
            number_fact("Minify", self.minify, &[]),
            number_fact("Magnify", self.magnify, &[]),
            self.detail
                .as_ref()
                .map(|detail| Fact::new("Detail", Value::Bytes(detail.value.clone())).at(detail.span)),
        ];
        facts.into_iter().flatten().collect()
    }
}

fn number_fact(label: &str, number: Option<Spanned<u32>>, meanings: &[&str]) -> Option<Fact> {
    let Spanned { value, span } = number?;
    let text = match meanings.get(value as usize) {
        Some(meaning) => format!("{value} (guessed: {meaning})"),
        None => value.to_string(),
    };
    Some(Fact::new(label, text).at(span))
}
