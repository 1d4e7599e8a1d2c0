//! The two ways in which chunks lie within a chunk.

use crate::read::{
    Parsed, Reader,
    iff::{self, Id, Width},
};

const LEADING_FIELDS: &Id = b"    ";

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
    pub fn each(self, r: &mut Reader, content: &mut dyn FnMut(&Id, &mut Reader) -> Parsed<()>) {
        match self {
            Self::SubChunks => iff::rest(r, Width::Short, content),
            Self::Forms => iff::rest(r, Width::Long, &mut |id, r| match id {
                b"FORM" => content(&open_form(r)?, r),
                _ => content(id, r),
            }),
        }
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
