//! IFF framing: chunks of a four-letter ID, a big-endian length and a body that is padded to an even size.

use super::{Parsed, Reader};
use crate::{
    base::{
        Code, Span, Spanned, limits,
        words::{counted, short_text},
    },
    prelude::*,
};

pub(crate) type Id = [u8; 4];

/// Reads the body of a chunk.
type Content<'a> = &'a mut dyn FnMut(&Id, &mut Reader) -> Parsed<()>;

/// The width of a chunk's length. IFF's own is long; LightWave's sub-chunks have short ones.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Width {
    Short,
    Long,
}

impl Width {
    fn header_bytes(self) -> usize {
        match self {
            Self::Short => 6,
            Self::Long => 8,
        }
    }
}

/// The FORM that a file consists of.
pub(crate) struct Form<'a> {
    /// Its type, such as `ILBM`.
    pub id: Spanned<Id>,
    /// What its length leaves for chunks.
    length: usize,
    /// Everything after its type.
    rest: Reader<'a>,
}

impl<'a> Form<'a> {
    /// Reads the header of a file that should be `format`, such as "a LightWave object".
    pub fn open(r: Reader<'a>, format: &str) -> Parsed<Self> {
        let mut r = r.big_endian();
        r.signature(format, b"FORM")?;
        let length = r.read::<u32>("length")? as usize;
        let id = r.id("form type")?;
        Ok(Self { id: r.behind(4).holding(id), length: length.saturating_sub(4), rest: r })
    }

    /// As [`each`], over the form's chunks. Reports a file that ends before the `noun` does, or goes on after it.
    pub fn each(&self, noun: &str, content: Content) {
        let mut after = self.rest;
        let chunks = after.split(self.length);
        each(chunks, Width::Long, content);
        if chunks.rest().len() < self.length {
            chunks.too_short(noun, self.length);
        } else if after.rest().len() > self.length % 2 {
            let message = format!("The {noun} is followed by {}.", counted(after.rest().len(), "more byte"));
            after.log.report(Code::TrailingBytes, after.rest_span(), message);
        }
    }
}

/// Calls `content` with each chunk in `r`. Whatever it leaves unread is listed as unknown,
/// and a fault in one chunk does not stop the next.
pub(crate) fn each(mut r: Reader, width: Width, content: Content) {
    while !r.is_done() && read_chunk(&mut r, width, content).is_ok() {}
}

/// As [`each`], over all that `r` has left.
pub(crate) fn rest(r: &mut Reader, width: Width, content: Content) {
    each(r.split(usize::MAX), width, content);
}

#[inline]
fn read_chunk(r: &mut Reader, width: Width, content: Content) -> Parsed<()> {
    r.log.count_block(r.rest_span())?;
    r.log.within(r.rest_span(), r.log.depth(), limits::NESTING, "levels of nested chunks")?;
    // Some writers leave a few zeros at the end of a container.
    if r.rest().len() < width.header_bytes() && r.rest().iter().all(|&byte| byte == 0) {
        r.log.framing("padding", r.split(usize::MAX).rest_span(), String::new);
        return Ok(());
    }
    let mut header = r.take("header of a chunk", width.header_bytes())?;
    let header_span = header.rest_span();
    let id = header.next::<u32>().unwrap_or(0).to_be_bytes();
    let length = match width {
        Width::Short => header.next::<u16>().unwrap_or(0).into(),
        Width::Long => header.next::<u32>().unwrap_or(0) as usize,
    };
    if length > r.rest().len() {
        r.too_short(&format!("{} chunk", short_text(&id)), length);
    }
    let mut body = r.split(length);
    let padding = r.split(length % 2).rest_span();

    if r.log.wants_fields() {
        let group = r.log.group(&short_text(&id), Span::from(header_span.start..r.offset()));
        r.log.framing("ID and length", header_span, || counted(length, "byte"));
        let _ = content(&id, &mut body);
        body.unknown("data");
        if !padding.is_empty() {
            r.log.framing("padding", padding, String::new);
        }
        group.label_from_content();
    } else {
        r.log.nested(|| drop(content(&id, &mut body)));
    }
    Ok(())
}

impl Reader<'_> {
    pub fn id(&mut self, name: &str) -> Parsed<Id> {
        let id: Id = self.take(name, 4)?.rest().try_into().unwrap_or_default();
        self.log.field(name, self.behind(4), || short_text(&id));
        Ok(id)
    }
}
