//! LightWave's primitive types.

use crate::{
    base::{Code, Span, Spanned, finite_or_zero},
    prelude::*,
    read::{Parsed, Reader},
};

/// LightWave writes "(none)" for a name that was left blank.
pub fn names_something(name: &str) -> bool {
    !name.is_empty() && name != "(none)"
}

impl Reader<'_> {
    /// S0: NUL-terminated, and padded to an even size.
    pub(super) fn string(&mut self, name: &str) -> Parsed<Spanned<String>> {
        self.text(name, self.string_length())
    }

    pub(super) fn string_length(&self) -> usize {
        let rest = self.rest();
        match rest.iter().position(|&byte| byte == 0) {
            Some(length) => (length + 1).next_multiple_of(2).min(rest.len()),
            None => rest.len(),
        }
    }

    /// VX, unrecorded: two bytes, or four if the first is 0xFF.
    #[inline(always)]
    pub(super) fn next_index(&mut self) -> Option<u32> {
        match u32::from(self.next::<u16>()?) {
            short @ ..0xFF00 => Some(short),
            high => Some((high & 0xFF) << 16 | u32::from(self.next::<u16>()?)),
        }
    }

    pub(super) fn index(&mut self, name: &str) -> Parsed<Spanned<u32>> {
        let start = *self;
        let Some(value) = self.next_index() else {
            let needed = if start.rest().len() < 2 { 2 } else { 4 };
            return Err(start.too_short(name, needed));
        };
        let span = Span::from(start.offset()..self.offset());
        self.log.field(name, span, || value.to_string());
        Ok(span.holding(value))
    }

    /// Floats that can be drawn with. Others are reported and read as 0.
    pub(super) fn finite<const N: usize>(&mut self, name: &str) -> Parsed<[f32; N]> {
        let values: [f32; N] = self.floats(name)?;
        if values.iter().any(|value| !value.is_finite()) {
            self.report_not_finite(name, 4 * N);
        }
        Ok(values.map(finite_or_zero))
    }

    /// Of a number in the `length` bytes just read.
    pub(super) fn report_not_finite(&self, name: &str, length: usize) {
        let message = format!("The {name} is not a finite number, so 0 is used.");
        self.log.report(Code::BadValue, self.behind(length), message);
    }

    /// Floats and the index of the envelope that animates them, which sets `animated`.
    pub(super) fn enveloped<const N: usize>(&mut self, name: &str, animated: &mut bool) -> Parsed<[f32; N]> {
        let values = self.finite(name)?;
        *animated |= self.envelope_index()? != 0;
        Ok(values)
    }

    /// 0 for none, as it is where a chunk ends without one.
    pub(super) fn envelope_index(&mut self) -> Parsed<u32> {
        Ok(if self.is_done() { 0 } else { self.index("envelope")?.value })
    }

    pub(super) fn number(&mut self, name: &str) -> Parsed<f32> {
        let [number] = self.finite(name)?;
        Ok(number)
    }

    /// Bit 0 of a U2.
    pub(super) fn flag(&mut self, name: &str) -> Parsed<bool> {
        Ok(self.read::<u16>(name)? & 1 != 0)
    }
}
