//! LightWave's primitive types.

use crate::{
    base::{Code, Span, Spanned},
    prelude::*,
    read::{Parsed, Reader},
};

impl Reader<'_> {
    /// S0: NUL-terminated, and padded to an even size.
    pub(super) fn string(&mut self, name: &str) -> Parsed<Spanned<String>> {
        self.text(name, self.string_length())
    }

    pub(super) fn string_length(&self) -> usize {
        let rest = self.rest();
        rest.iter()
            .position(|&byte| byte == 0)
            .map_or(rest.len(), |length| ((length + 2) & !1).min(rest.len()))
    }

    /// VX, unrecorded: two bytes, or four if the first is 0xFF.
    #[inline(always)]
    pub(crate) fn next_index(&mut self) -> Option<u32> {
        match u32::from(self.next::<u16>()?) {
            short @ ..0xFF00 => Some(short),
            high => Some((high & 0xFF) << 16 | u32::from(self.next::<u16>()?)),
        }
    }

    pub(super) fn index(&mut self, name: &str) -> Parsed<Spanned<u32>> {
        let start = *self;
        let value = self.next_index().ok_or_else(|| start.too_short(name, start.rest().len() / 2 * 2 + 2))?;
        let span = Span::from(start.offset()..self.offset());
        self.log.field(name, span, || value.to_string());
        Ok(span.holding(value))
    }

    /// Floats that can be drawn with. Others are reported and read as 0.
    pub(super) fn finite<const N: usize>(&mut self, name: &str) -> Parsed<[f32; N]> {
        let values: [f32; N] = self.floats(name)?;
        if values.iter().any(|value| !value.is_finite()) {
            self.log.report(
                Code::BadValue,
                self.behind(4 * N),
                format!("The {name} is not a finite number, so 0 is used."),
            );
        }
        Ok(values.map(|value| if value.is_finite() { value } else { 0.0 }))
    }

    /// Floats and the index of the envelope that animates them, which sets `animated`.
    pub(super) fn enveloped<const N: usize>(&mut self, name: &str, animated: &mut bool) -> Parsed<[f32; N]> {
        let values = self.finite(name)?;
        if !self.is_done() {
            *animated |= self.index("envelope")?.value != 0;
        }
        Ok(values)
    }

    pub(super) fn number(&mut self, name: &str) -> Parsed<f32> {
        Ok(self.finite::<1>(name)?[0])
    }

    /// Bit 0 of a U2.
    pub(super) fn flag(&mut self, name: &str) -> Parsed<bool> {
        Ok(self.read::<u16>(name)? & 1 != 0)
    }
}
