//! The flat picture of anything that has one, and the trace of each of its pixels.

use super::{Inspector, Look, pen::Pens};
use crate::{
    asset::{Branch, Fact, Kind},
    base::words::decimals,
    catalog::{Address, FileId, Target, explain},
    formats::{
        division::{
            bsl,
            records::{Colouring, Material, Ramp},
        },
        images::{Reading, Style},
    },
    image::{CLEAR, Image, Rgba, from_unit},
    prelude::*,
};

const SWATCH_SIDE: usize = 64;

/// An image file's pixels, as some part shows them.
pub(super) struct Source {
    pub file: FileId,
    pub style: Style,
    /// The steps from a grey level to its colour, with the parts that give them.
    colouring: Option<(Colouring, Option<Target>)>,
}

impl Inspector<'_> {
    pub(super) fn material(self, target: Target) -> Result<Material, String> {
        self.record(target, |records, index| records.materials[index].clone())
    }

    pub(super) fn ramp(self, target: Target) -> Result<Ramp, String> {
        self.record(target, |records, index| records.ramps[index].clone())
    }

    pub(super) fn record<T>(
        self,
        target: Target,
        take: fn(&crate::formats::division::biz::Records, usize) -> T,
    ) -> Result<T, String> {
        let opened = self.open(target.file)?;
        let records = opened.document.records().ok_or_else(|| {
            opened.document.refusal(self.catalog.path(target.file), "a library").to_string()
        })?;
        Ok(take(records, self.catalog.part(target).index))
    }

    /// The material that a part is, or that a model's reference stands for.
    pub(super) fn material_of(self, target: Target) -> Option<Target> {
        let is_division = matches!(self.catalog.part(target).kind, Kind::Reference | Kind::Material);
        let mut parts = self.catalog.descent(target, Branch::TowardPixels);
        parts.find(|&part| is_division && self.catalog.kind(part) == Kind::Material)
    }

    /// Nothing where the part's chain reaches no image that can be decoded.
    pub(super) fn source(self, target: Target, look: &Look) -> Result<Option<Source>, String> {
        let catalog = self.catalog;
        let Some(image) = catalog.pixels_of(target).filter(|image| catalog.can_decode(image.file)) else {
            return Ok(None);
        };
        if image != target && !catalog.entry(image.file).has_content() {
            return Ok(None);
        }
        let slice = (!image.is_whole_file()).then(|| catalog.part(image).index as u8);
        let reading = match slice {
            Some(slice) => Reading::Slice(slice),
            None if image == target => look.reading.parse::<Reading>().map_err(|error| error.to_string())?,
            None => Reading::Usual,
        };
        let mut source = Source { file: image.file, style: reading.into(), colouring: None };
        if slice.is_some_and(|slice| bsl::grey_slices(slice).len() == 1) {
            let material = self.material_of(target);
            let ramp = match material {
                Some(material) => catalog.follow(material, Branch::Aside),
                None => look
                    .ramp
                    .as_ref()
                    .and_then(|address| catalog.locate(address))
                    .filter(|&ramp| catalog.part(ramp).kind == Kind::Ramp),
            };
            if material.is_some() || ramp.is_some() {
                let diffuse = material
                    .map(|material| self.material(material))
                    .transpose()?
                    .map(|material| material.colour());
                let colouring = Colouring::new(ramp.map(|ramp| self.ramp(ramp)).transpose()?, diffuse);
                (source.style.shades, source.colouring) = (Some(colouring.shades()), Some((colouring, ramp)));
            }
        }
        Ok(Some(source))
    }

    pub(super) fn decoded(self, file: FileId, style: Style) -> Result<Rc<Image>, String> {
        self.cache.image(file, style, &|| {
            let (opened, entry, mut image) = (self.open(file)?, self.catalog.entry(file), Image::default());
            if entry.format.is_decoded() || !entry.has_content() {
                opened
                    .document
                    .draw_into(&entry.path, &opened.bytes, &style, &mut image)
                    .map_err(|finding| finding.to_string())?;
                return Ok(image);
            }
            self.store
                .decode(&opened.bytes)
                .map_err(|reason| format!("{} could not be decoded: {reason}.", entry.path))
        })
    }

    fn whole_picture(self, target: Target, look: &Look, side: usize) -> Result<Rc<Image>, String> {
        self.picture_from(self.source(target, look)?.as_ref(), target, look, side)
    }

    fn picture_from(
        self,
        source: Option<&Source>,
        target: Target,
        look: &Look,
        side: usize,
    ) -> Result<Rc<Image>, String> {
        let flat = |colour: Rgba| Image::from_fn(SWATCH_SIDE, SWATCH_SIDE, &|_, _| colour);
        if let Some(source) = source {
            return self.decoded(source.file, source.style);
        }
        Ok(Rc::new(match (self.catalog.part(target).kind, self.material_of(target)) {
            (_, Some(material)) => flat(from_unit(self.material(material)?.colour())),
            (Kind::Ramp, _) => {
                let ramp = self.ramp(target)?;
                if !ramp.is_understood() {
                    return Err(format!("The ramp \"{}\" has no colours that are understood.", ramp.name));
                }
                Image::from_fn(256, SWATCH_SIDE, &|x, _| {
                    from_unit(ramp.at(x as f32 / 255.0).unwrap_or_default())
                })
            }
            (Kind::Gauge | Kind::Lines, _) => self
                .drawing_of(target, look)?
                .rasterise(side)
                .map_err(|excess| format!("{}: {excess}", self.catalog.path(target.file)))?,
            (Kind::Group | Kind::Colour, _) => flat(Pens::new(self).of(target)?.colour),
            (Kind::Surface, _) => flat(from_unit(self.surface_colour(target)?)),
            (Kind::Image | Kind::Other, _) => return Err(explain::why_unreadable(self.catalog, target.file)),
            _ => return Err(format!("{} leads to no picture.", self.catalog.title(target))),
        }))
    }

    /// An image, a slice, a texture, a material as it colours its texture, a ramp, or a gauge.
    pub fn picture(self, address: &Address, look: &Look) -> Result<Rc<Image>, String> {
        let image = self.whole_picture(self.locate(address)?, look, 1024)?;
        let channel = ["r", "g", "b", "a"].iter().position(|name| *name == look.channel);
        Ok(channel.map_or_else(|| image.clone(), |channel| Rc::new(image.channel(channel))))
    }

    /// The picture, no larger than `side` either way.
    pub fn thumbnail(self, address: &Address, look: &Look, side: usize) -> Result<Image, String> {
        let side = side.clamp(1, 1024);
        let target = self.locate(address)?;
        let source = self.source(target, look)?;
        if let Some(Source { file, style, .. }) = &source {
            let opened = self.open(*file)?;
            if let Some(raster) = opened.document.raster().filter(|raster| raster.offers(style.reading)) {
                return Ok(raster.thumbnail(&opened.bytes, style, side));
            }
        }
        Ok(self.picture_from(source.as_ref(), target, look, side)?.thumbnail(side))
    }

    /// How the pixel at `x`, `y` of the picture came to be, from the file's bytes to the result.
    pub fn trace(self, address: &Address, look: &Look, x: usize, y: usize) -> Result<Vec<Fact>, String> {
        let target = self.locate(address)?;
        let source = self.source(target, look)?;
        let result = self
            .picture_from(source.as_ref(), target, look, 1)?
            .get(x, y)
            .ok_or("That is outside the picture.")?;
        let in_file =
            |fact: Fact, file: FileId| Fact { file: Some(self.catalog.entry(file).path.to_string()), ..fact };
        let diffuse = |label: &str| -> Result<Option<Fact>, String> {
            let Some(part) = self.material_of(target) else { return Ok(None) };
            let material = self.material(part)?;
            let fact = Fact::new(label, decimals(&material.colour())).coloured(from_unit(material.colour()));
            Ok(Some(in_file(
                fact.at(material.diffuse.map_or(material.span, |diffuse| diffuse.span)),
                part.file,
            )))
        };
        let mut steps = Vec::new();
        let Some(Source { file, style, colouring }) = source else {
            steps.extend(diffuse("Diffuse")?);
            steps.push(Fact::pixel("Result", result));
            return Ok(steps);
        };
        let opened = self.open(file)?;
        match opened.document.raster().map(|raster| raster.trace(&opened.bytes, style.reading, x, y)) {
            Some(Some(stored)) => steps.extend(stored.into_iter().map(|fact| in_file(fact, file))),
            Some(None) => return Ok(vec![Fact::new("Lost", "The file ends before this pixel.")]),
            None if result == CLEAR && !self.catalog.entry(file).is_sound() => {
                return Ok(vec![Fact::new("Lost", "The file is damaged, and gives this pixel no colour.")]);
            }
            None => steps.push(Fact::new("Compressed", "No one byte of this format stands for a pixel.")),
        }
        if let Some((colouring, ramp)) = colouring {
            let level = self.decoded(file, style.reading.into())?.get(x, y).map_or(0, |grey| grey[0] >> 4);
            if let Some((record, part)) = colouring.ramp.as_ref().zip(ramp) {
                if let Some(colour) = colouring.ramped(level).map(from_unit) {
                    let value = format!("{} ({} at {level}/15)", Fact::pixel("", colour).value, record.name);
                    steps.push(in_file(
                        Fact::new("Ramp", value).coloured(colour).at(record.stops.span),
                        part.file,
                    ));
                } else {
                    steps.push(in_file(
                        Fact::new("Ramp", format!("none: {} is not understood", record.name)).at(record.span),
                        part.file,
                    ));
                }
            }
            match colouring.tint {
                Some(_) => steps.extend(diffuse("Tint")?),
                None if self.material_of(target).is_some() => {
                    steps.push(Fact::new("Tint", "none: the ramp has its own colour"));
                }
                None => {}
            }
        }
        steps.push(Fact::pixel("Result", result));
        Ok(steps)
    }

    /// Whether DIFFUSE tints the part's grey slice.
    pub(super) fn is_tinted(source: &Source) -> bool {
        source.colouring.as_ref().is_some_and(|(colouring, _)| colouring.tint.is_some())
    }
}
