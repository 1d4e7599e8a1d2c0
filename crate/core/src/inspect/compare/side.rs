//! One of the two things compared.

use super::{align, stretch::Stretch};
use crate::{
    asset::{Outline, Part, PartId, Role},
    base::{Span, path},
    formats::Document,
    prelude::*,
};

/// One of two files to compare.
#[derive(Clone, Copy)]
pub struct Compared<'a> {
    /// What its facts call it. The extension helps to tell its format.
    pub path: &'a str,
    /// All of it.
    pub bytes: &'a [u8],
}

/// A file that has been read, or one of its parts.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub file: Compared<'a>,
    pub document: &'a Document,
    pub outline: &'a Outline,
    pub part: PartId,
}

impl<'a> Side<'a> {
    pub fn is_file(self) -> bool {
        self.part == PartId::WholeFile
    }

    pub fn whole(self) -> Self {
        Self { part: PartId::WholeFile, ..self }
    }

    pub fn definition(self) -> &'a Part {
        self.outline.part(self.part)
    }

    pub fn title(self) -> String {
        if self.is_file() { path::file_name(self.file.path).to_owned() } else { self.definition().title() }
    }

    pub fn stretch(self, span: Span) -> Stretch<'a> {
        Stretch::new(self.file.bytes, span)
    }

    /// The bytes that define it. A slice's bits lie all through its file.
    pub fn own_bytes(self) -> Stretch<'a> {
        let part = self.definition();
        let is_spread = self.is_file() || part.kind.role() == Role::Pixels;
        self.stretch(if is_spread { Span::at(0, usize::MAX) } else { part.span })
    }

    /// The files and all their parts, each with the other file's of the same kind and name.
    pub fn twins(self, other: Self) -> Vec<[Option<Self>; 2]> {
        let sides = [self, other];
        let names = sides.map(Self::names_of_parts);
        let [ours, theirs] =
            names.each_ref().map(|names| names.iter().map(String::as_bytes).collect::<Vec<_>>());
        let part_at = |nth: usize, position| Self { part: PartId::at(position), ..sides[nth] };
        let pairs = align::pairs(&ours, &theirs).into_iter();
        pairs.map(|[own, twin]| [own.map(|at| part_at(0, at)), twin.map(|at| part_at(1, at))]).collect()
    }

    fn names_of_parts(self) -> Vec<String> {
        self.outline.parts().map(|(_, part)| format!("{}:{}", part.kind, &*part.key)).collect()
    }
}
