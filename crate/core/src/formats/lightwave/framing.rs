//! The two ways in which chunks lie within a chunk.

use super::chunks::Chunk;
use crate::{
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Id, Width},
    },
};

pub const LEADING_FIELDS: &Id = b"    ";

type Content<'a> = &'a mut dyn FnMut(&Id, &mut Reader) -> Parsed<()>;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// Before LWO3: with short lengths, after their container's own fields.
    SubChunks,
    /// LWO3: with long lengths. A container is a FORM, whose own fields are in a chunk named by four spaces.
    Forms,
}

impl Framing {
    /// Calls `content` with each chunk that `r` has left. It sees a FORM as it would the same sub-chunk: by its
    /// type, with its own fields first.
    pub fn each(self, r: &mut Reader, content: Content) {
        match self {
            Self::SubChunks => iff::rest(r, Width::Short, content),
            Self::Forms => iff::rest(r, Width::Long, &mut |id, r| match id {
                b"FORM" => read_form(r, content),
                _ => content(id, r),
            }),
        }
    }

    /// As [`Self::each`], and returns the record of each chunk.
    pub fn record(self, r: &mut Reader, content: Content) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        self.each(r, &mut |id, r| {
            chunks.push(Chunk::read(id, r, &mut |r| content(id, r)));
            Ok(())
        });
        chunks
    }
}

fn read_form(r: &mut Reader, content: Content) -> Parsed<()> {
    let has_fields = r.rest().get(4..8) == Some(LEADING_FIELDS);
    let id = open_form(r)?;
    let start = r.offset();
    content(&id, r)?;
    if r.offset() == start && !has_fields {
        list_chunks(r);
    }
    Ok(())
}

/// Lists a FORM's chunks, without reading their meaning.
pub fn list_form(r: &mut Reader) -> Parsed<()> {
    r.id("type")?;
    list_chunks(r);
    Ok(())
}

/// Only the tree of fields needs that.
fn list_chunks(r: &mut Reader) {
    if r.log.wants_fields() {
        iff::rest(r, Width::Long, &mut |id, r| if id == b"FORM" { list_form(r) } else { Ok(()) });
    }
}

/// Reads a FORM's type, and moves on to its own fields.
pub fn open_form(r: &mut Reader) -> Parsed<Id> {
    let id = r.id("type")?;
    if r.rest().starts_with(LEADING_FIELDS) {
        r.bytes("ID and length of its fields", 8)?;
    }
    Ok(id)
}
