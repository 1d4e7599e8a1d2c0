//! The TEXTURE, MATERIAL and RAMP records, and how a material colours a grey slice.

use super::blocks::{Block, tag};
use crate::{
    asset::Fact,
    base::{
        Code, Span, Spanned,
        words::{counted, decimals, hex},
    },
    image::{Rgba, from_unit},
    prelude::*,
    read::{Parsed, Reader},
};

const ALPHA_MODES: &[&str] = &["blend", "cut", "blendcut"];
const WRAP_MODES: &[&str] = &["repeat", "clamp", "select"];
/// The MATERIAL_TEXTURE type that a name follows.
const NAMED: u8 = 2;

type Number = Option<Spanned<u32>>;
type Floats = Option<Spanned<Vec<f32>>>;

/// A TEXTURE record: a map's name, and how to sample it. Enumerations are raw numbers.
#[apply(plain_data)]
#[derive(Default)]
pub struct Texture {
    /// Its name within the library.
    pub name: String,
    /// The whole record.
    pub span: Span,
    /// Whether some of the record is lost.
    pub damaged: bool,
    /// The image's name, without an extension.
    pub map: Option<Spanned<String>>,
    /// BITSLICE: the slice type to take from a BSL.
    pub slice: Option<Spanned<u32>>,
    /// The filter for a shrunken image.
    pub minify: Option<Spanned<u32>>,
    /// The filter for an enlarged image.
    pub magnify: Option<Spanned<u32>>,
    /// Blend, cut or blendcut.
    pub alpha: Option<Spanned<u32>>,
    /// Repeat, clamp or select, across.
    pub wrap_u: Option<Spanned<u32>>,
    /// Repeat, clamp or select, down.
    pub wrap_v: Option<Spanned<u32>>,
    /// DETAIL's bytes, whose layout is not described.
    pub detail: Option<Spanned<Vec<u8>>>,
}

/// A MATERIAL record.
#[apply(plain_data)]
#[derive(Default)]
pub struct Material {
    /// Its name within the library.
    pub name: String,
    /// The whole record.
    pub span: Span,
    /// Whether some of the record is lost.
    pub damaged: bool,
    /// The name of its texture.
    pub texture: Option<Spanned<String>>,
    /// The name of the ramp that colours a grey slice.
    pub ramp: Option<Spanned<String>>,
    /// Red, green and blue.
    pub ambient: Option<Spanned<Vec<f32>>>,
    /// Red, green and blue.
    pub diffuse: Option<Spanned<Vec<f32>>>,
    /// Red, green and blue; a fourth number is guessed to be the exponent.
    pub specular: Option<Spanned<Vec<f32>>>,
    /// Red, green and blue.
    pub emissive: Option<Spanned<Vec<f32>>>,
    /// One number, or one for each of red, green and blue.
    pub opacity: Option<Spanned<Vec<f32>>>,
}

/// A RAMP record.
#[apply(plain_data)]
#[derive(Default)]
pub struct Ramp {
    /// Its name within the library.
    pub name: String,
    /// The whole record.
    pub span: Span,
    /// Evenly spaced colours from dark to light; none if RAMP_DATA is not two or more of them.
    pub stops: Spanned<Vec<[f32; 3]>>,
}

fn string(r: &mut Reader) -> Parsed<Spanned<String>> {
    let Spanned { value, span } = r.text("name", r.rest().len())?;
    Ok(span.holding(value.trim().to_owned()))
}

fn name(r: &mut Reader) -> Parsed<Option<Spanned<String>>> {
    Ok(Some(string(r)?).filter(|name| !name.value.is_empty()))
}

/// An integer as wide as its block.
fn number(r: &mut Reader, meanings: &[&str]) -> Parsed<Number> {
    let span = r.rest_span();
    let value = match span.len() {
        2 => r.read::<u16>("value")?.into(),
        4 => r.read("value")?,
        _ => r.read::<u8>("value")?.into(),
    };
    if let Some(meaning) = meanings.get(value as usize) {
        r.log.annotate(|| format!("guessed: {meaning}"));
    }
    Ok(Some(span.holding(value)))
}

fn floats(r: &mut Reader, least: usize) -> Parsed<Floats> {
    let mut list = r.take("numbers", (r.rest().len() / 4).clamp(least, 4) * 4)?;
    let span = list.rest_span();
    let values: Vec<f32> = core::iter::from_fn(|| list.next()).collect();
    r.log.field("numbers", span, || decimals(&values));
    if values.iter().any(|value| !value.is_finite()) {
        return Err(r.log.report(
            Code::BadValue,
            span,
            format!("A colour holds {}, so it is ignored.", decimals(&values)),
        ));
    }
    Ok(Some(span.holding(values)))
}

fn name_fact(label: &str, name: &Option<Spanned<String>>) -> Option<Fact> {
    name.as_ref().map(|name| Fact::new(label, &*name.value).at(name.span))
}

impl Texture {
    pub(super) fn new(block: &Block) -> Self {
        Self { span: block.span(), damaged: !block.is_filled(), ..Self::default() }
    }

    pub(super) fn read_field(&mut self, tag: u32, r: &mut Reader) -> Parsed<()> {
        match tag {
            tag::NAME => self.name = string(r)?.value,
            0x11 => self.map = name(r)?,
            0x12 => self.minify = number(r, &[])?,
            0x13 => self.magnify = number(r, &[])?,
            0x14 => self.alpha = number(r, ALPHA_MODES)?,
            0x15 => self.wrap_u = number(r, WRAP_MODES)?,
            0x16 => self.wrap_v = number(r, WRAP_MODES)?,
            0x17 => self.detail = Some(r.rest_span().holding(r.rest().to_vec())),
            0x18 => self.slice = number(r, &[])?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::from_iter(name_fact("Map", &self.map));
        for (label, number, meanings) in [
            ("Slice", self.slice, &[][..]),
            ("Alpha", self.alpha, ALPHA_MODES),
            ("Wrap across", self.wrap_u, WRAP_MODES),
            ("Wrap down", self.wrap_v, WRAP_MODES),
            ("Minify", self.minify, &[]),
            ("Magnify", self.magnify, &[]),
        ] {
            let Some(Spanned { value, span }) = number else { continue };
            let text = meanings
                .get(value as usize)
                .map_or(value.to_string(), |meaning| format!("{value} (guessed: {meaning})"));
            facts.push(Fact::new(label, text).at(span));
        }
        facts.extend(
            self.detail.as_ref().map(|detail| Fact::new("Detail", hex(&detail.value)).at(detail.span)),
        );
        facts
    }
}

/// The first three numbers of a colour field.
pub(crate) fn rgb(field: &Floats) -> Option<[f32; 3]> {
    field.as_ref()?.value.first_chunk().copied()
}

impl Material {
    pub(super) fn new(block: &Block) -> Self {
        Self { span: block.span(), damaged: !block.is_filled(), ..Self::default() }
    }

    pub(super) fn read_field(&mut self, tag: u32, r: &mut Reader) -> Parsed<()> {
        match tag {
            tag::NAME => self.name = string(r)?.value,
            0x21 => match r.read("texture type")? {
                NAMED => self.texture = name(r)?,
                0 => {}
                other => {
                    let message = format!(
                        "Texture type {other} is not described, so \"{}\" is shown without a texture.",
                        self.name
                    );
                    r.log.report(Code::NotDescribed, r.behind(1), message);
                }
            },
            0x23 => self.ambient = floats(r, 3)?,
            0x24 => self.diffuse = floats(r, 3)?,
            0x25 => self.specular = floats(r, 3)?,
            0x26 => self.emissive = floats(r, 3)?,
            0x27 => self.opacity = floats(r, 1)?,
            0x28 => self.ramp = name(r)?,
            _ => {}
        }
        Ok(())
    }

    /// DIFFUSE, which is white where absent.
    pub(crate) fn colour(&self) -> [f32; 3] {
        rgb(&self.diffuse).unwrap_or([1.0; 3])
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<_> =
            name_fact("Texture", &self.texture).into_iter().chain(name_fact("Ramp", &self.ramp)).collect();
        for (label, field) in [
            ("Diffuse", &self.diffuse),
            ("Ambient", &self.ambient),
            ("Specular", &self.specular),
            ("Emissive", &self.emissive),
            ("Opacity", &self.opacity),
        ] {
            let Some(Spanned { value, span }) = field else { continue };
            let fact = Fact::new(label, decimals(value)).at(*span);
            facts.push(if let Some(colour) = rgb(field) { fact.coloured(from_unit(colour)) } else { fact });
        }
        facts
    }
}

impl Ramp {
    pub(super) fn new(block: &Block) -> Self {
        Self { span: block.span(), ..Self::default() }
    }

    pub(super) fn read_field(&mut self, tag: u32, r: &mut Reader) -> Parsed<()> {
        let span = r.rest_span();
        match tag {
            tag::NAME => self.name = string(r)?.value,
            0x31 if span.len() >= 24 && span.len().is_multiple_of(12) => {
                self.stops =
                    span.holding((0..span.len() / 12).map(|_| r.floats("stop")).collect::<Parsed<_>>()?);
            }
            0x31 => {
                self.stops.span = span;
                let message = format!(
                    "RAMP_DATA of {} is not two or more RGB stops, so it is shown raw.",
                    counted(span.len(), "byte")
                );
                r.log.report(Code::NotDescribed, span, message);
            }
            _ => {}
        }
        Ok(())
    }

    /// The colour at `position`, from 0 to 1. A ramp without stops runs from black to white.
    pub(crate) fn at(&self, position: f32) -> [f32; 3] {
        let stops = &self.stops.value;
        let Some(last_span) = stops.len().checked_sub(2) else { return [position; 3] };
        let scaled = position * (last_span + 1) as f32;
        let below = (scaled as usize).min(last_span);
        glam::Vec3::from(stops[below]).lerp(stops[below + 1].into(), scaled - below as f32).into()
    }

    fn is_neutral(&self) -> bool {
        self.stops.value.iter().all(|[r, g, b]| (r - g).abs().max((g - b).abs()) < 1e-4)
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let stops = self.stops.value.iter().take(256).enumerate();
        let span = |nth: usize| Span::at(self.stops.span.start + 12 * nth, 12);
        stops
            .map(|(nth, stop)| {
                Fact::new(&format!("Stop {nth}"), decimals(stop)).at(span(nth)).coloured(from_unit(*stop))
            })
            .collect()
    }
}

/// How a grey slice gets its colour: through a ramp, and then times DIFFUSE if that ramp is neutral or absent.
#[derive(Clone, Default)]
pub(crate) struct Colouring {
    pub ramp: Option<Ramp>,
    pub tint: Option<[f32; 3]>,
}

impl Colouring {
    pub fn new(ramp: Option<Ramp>, diffuse: Option<[f32; 3]>) -> Self {
        let tint = diffuse.filter(|_| ramp.as_ref().is_none_or(Ramp::is_neutral));
        Self { ramp, tint }
    }

    /// The colour of a 4-bit level before the tint.
    pub fn ramped(&self, level: u8) -> [f32; 3] {
        let position = f32::from(level) / 15.0;
        self.ramp.as_ref().map_or([position; 3], |ramp| ramp.at(position))
    }

    pub fn shades(&self) -> [Rgba; 16] {
        let tint = glam::Vec3::from(self.tint.unwrap_or([1.0; 3]));
        core::array::from_fn(|level| from_unit((glam::Vec3::from(self.ramped(level as u8)) * tint).into()))
    }
}
