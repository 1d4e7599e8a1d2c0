//! Facts that the traces of many formats share.

use crate::{
    asset::{Value, fact::Fact},
    base::{Span, words::hex},
    image::runs::Location,
    prelude::*,
};

/// The steps that find a stored value: where it is, and what is there.
pub(crate) fn stored(label: &str, file: &[u8], span: Span, in_run: bool) -> Option<[Fact; 2]> {
    let bytes = file.get(span.start..span.end)?;
    let value = if in_run {
        Value::Text(format!("{}, repeated by a run", hex(bytes)))
    } else {
        Value::Bytes(bytes.to_vec())
    };
    Some([Fact::offset("File offset", span), Fact::new(label, value).at(span)])
}

/// As [`stored`], for a value of `length` bytes that a stream has located.
pub(crate) fn stored_at(label: &str, file: &[u8], location: Location, length: usize) -> Option<[Fact; 2]> {
    stored(label, file, Span::at(location.offset, length), location.in_run)
}

/// Whether the pixels are packed, as the byte at `offset` says.
pub(crate) fn encoding_fact(is_packed: bool, offset: usize) -> Fact {
    Fact::new("Encoding", if is_packed { "run-length" } else { "raw" }).at(Span::at(offset, 1))
}
