//! What a file or part can show.

use super::{kind::Kind, search::Search};
use crate::{
    base::{Span, Spanned},
    image::ColourRamp,
    model::{AlphaMode, ImageId, Layer},
};

/// A kind of view.
pub(crate) enum Show {
    /// The image that its chain ends in, or else its [`Appearance`].
    Picture,
    /// A picture, and a preview on a shape.
    Material,
    /// The file's parts side by side.
    Sheet(Sheet),
    /// The file's lines, in the colours of a palette that this search finds.
    Lines { palette: &'static Search },
    /// The file's model.
    Model,
}

pub(crate) struct Sheet {
    pub headings: &'static [Heading],
    /// A line on what is not shown.
    pub note: &'static str,
    /// How to find a palette, if the parts need one.
    pub palette: Option<&'static Search>,
}

impl Sheet {
    pub const fn of(headings: &'static [Heading]) -> Self {
        Self { headings, note: "", palette: None }
    }
}

/// The parts of one kind on a sheet.
pub(crate) struct Heading {
    pub title: &'static str,
    pub kind: Kind,
    pub caption: Caption,
}

/// What a part's tile says under its name.
#[derive(Clone, Copy)]
pub(crate) enum Caption {
    None,
    /// What the part refers to.
    References,
    /// The part's label, and what refers to it.
    Users,
    /// Nothing, as the tile is that of the file which the part names.
    OfNamedFile,
}

/// What a part looks like without an image.
pub(crate) enum Appearance {
    None,
    Colour(PlainColour),
    Ramp(Spanned<ColourRamp>),
    /// The file's line drawing.
    Lines,
    /// The colour in a palette that its chain ends in.
    PaletteColour,
}

#[derive(Clone, Copy)]
pub(crate) struct PlainColour {
    pub rgb: [f32; 3],
    /// Absent where it is only the default.
    pub span: Option<Span>,
}

/// The one image layer of a material that is defined apart from any model.
pub(crate) struct Skin {
    pub layer: Layer,
    pub alpha_mode: AlphaMode,
}

impl Skin {
    /// What its layer calls its picture.
    pub const IMAGE: ImageId = ImageId::new(0);
}
