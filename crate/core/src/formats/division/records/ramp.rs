//! RAMP, and how a material colours a grey slice.

use glam::Vec3;

use super::fields::{self, Record};
use crate::{
    asset::Fact,
    base::{
        Code, Name, Span, Spanned,
        words::{counted, decimals},
    },
    formats::division::tags::Tag,
    image::{Rgba, from_unit},
    prelude::*,
    read::{Parsed, Reader},
};

const STOP_BYTES: usize = 12;
const LEAST_STOPS: usize = 2;
/// Components that differ by less than this are the same grey.
const NEUTRAL_WITHIN: f32 = 1e-4;
/// A grey slice's highest level.
const WHITE_LEVEL: f32 = 15.0;

/// A RAMP record.
#[apply(plain_data)]
#[derive(Default)]
pub struct Ramp {
    /// Its name within the library.
    pub name: Name,
    /// The whole record.
    pub span: Span,
    /// Evenly spaced colours from dark to light; none if RAMP_DATA is not two or more of them.
    pub stops: Spanned<Vec<[f32; 3]>>,
}

impl Ramp {
    /// Whether it has colours to give.
    pub(crate) fn is_understood(&self) -> bool {
        !self.stops.value.is_empty()
    }

    /// The colour at `position`, from 0 to 1, if the ramp is understood.
    pub(crate) fn at(&self, position: f32) -> Option<[f32; 3]> {
        let stops = &self.stops.value;
        let last_span = stops.len().checked_sub(LEAST_STOPS)?;
        let scaled = position * (last_span + 1) as f32;
        let below = (scaled as usize).min(last_span);
        let colour = Vec3::from(stops[below]).lerp(stops[below + 1].into(), scaled - below as f32);
        Some(colour.into())
    }

    fn is_neutral(&self) -> bool {
        let is_grey = |[r, g, b]: &[f32; 3]| (r - g).abs().max((g - b).abs()) < NEUTRAL_WITHIN;
        self.stops.value.iter().all(is_grey)
    }

    fn read_stops(&mut self, r: &mut Reader) -> Parsed<()> {
        let span = r.rest_span();
        self.stops.span = span;
        let count = span.len() / STOP_BYTES;
        if count < LEAST_STOPS || !span.len().is_multiple_of(STOP_BYTES) {
            let size = counted(span.len(), "byte");
            let message = format!("RAMP_DATA of {size} is not two or more RGB stops, so it is shown raw.");
            return Err(r.log.report(Code::NotDescribed, span, message));
        }
        let stops: Vec<[f32; 3]> = (0..count).map(|_| r.floats("stop")).collect::<Parsed<_>>()?;
        if stops.as_flattened().iter().any(|component| !component.is_finite()) {
            let message = "A stop is not a finite number, so the ramp is not used.".to_owned();
            return Err(r.log.report(Code::BadValue, span, message));
        }
        self.stops.value = stops;
        Ok(())
    }
}

impl Record for Ramp {
    fn new(span: Span, _: bool) -> Self {
        Self { span, ..Self::default() }
    }

    fn read_field(&mut self, tag: Tag, r: &mut Reader) -> Parsed<()> {
        match tag {
            Tag::Name => self.name = fields::name(r)?.value,
            Tag::RampData => self.read_stops(r)?,
            _ => {}
        }
        Ok(())
    }

    fn facts(&self) -> Vec<Fact> {
        let fact = |(nth, stop): (usize, &[f32; 3])| {
            let span = Span::at(self.stops.span.start + STOP_BYTES * nth, STOP_BYTES);
            Fact::new(&format!("Stop {nth}"), decimals(stop)).at(span).coloured(from_unit(*stop))
        };
        self.stops.value.iter().enumerate().map(fact).collect()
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

    /// The ramp's colour for a 4-bit level, if a ramp applies.
    pub fn ramped(&self, level: u8) -> Option<[f32; 3]> {
        self.ramp.as_ref()?.at(f32::from(level) / WHITE_LEVEL)
    }

    /// The colour of each level.
    pub fn shades(&self) -> [Rgba; 16] {
        let tint = self.tint.map_or(Vec3::ONE, Vec3::from);
        core::array::from_fn(|level| {
            let grey = [level as f32 / WHITE_LEVEL; 3];
            let colour = Vec3::from(self.ramped(level as u8).unwrap_or(grey));
            from_unit((colour * tint).into())
        })
    }
}
