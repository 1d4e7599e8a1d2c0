//! A name in one part that stands for something else, and the words for when it stands for nothing.

use super::{kind::Kind, part::PartId, search::WantedFile};
use crate::{
    base::{Code, Name, Span},
    prelude::*,
};

#[derive(Debug, Clone)]
pub(crate) struct Reference {
    /// As it is written.
    pub name: Name,
    pub span: Span,
    pub rule: &'static Rule,
    /// Absent where it means something in its own file.
    pub file: Option<WantedFile>,
    pub part: WantedPart,
}

/// What a reference means within the file that it leads to.
#[derive(Debug, Clone)]
pub(crate) enum WantedPart {
    Id(PartId),
    /// Failing this name, a part of either file that bears the reference's whole name will do.
    Named(Kind, Name),
    /// A part of a file that has parts, or else the whole of it.
    IfDivided(Kind, Name),
    /// The whole file, if its palette reaches this index.
    PaletteEntry(u8),
}

impl WantedPart {
    pub const WHOLE_FILE: Self = Self::Id(PartId::WholeFile);
}

impl Reference {
    /// A step toward an image that its format has already followed.
    pub fn to_own_part(part: PartId, span: Span) -> Self {
        static RULE: Rule =
            Rule { branch: Branch::TowardPixels, no_file: None, no_part: None, is_listed: false };
        Self { name: Name::default(), span, rule: &RULE, file: None, part: WantedPart::Id(part) }
    }

    /// Whether it is the last step toward pixels: the name of a file, and of no record in it.
    pub fn names_an_image(&self) -> bool {
        let names_a_record = matches!(self.part, WantedPart::Named(..));
        self.rule.branch == Branch::TowardPixels && self.file.is_some() && !names_a_record
    }

    /// The name of the file that it needs.
    pub fn file_name(&self) -> &str {
        self.file.as_ref().map_or(&self.name, |file| &file.name)
    }

    /// The name of the part that it needs.
    pub fn part_name(&self) -> &str {
        match &self.part {
            WantedPart::Named(_, name) | WantedPart::IfDivided(_, name) => name,
            WantedPart::Id(_) | WantedPart::PaletteEntry(_) => &self.name,
        }
    }
}

/// What all references of one sort have in common.
#[derive(Debug)]
pub(crate) struct Rule {
    pub branch: Branch,
    /// What to say if no file answers. Absent where that is no fault.
    pub no_file: Option<Absence>,
    /// What to say if the file lacks the part.
    pub no_part: Option<Absence>,
    /// Whether a report lists it among its `links`.
    pub is_listed: bool,
}

/// A reference's place in a chain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Branch {
    /// It decides how the chain ends.
    TowardPixels,
    /// It is a link that leaves the ending as it is.
    Aside,
    /// It leads to a palette. The colour that it finds there is the link.
    Palette,
}

#[derive(Debug)]
pub(crate) struct Absence {
    pub code: Code,
    /// What the broken link is called.
    pub role: LinkRole,
    /// A sentence on what was looked for, given the path of the file that was searched, if any was.
    pub explain: fn(&Reference, &str) -> String,
    /// What sets its findings apart from others of the code. Those with one subject have one cause.
    pub subject: fn(&Reference) -> String,
}

impl Absence {
    pub const fn new(code: Code, role: LinkRole, explain: fn(&Reference, &str) -> String) -> Self {
        Self { code, role, explain, subject: |_| String::new() }
    }

    pub const fn about(self, subject: fn(&Reference) -> String) -> Self {
        Self { subject, ..self }
    }
}

/// What a link of a chain is.
#[apply(plain_data)]
#[derive(Copy, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum LinkRole {
    /// The image that a texture names.
    Map,
    /// A file of any kind.
    File,
    /// A colour that multiplies a picture.
    Tint,
    /// A colour that is shown instead of a picture.
    Diffuse,
    /// The picture whose palette is in use.
    Palette,
    /// A position in that palette.
    #[serde(rename = "palette index")]
    #[strum(serialize = "palette index")]
    PaletteIndex,
    /// A file or a part.
    #[serde(untagged)]
    #[strum(transparent)]
    Is(Kind),
}

impl LinkRole {
    pub(crate) const COLOUR: Self = Self::Is(Kind::Colour);

    /// The role as chains write it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
