//! What a file defines and what it names: all that the catalog knows of its content.

use core::ops::Range;

use super::{
    kind::Kind,
    part::{Part, PartId},
    reference::Reference,
};
use crate::{
    base::{Key, Name, Span},
    prelude::*,
};

/// A file's parts and references.
#[derive(Debug, Clone)]
pub(crate) struct Outline {
    /// The file itself, and then its parts in the order that they were defined.
    parts: Vec<Part>,
    /// For each of `parts`, where its references start.
    first_references: Vec<usize>,
    references: Vec<Reference>,
    names_a_sequence: bool,
    /// What the file itself calls parts that go by a number.
    labels: Vec<(PartId, String)>,
    /// Names that the file answers to besides its own.
    pub aliases: Vec<Key>,
    /// What qualifies the names of its parts in reports, where that is not its path.
    pub qualifier: Option<String>,
    /// How many colours its own palette has.
    pub palette_len: usize,
    /// Whether its pixels are indices, which any palette can colour.
    pub is_indexed: bool,
}

impl Outline {
    pub fn new(kind: Kind) -> Self {
        Self {
            parts: vec![Part::new(kind, 0, Name::default(), Span::default())],
            first_references: vec![0],
            references: Vec::new(),
            names_a_sequence: false,
            labels: Vec::new(),
            aliases: Vec::new(),
            qualifier: None,
            palette_len: 0,
            is_indexed: false,
        }
    }

    /// The id that the next part will get.
    pub fn next_id(&self) -> PartId {
        PartId::at(self.parts.len())
    }

    /// Adds a part, to which later references belong.
    pub fn define(&mut self, kind: Kind, index: usize, name: impl Into<Name>, span: Span) -> &mut Part {
        let id = self.next_id();
        self.parts.push(Part::new(kind, index, name.into(), span));
        self.first_references.push(self.references.len());
        self.part_mut(id)
    }

    /// Adds a reference to the part that was defined last.
    pub fn refer(&mut self, reference: Reference) {
        self.names_a_sequence |= reference.file.as_ref().is_some_and(|file| file.sequence.is_some());
        self.references.push(reference);
    }

    /// Labels the part that was defined last.
    pub fn set_label(&mut self, label: &str) {
        self.labels.push((PartId::at(self.parts.len() - 1), label.to_owned()));
    }

    pub fn label(&self, id: PartId) -> Option<&str> {
        let (_, label) = self.labels.iter().find(|(part, _)| *part == id)?;
        Some(label)
    }

    /// Gives back the room for more parts, since a catalog keeps thousands of outlines.
    pub fn shrink_to_fit(&mut self) {
        self.parts.shrink_to_fit();
        self.first_references.shrink_to_fit();
        self.references.shrink_to_fit();
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.parts[id.position()]
    }

    pub fn part_mut(&mut self, id: PartId) -> &mut Part {
        &mut self.parts[id.position()]
    }

    /// The file itself, and then its parts.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (PartId, &Part)> {
        self.parts.iter().enumerate().map(|(position, part)| (PartId::at(position), part))
    }

    pub fn has_parts(&self) -> bool {
        self.parts.len() > 1
    }

    /// Whether any reference is to the first frame of an image sequence.
    pub fn names_a_sequence(&self) -> bool {
        self.names_a_sequence
    }

    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// The positions of one part's references.
    #[inline(always)]
    pub fn references_of(&self, id: PartId) -> Range<usize> {
        let start = self.first_references[id.position()];
        let next_start = self.first_references.get(id.position() + 1);
        start..next_start.copied().unwrap_or(self.references.len())
    }
}
