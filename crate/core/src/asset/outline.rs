//! What a file defines and what it names: all that the catalog knows of its content.

use super::Kind;
use crate::{base::Span, prelude::*};

/// Something that a file defines.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub kind: Kind,
    pub name: String,
    pub span: Span,
    pub line: Option<usize>,
    /// The part's position among the document's records of its kind; for a slice, its type.
    pub index: usize,
    /// Whether it is known to hold something. A BSL has eight slices whatever its directory lists.
    pub listed: bool,
    /// Whether some of its fields were lost, so that what it leads to is not known.
    pub damaged: bool,
    /// Where its references start among the outline's.
    pub first_reference: usize,
}

/// What a name is the name of, which decides where it is looked for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Wants {
    /// Another part of the same file, by its position in the outline.
    Own(usize),
    /// A record in the same file, or in the library that qualifies the name.
    Record(Kind),
    /// A Division map, with the BITSLICE that selects from it.
    Map(Option<u8>),
    /// An image by a LightWave path.
    Picture,
    /// A colour group in any GAT.
    Group,
    /// A file by its name.
    File,
}

/// A name in one part that stands for something else.
#[derive(Debug, Clone)]
pub(crate) struct Reference {
    /// The position of the part that holds the name.
    pub from: usize,
    pub wants: Wants,
    pub name: String,
    pub span: Span,
}

/// A file's parts and references. Part 0 is the file itself, and references are in their parts' order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    pub parts: Vec<Part>,
    pub references: Vec<Reference>,
}

impl Outline {
    pub fn new(kind: Kind) -> Self {
        let mut outline = Self::default();
        outline.define(kind, 0, "", Span::default());
        outline
    }

    /// Adds a part, to which later references belong.
    pub fn define(&mut self, kind: Kind, index: usize, name: &str, span: Span) -> &mut Part {
        let position = self.parts.len();
        self.parts.push(Part {
            kind,
            name: name.to_owned(),
            span,
            line: None,
            index,
            listed: true,
            damaged: false,
            first_reference: self.references.len(),
        });
        &mut self.parts[position]
    }

    pub fn refer(&mut self, wants: Wants, name: &str, span: Span) {
        self.references.push(Reference { from: self.parts.len() - 1, wants, name: name.to_owned(), span });
    }
}
