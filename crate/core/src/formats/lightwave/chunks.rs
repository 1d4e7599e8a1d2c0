//! A record of every chunk of a surface, so that none can be dropped without a word.

use crate::{
    base::Span,
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Id, Width},
    },
};

#[derive(Clone, Copy)]
pub struct Chunk {
    /// For a FORM, its type.
    pub id: Id,
    /// Its data.
    pub span: Span,
    pub place: Place,
    pub outcome: Outcome,
}

/// An ID means one thing in a block's header, and another beside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Header,
    Body,
}

/// What reading made of a chunk.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Read,
    /// Nothing was taken from it.
    Skipped,
    /// It is damaged, or past a limit, as a finding says.
    Refused,
}

impl Chunk {
    /// Has `read` read the chunk whose data `r` holds.
    pub fn read(id: &Id, r: &mut Reader, read: &mut dyn FnMut(&mut Reader) -> Parsed<()>) -> Self {
        let span = r.rest_span();
        let form_type = r.rest().first_chunk().filter(|_| id == b"FORM").copied();
        let outcome = match read(r) {
            Err(_) => Outcome::Refused,
            // A FORM is walked only when its fields are wanted.
            Ok(()) if r.offset() == span.start || form_type.is_some() => Outcome::Skipped,
            Ok(()) => Outcome::Read,
        };
        Self { id: form_type.unwrap_or(*id), span, place: Place::Body, outcome }
    }
}

/// As [`iff::rest`], and returns the record of each chunk.
pub fn rest(
    r: &mut Reader,
    width: Width,
    content: &mut dyn FnMut(&Id, &mut Reader) -> Parsed<()>,
) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    iff::rest(r, width, &mut |id, r| {
        chunks.push(Chunk::read(id, r, &mut |r| content(id, r)));
        Ok(())
    });
    chunks
}
