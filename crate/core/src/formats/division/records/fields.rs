//! The values that records hold.

use crate::{
    asset::Fact,
    base::{Code, Name, Span, Spanned, words::decimals},
    formats::division::tags::Tag,
    prelude::*,
    read::{Parsed, Reader},
};

pub(super) type Floats = Option<Spanned<Vec<f32>>>;

const MOST_FLOATS: usize = 4;

pub(crate) trait Record {
    /// A record with no fields yet.
    fn new(span: Span, is_damaged: bool) -> Self;

    /// Reads one field. A tag that belongs to another kind of record is left unread.
    fn read_field(&mut self, tag: Tag, r: &mut Reader) -> Parsed<()>;

    fn facts(&self) -> Vec<Fact>;
}

pub(super) fn name(r: &mut Reader) -> Parsed<Spanned<Name>> {
    let name = r.name("name", r.rest().len())?;
    Ok(name.span.holding(name.value.trimmed()))
}

/// The name of something else, where an empty one names nothing.
pub(super) fn reference(r: &mut Reader) -> Parsed<Option<Spanned<Name>>> {
    Ok(Some(name(r)?).filter(|name| !name.value.is_empty()))
}

pub(super) fn reference_fact(label: &str, name: &Option<Spanned<Name>>) -> Option<Fact> {
    name.as_ref().map(|name| Fact::new(label, name.value.text()).at(name.span))
}

/// An integer as wide as its block, which may stand for one of `meanings`.
pub(super) fn number(r: &mut Reader, meanings: &[&str]) -> Parsed<Option<Spanned<u32>>> {
    let span = r.rest_span();
    let value = match span.len() {
        2 => r.read::<u16>("value")?.into(),
        4 => r.read("value")?,
        _ => r.read::<u8>("value")?.into(),
    };
    if let Some(meaning) = meanings.get(value as usize) {
        r.log.annotate(|| format!("guessed: {meaning}"));
    }
    Ok(Some(span.holding(value)))
}

/// From `least` to four finite floats.
pub(super) fn floats(r: &mut Reader, least: usize) -> Parsed<Floats> {
    let count = (r.rest().len() / size_of::<f32>()).clamp(least, MOST_FLOATS);
    let mut list = r.take("numbers", count * size_of::<f32>())?;
    let span = list.rest_span();
    let values: Vec<f32> = core::iter::from_fn(|| list.next()).collect();
    r.log.field("numbers", span, || decimals(&values));
    if values.iter().any(|value| !value.is_finite()) {
        let message = format!("A colour holds {}, so it is ignored.", decimals(&values));
        return Err(r.log.report(Code::BadValue, span, message));
    }
    Ok(Some(span.holding(values)))
}

/// The first three numbers of a colour field.
pub(crate) fn rgb(field: &Floats) -> Option<[f32; 3]> {
    field.as_ref()?.value.first_chunk().copied()
}
