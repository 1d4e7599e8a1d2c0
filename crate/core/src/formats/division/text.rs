//! The lines of a text file, which is UTF-8 unless a byte-order mark says UTF-16.

use alloc::borrow::Cow;

use crate::{base::Span, prelude::*};

const DOS_END_OF_FILE: u16 = 0x1A;
const CR: u16 = 0x0D;
const LF: u16 = 0x0A;

pub struct Text<'a> {
    /// The file, up to any DOS end-of-file mark.
    pub bytes: &'a [u8],
    /// The length of the byte-order mark.
    pub start: usize,
    /// Bytes in a code unit.
    pub width: usize,
    is_big_endian: bool,
}

impl<'a> Text<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        let whole = Self::whole(file);
        Self { bytes: &file[..whole.find(whole.start, |unit| unit == DOS_END_OF_FILE)], ..whole }
    }

    /// Every TGA is asked this before it is recognised, and gives itself away within a few bytes.
    pub fn is_binary(file: &'a [u8]) -> bool {
        Self::whole(file).first_binary().is_some()
    }

    fn whole(file: &'a [u8]) -> Self {
        let (start, width) = match file {
            [0xEF, 0xBB, 0xBF, ..] => (3, 1),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => (2, 2),
            _ => (0, 1),
        };
        Self { bytes: file, start, width, is_big_endian: file.starts_with(&[0xFE]) }
    }

    fn units(&self, span: Span) -> impl Iterator<Item = u16> {
        span.of(self.bytes).chunks_exact(self.width).map(|unit| match *unit {
            [high, low] if self.is_big_endian => u16::from_be_bytes([high, low]),
            [low, high] => u16::from_le_bytes([low, high]),
            _ => unit[0].into(),
        })
    }

    /// The offset of the first unit from `start` that passes `test`, or of the end.
    fn find(&self, start: usize, test: impl Fn(u16) -> bool) -> usize {
        let skipped = match self.width {
            1 => self.bytes[start..].iter().position(|&byte| test(byte.into())),
            _ => self.units(Span::from(start..self.bytes.len())).position(test),
        };
        skipped.map_or(self.bytes.len(), |units| start + units * self.width)
    }

    /// The first control character, near the start, that no text file would hold.
    pub fn first_binary(&self) -> Option<Span> {
        let mut opening = self.units(Span::at(self.start, 256)).take_while(|&unit| unit != DOS_END_OF_FILE);
        let skipped = opening.position(|unit| matches!(unit, 1..=8 | 0x0E..=0x1F))?;
        Some(Span::at(self.start + skipped * self.width, self.width))
    }

    /// Each line without and with its ending, which may be CR, LF or both.
    pub fn lines(&self) -> impl Iterator<Item = (Span, Span)> {
        let mut next = self.start;
        core::iter::from_fn(move || {
            let start = Some(next).filter(|&start| start < self.bytes.len())?;
            let end = self.find(start, |unit| matches!(unit, CR | LF));
            let is_pair = self.units(Span::at(end, 2 * self.width)).eq([CR, LF]);
            next = (end + self.width * (1 + usize::from(is_pair))).min(self.bytes.len());
            Some((Span::from(start..end), Span::from(start..next)))
        })
    }

    pub fn decode(&self, span: Span) -> Cow<'a, str> {
        let mut text = match self.width {
            1 => String::from_utf8_lossy(span.of(self.bytes)),
            _ => char::decode_utf16(self.units(span))
                .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
                .collect(),
        };
        if text.contains('\0') {
            // They are padding, or else the high bytes of UTF-16 that has no mark.
            text.to_mut().retain(|c| c != '\0');
        }
        text
    }
}
