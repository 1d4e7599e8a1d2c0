//! What a file defines and what it names: all that the catalog knows of its content.

use crate::prelude::*;

/// What a file, or a part of one, is.
#[apply(keyword)]
pub enum Kind {
    /// A BGF file.
    Model,
    /// A LightWave object.
    Object,
    /// A BMF file.
    Library,
    /// A file of pixels.
    Image,
    /// A GIM file.
    Gauge,
    /// A GAT file.
    Table,
    /// A MOD file.
    Settings,
    /// A file that is none of ours.
    Other,
    /// A model's mention of a material.
    Reference,
    /// A MATERIAL record.
    Material,
    /// A TEXTURE record.
    Texture,
    /// A RAMP record.
    Ramp,
    /// One picture within a BSL.
    Slice,
    /// A LightWave surface.
    Surface,
    /// An image layer of a surface.
    Layer,
    /// A LightWave clip.
    Clip,
    /// A gauge's lines of one group.
    Lines,
    /// A colour group in a GAT.
    Group,
    /// A named colour in a GAT.
    Colour,
    /// A line of a MOD that names a file.
    Setting,
}

impl Kind {
    /// Every kind, in the order of declaration.
    pub const ALL: [Kind; 20] = {
        use Kind::*;
        [
            Model, Object, Library, Image, Gauge, Table, Settings, Other, Reference, Material, Texture, Ramp,
            Slice, Surface, Layer, Clip, Lines, Group, Colour, Setting,
        ]
    };

    /// The kind as addresses and reports write it.
    pub const fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; Kind::ALL.len()] = [
            "model", "object", "library", "image", "gauge", "table", "settings", "other", "reference", "material",
            "texture", "ramp", "slice", "surface", "layer", "clip", "lines", "group", "colour", "setting",
        ];
        NAMES[self as usize]
    }
}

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

/// A labelled value, for the details of a part or for one step of a trace.
#[apply(plain_data)]
#[derive(Default)]
pub struct Fact {
    /// What the value is.
    pub label: String,
    /// The value, for people.
    pub value: String,
    /// The bytes it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// The file that holds those bytes, where it is not the one on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The value as a CSS colour, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// The positions in `value` of the digits that matter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub marked: Vec<usize>,
}

impl Fact {
    pub(crate) fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value: value.into(), ..Self::default() }
    }

    /// A place in a file, in hexadecimal and decimal.
    pub(crate) fn offset(label: &str, span: Span) -> Self {
        Self::new(label, format!("0x{0:X} ({0})", span.start)).at(span)
    }

    /// A pixel, with its components.
    pub(crate) fn pixel(label: &str, pixel: crate::Rgba) -> Self {
        let components = &pixel[..if pixel[3] == 255 { 3 } else { 4 }];
        Self::new(label, crate::words::listed(components.iter().map(u8::to_string))).coloured(pixel)
    }

    pub(crate) fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub(crate) fn coloured(self, pixel: crate::Rgba) -> Self {
        Self { colour: Some(crate::pixels::css(pixel)), ..self }
    }
}
