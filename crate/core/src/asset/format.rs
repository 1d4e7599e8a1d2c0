//! How a format says what its files are, how to know one and how to read it.

use super::{content::Content, kind::Kind};
use crate::read::{Parsed, Reader};

/// A file format.
#[derive(Debug)]
pub struct Format {
    /// Its short name, such as `BSL`.
    pub name: &'static str,
    /// What its files are.
    pub kind: Kind,
    /// Its usual extensions, in lower case.
    pub extensions: &'static [&'static str],
    pub(crate) recognise: fn(head: &[u8], path: &str) -> bool,
    pub(crate) support: Support,
    /// Whether its files are lines of text.
    pub(crate) is_text: bool,
    /// The kinds of file that should name one of these. See [`super::Part::meant_for`].
    pub(crate) meant_for: &'static [Kind],
    /// A name that each of its files answers to, however damaged.
    pub(crate) alias: Option<&'static str>,
}

/// How far the core goes with a format.
#[derive(Debug)]
pub(crate) enum Support {
    Decoded(fn(Reader) -> Parsed<Content>),
    /// It walks the framing, and leaves what is inside to the host.
    Framed(fn(Reader) -> Parsed<Content>),
    /// It looks at the start of a file, and may report on that.
    Recognised(fn(&Format, &Reader)),
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Format {
    /// The format of a file that no other claims, and the defaults of all others.
    pub(crate) const UNKNOWN: Self = Self {
        name: "unknown",
        kind: Kind::Other,
        extensions: &[],
        recognise: |_, _| false,
        support: Support::Recognised(|_, _| {}),
        is_text: false,
        meant_for: &[],
        alias: None,
    };

    /// The defaults of a picture that an object may name.
    pub(crate) const IMAGE: Self = Self { kind: Kind::Image, meant_for: &[Kind::Object], ..Self::UNKNOWN };

    /// The defaults of a picture that a library may name too.
    pub(crate) const MAP: Self = Self { meant_for: &[Kind::Library, Kind::Object], ..Self::IMAGE };

    pub(crate) const TEXT: Self = Self { is_text: true, ..Self::UNKNOWN };

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Whether the core reads such files to their end. Of any other, the first [`crate::HEAD_BYTES`] are enough.
    pub fn needs_whole_file(&self) -> bool {
        !matches!(self.support, Support::Recognised(_))
    }

    /// Whether the core decodes their content. Of a PNG or JPEG, it checks only the framing.
    pub fn is_decoded(&self) -> bool {
        matches!(self.support, Support::Decoded(_))
    }
}
