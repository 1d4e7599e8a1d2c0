//! RAMP: the colours of a grey slice.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::fields::{self, Record};
use crate::{
    asset::{Fact, Value},
    base::{Code, Name, Span, Spanned, words::counted},
    formats::division::tags::Tag,
    image::from_unit,
    prelude::*,
    read::{Parsed, Reader},
};

const STOP_BYTES: usize = 12;
const LEAST_STOPS: usize = 2;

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
    /// The same for ramps of the same colours.
    pub(crate) fn checksum(&self) -> u32 {
        const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
        let mut digest = CRC.digest();
        for component in self.stops.value.as_flattened() {
            digest.update(&component.to_le_bytes());
        }
        digest.finalize()
    }

    /// Whether it has colours to give.
    pub(crate) fn is_understood(&self) -> bool {
        !self.stops.value.is_empty()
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
            Fact::new(&format!("Stop {nth}"), Value::Decimals(stop.to_vec()))
                .at(span)
                .coloured(from_unit(*stop))
        };
        self.stops.value.iter().enumerate().map(fact).collect()
    }
}
