//! IFF framing and LightWave's primitive types.

use crate::{
    base::{
        Code, Span, Spanned, limits,
        words::{counted, latin1},
    },
    prelude::*,
    read::{Parsed, Reader},
};

/// The width of a chunk's length.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Short = 2,
    Long = 4,
}

/// Calls `content` with each chunk in `r`. Whatever it leaves unread is listed as unknown,
/// and a fault in one chunk does not stop the next.
pub fn each(mut r: Reader, width: Width, content: &mut dyn FnMut(&[u8; 4], &mut Reader) -> Parsed<()>) {
    while !r.is_done() && r.log.count_block(r.rest_span()).is_ok() {
        let start = r.offset();
        if r.log.within(r.rest_span(), r.log.depth(), limits::NESTING, "levels of nested chunks").is_err() {
            return;
        }
        // Some writers leave a few zeros at the end of a container.
        if r.rest().len() < 4 + width as usize && r.rest().iter().all(|&byte| byte == 0) {
            return r.log.field("padding", r.rest_span(), String::new);
        }
        let Ok(mut header) = r.take("header of a chunk", 4 + width as usize) else { return };
        let id = header.next::<u32>().unwrap_or(0).to_be_bytes();
        let length =
            if width == Width::Long { header.next::<u32>() } else { header.next::<u16>().map(u32::from) };
        let length = length.unwrap_or(0) as usize;
        if length > r.rest().len() {
            r.too_short(&format!("{} chunk", latin1(&id)), length);
        }
        let mut body = r.split(length);
        let padding = r.split(length % 2).rest_span();

        let name = if r.log.wants_fields() { latin1(&id) } else { String::new() };
        let group = r.log.group(&name, Span::from(start..r.offset()));
        r.log.field("ID and length", Span::at(start, 4 + width as usize), || counted(length, "byte"));
        let _ = content(&id, &mut body);
        body.unknown("data");
        if !padding.is_empty() {
            r.log.field("padding", padding, String::new);
        }
        group.label_from_content();
    }
}

/// As [`each`], over all that `r` has left.
pub fn rest(r: &mut Reader, width: Width, content: &mut dyn FnMut(&[u8; 4], &mut Reader) -> Parsed<()>) {
    each(r.split(usize::MAX), width, content);
}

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

    pub(super) fn id(&mut self, name: &str) -> Parsed<[u8; 4]> {
        Ok(self.text(name, 4)?.span.of(self.file).try_into().unwrap_or_default())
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
