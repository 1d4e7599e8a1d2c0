//! The flat picture of anything that has one.

use super::{
    error::{Error, Result},
    files::Files,
    gauge::{Drawing, FULL_SIDE},
    look::{Look, ShownChannel},
    pen::Pens,
    source::Source,
};
use crate::{
    asset::{Appearance, Kind},
    base::Spanned,
    catalog::Target,
    image::{ColourRamp, Image, Rgba, from_unit},
    prelude::*,
};

const SWATCH_SIDE: usize = 64;
const RAMP_WIDTH: usize = 256;

/// A part as a look shows it, before any pixel is made.
pub(super) struct FlatPicture<'a> {
    pub files: Files<'a>,
    pub target: Target,
    pub source: Option<Source>,
    pub look: &'a Look,
}

/// What a picture is made from where no image file gives it.
pub(super) enum Plain {
    /// A material's own colour.
    Diffuse {
        material: Target,
        rgb: [f32; 3],
    },
    /// The colour that the part's chain finds in a palette.
    Pen,
    Lines(Drawing),
    Ramp(Spanned<ColourRamp>),
}

impl Plain {
    /// Its width and height at full size.
    pub fn size(&self) -> [usize; 2] {
        match self {
            Self::Diffuse { .. } | Self::Pen => [SWATCH_SIDE; 2],
            Self::Lines(drawing) => drawing.size(),
            Self::Ramp(_) => [RAMP_WIDTH, SWATCH_SIDE],
        }
    }
}

impl<'a> FlatPicture<'a> {
    pub fn of(files: Files<'a>, target: Target, look: &'a Look) -> Result<Self> {
        Ok(Self { files, target, source: Source::of(files, target, look)?, look })
    }

    /// At full size, in the channels that the look shows.
    pub fn shown(&self) -> Result<Rc<Image>> {
        let image = self.image(FULL_SIDE)?;
        match self.look.channel {
            ShownChannel::OfPicture(channel) => Ok(Rc::new(image.channel(channel))),
            ShownChannel::All | ShownChannel::OfMaterial(_) => Ok(image),
        }
    }

    /// No larger than `side` either way.
    pub fn thumbnail(&self, side: usize) -> Result<Image> {
        let side = side.clamp(1, FULL_SIDE);
        if let Some(source) = self.source.as_ref().filter(|source| source.adjustments.is_none()) {
            let opened = self.files.open(source.file)?;
            if let Some(raster) = opened.document.raster().filter(|raster| raster.offers(source.reading)) {
                return Ok(raster.thumbnail(&opened.bytes, &source.style(), side));
            }
        }
        Ok(self.image(side)?.thumbnail(side))
    }

    /// `side` is the size for a line drawing, which has none of its own.
    pub fn image(&self, side: usize) -> Result<Rc<Image>> {
        match &self.source {
            Some(source) => source.pixels(self.files),
            None => self.without_source(side).map(Rc::new),
        }
    }

    fn without_source(&self, side: usize) -> Result<Image> {
        match self.plain()? {
            Plain::Diffuse { rgb, .. } => Ok(swatch(from_unit(rgb))),
            Plain::Pen => Ok(swatch(Pens::new(self.files).of(self.target)?.colour)),
            Plain::Lines(drawing) => drawing.rasterise(side),
            Plain::Ramp(ramp) => Ok(bar(&ramp.value)),
        }
    }

    /// For a picture without a source.
    pub fn plain(&self) -> Result<Plain> {
        let Self { files, target, .. } = *self;
        if matches!(files.graph.kind(target), Kind::Image | Kind::Other) {
            return Err(files.unreadable(target.file));
        }
        let part = files.meant_by(target);
        match files.appearance(part)? {
            Appearance::Colour(colour) => Ok(Plain::Diffuse { material: part, rgb: colour.rgb }),
            Appearance::PaletteColour => Ok(Plain::Pen),
            Appearance::Lines => Drawing::of(files, target.file, self.look).map(Plain::Lines),
            Appearance::Ramp(ramp) if ramp.value.gives_colours() => Ok(Plain::Ramp(ramp)),
            Appearance::Ramp(_) => Err(Error::RampNotUnderstood(files.graph.part(target).name.to_string())),
            Appearance::None => Err(self.why_none()),
        }
    }

    fn why_none(&self) -> Error {
        let graph = self.files.graph;
        let entry = graph.entry(self.target.file);
        match entry.first_error() {
            Some(error) if !entry.has_content() => error.clone().into(),
            _ => Error::NoPicture(graph.title(self.target)),
        }
    }
}

fn swatch(colour: Rgba) -> Image {
    Image::from_fn(SWATCH_SIDE, SWATCH_SIDE, &|_, _| colour)
}

/// How far along a ramp a column of its picture is.
pub(super) fn bar_position(x: usize) -> f32 {
    x as f32 / (RAMP_WIDTH - 1) as f32
}

fn bar(ramp: &ColourRamp) -> Image {
    let colour_at = |x: usize| ramp.at(bar_position(x)).unwrap_or_default();
    Image::from_fn(RAMP_WIDTH, SWATCH_SIDE, &|x, _| from_unit(colour_at(x)))
}
