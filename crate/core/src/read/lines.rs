//! The lines of a text file, which has a byte for each code unit unless it is UTF-16.

use super::{Endian, Log};
use crate::{
    base::{Span, limits, text_of},
    prelude::*,
};

const DOS_END_OF_FILE: u16 = 0x1A;
const CR: u16 = 0x0D;
const LF: u16 = 0x0A;
/// How far into a file to look for signs that it is not text.
const OPENING_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Bytes,
    Utf16(Endian),
}

#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    /// The file, up to any DOS end-of-file mark.
    pub bytes: &'a [u8],
    /// The length of the byte-order mark.
    pub start: usize,
    /// Bytes in a code unit.
    pub width: usize,
    encoding: Encoding,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Its bytes, without its ending.
    pub span: Span,
    /// Its bytes with its ending, which may be CR, LF or both.
    pub whole: Span,
}

/// A cursor over lines. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(crate) struct Lines<'a> {
    text: Text<'a>,
    log: &'a Log<'a>,
    offset: usize,
    count: usize,
}

impl<'a> Text<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        let whole = Self::whole(file);
        let end = whole.find(whole.start, |unit| unit == DOS_END_OF_FILE);
        Self { bytes: &file[..end], ..whole }
    }

    /// Every TGA is asked this before it is recognised, and gives itself away within a few bytes.
    pub fn is_binary(file: &'a [u8]) -> bool {
        Self::whole(file).first_binary().is_some()
    }

    fn whole(bytes: &'a [u8]) -> Self {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Self { bytes, start: 3, width: 1, encoding: Encoding::Bytes },
            [0xFF, 0xFE, ..] => Self { bytes, start: 2, width: 2, encoding: Encoding::Utf16(Endian::Little) },
            [0xFE, 0xFF, ..] => Self { bytes, start: 2, width: 2, encoding: Encoding::Utf16(Endian::Big) },
            &[a, 0, b, 0, c, 0, ..] if is_typed([a, b, c]) => {
                Self { bytes, start: 0, width: 2, encoding: Encoding::Utf16(Endian::Little) }
            }
            &[0, a, 0, b, 0, c, ..] if is_typed([a, b, c]) => {
                Self { bytes, start: 0, width: 2, encoding: Encoding::Utf16(Endian::Big) }
            }
            _ => Self { bytes, start: 0, width: 1, encoding: Encoding::Bytes },
        }
    }

    fn units(&self, span: Span) -> impl Iterator<Item = u16> {
        span.of(self.bytes).chunks_exact(self.width).map(|unit| match self.encoding {
            Encoding::Bytes => unit[0].into(),
            Encoding::Utf16(Endian::Little) => u16::from_le_bytes([unit[0], unit[1]]),
            Encoding::Utf16(Endian::Big) => u16::from_be_bytes([unit[0], unit[1]]),
        })
    }

    /// The offset of the first unit from `start` that passes `test`, or of the end.
    fn find(&self, start: usize, test: impl Fn(u16) -> bool) -> usize {
        let skipped = match self.encoding {
            Encoding::Bytes => self.bytes[start..].iter().position(|&byte| test(byte.into())),
            Encoding::Utf16(_) => self.units(Span::from(start..self.bytes.len())).position(test),
        };
        skipped.map_or(self.bytes.len(), |units| start + units * self.width)
    }

    /// The first control character, near the start, that no text file would hold.
    pub fn first_binary(&self) -> Option<Span> {
        let opening = self.units(Span::at(self.start, OPENING_BYTES));
        let mut opening = opening.take_while(|&unit| unit != DOS_END_OF_FILE);
        let skipped = opening.position(|unit| matches!(unit, 1..=8 | 0x0E..=0x1F))?;
        Some(Span::at(self.start + skipped * self.width, self.width))
    }

    /// The lines, up to [`limits::BLOCKS`]. `log` is told if there are more.
    pub fn lines(&self, log: &'a Log<'a>) -> Lines<'a> {
        Lines { text: *self, log, offset: self.start, count: 0 }
    }

    /// Whether `span` is UTF-8 or UTF-16, as against some code page.
    pub fn is_unicode(&self, span: Span) -> bool {
        self.encoding != Encoding::Bytes || str::from_utf8(span.of(self.bytes)).is_ok()
    }

    /// The text in `span`, spelled as names are.
    pub fn decode(&self, span: Span) -> String {
        let mut text = match self.encoding {
            Encoding::Bytes => text_of(span.of(self.bytes)),
            Encoding::Utf16(_) => {
                let characters = char::decode_utf16(self.units(span));
                characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
            }
        };
        if text.contains('\0') {
            // They are padding, or else the high bytes of UTF-16 that was not known by its start.
            text.retain(|character| character != '\0');
        }
        text
    }
}

/// Whether a keyboard makes them all. Between zeros they are UTF-16 that has no mark.
fn is_typed(bytes: [u8; 3]) -> bool {
    bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let text = &self.text;
        let start = self.offset;
        if start == text.bytes.len() {
            return None;
        }
        let span = Span::from(start..text.find(start, |unit| matches!(unit, CR | LF)));
        self.count += 1;
        if self.log.within(span, self.count, limits::BLOCKS, "lines in the file").is_err() {
            self.offset = text.bytes.len();
            return None;
        }
        let is_pair = text.units(Span::at(span.end, 2 * text.width)).eq([CR, LF]);
        let ending = if is_pair { 2 * text.width } else { text.width };
        self.offset = (span.end + ending).min(text.bytes.len());
        Some(Line { number: self.count, span, whole: Span::from(start..self.offset) })
    }
}
