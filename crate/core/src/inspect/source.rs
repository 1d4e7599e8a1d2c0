//! The image file that a part's picture comes from, and how the part colours it.

use super::{
    clips::{self, Adjustments},
    error::Result,
    files::Files,
    look::Look,
};
use crate::{
    asset::{
        Appearance, Branch,
        raster::{Palette, Reading, Style},
    },
    base::Span,
    catalog::{FileId, Target},
    image::{ColourRamp, Image, shades},
    prelude::*,
};

/// An image file's pixels, as some part shows them.
pub(super) struct Source {
    pub file: FileId,
    pub reading: Reading,
    /// What a grey slice goes through first.
    pub ramp: Option<Ramp>,
    /// The material's own colour, which multiplies a grey slice if the ramp is neutral or absent.
    pub tint: Option<[f32; 3]>,
    /// The palette that the user has applied to it.
    pub palette: Option<Rc<Palette>>,
    /// What is done to its colours last.
    pub adjustments: Option<Adjustments>,
}

pub(super) struct Ramp {
    pub part: Target,
    pub colours: ColourRamp,
    /// The bytes of its colours.
    pub span: Span,
}

impl Source {
    /// Nothing where the part's chain reaches no image that can be decoded.
    pub fn of(files: Files, target: Target, look: &Look) -> Result<Option<Self>> {
        let graph = files.graph;
        let Some(image) = graph.pixels_of(target).filter(|image| graph.can_decode(image.file)) else {
            return Ok(None);
        };
        if image != target && !graph.entry(image.file).has_content() {
            return Ok(None);
        }
        let own_reading = graph.part(image).reading;
        let is_users_choice = image == target && image.is_whole_file();
        let reading = if is_users_choice { look.reading } else { own_reading };
        let file = clips::file_of_frame(graph, target, look.shaping.frame).unwrap_or(image.file);
        let adjustments = Adjustments::toward_pixels(files, target)?;
        let palette = files.applied_palette(file)?;
        let mut source = Self { file, reading, ramp: None, tint: None, palette, adjustments };
        if own_reading.is_grey_slice() {
            source.colour(files, target, look)?;
        }
        Ok(Some(source))
    }

    /// A material brings its own ramp and tint. Anything else takes the ramp that the user chose.
    fn colour(&mut self, files: Files, target: Target, look: &Look) -> Result<()> {
        let material = files.material_of(target);
        let ramp = match material {
            Some(material) => files.graph.follow(material, Branch::Aside),
            None => look.ramp.as_ref().and_then(|address| files.graph.locate(address)),
        };
        if let Some(part) = ramp
            && let Appearance::Ramp(colours) = files.appearance(part)?
        {
            self.ramp = Some(Ramp { part, colours: colours.value, span: colours.span });
        }
        if let Some(material) = material
            && self.ramp.as_ref().is_none_or(|ramp| ramp.colours.is_neutral())
        {
            self.tint = Some(files.colour_of(material)?.rgb);
        }
        Ok(())
    }

    pub fn pixels(&self, files: Files) -> Result<Rc<Image>> {
        match &self.adjustments {
            Some(adjustments) => files.adjusted(self.file, self.style(), &adjustments.values()),
            None => files.decoded(self.file, self.style()),
        }
    }

    /// Its ramp, if that has colours to give.
    pub fn applied_ramp(&self) -> Option<&Ramp> {
        self.ramp.as_ref().filter(|ramp| ramp.colours.gives_colours())
    }

    pub fn is_coloured(&self) -> bool {
        self.ramp.is_some() || self.tint.is_some()
    }

    pub fn style(&self) -> Style {
        let ramp = self.ramp.as_ref().map(|ramp| &ramp.colours);
        let shades = self.is_coloured().then(|| shades(ramp, self.tint));
        Style { reading: self.reading, shades, palette: self.palette.clone() }
    }
}
