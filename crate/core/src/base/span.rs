use core::ops::Range;

use crate::prelude::*;

/// A range of bytes in a file.
#[apply(plain_data)]
#[derive(Copy, Default, Eq)]
pub struct Span {
    /// Offset of the first byte.
    pub start: usize,
    /// Offset after the last byte.
    pub end: usize,
}

impl Span {
    /// The `length` bytes at `start`.
    pub const fn at(start: usize, length: usize) -> Self {
        Self { start, end: start.saturating_add(length) }
    }

    /// The number of bytes.
    pub const fn len(self) -> usize {
        self.end - self.start
    }

    /// Whether it holds no bytes.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// As much of the range as `file` has.
    pub fn of(self, file: &[u8]) -> &[u8] {
        let end = self.end.min(file.len());
        &file[self.start.min(end)..end]
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

/// A value with the bytes it was read from. In JSON it is the value alone.
#[apply(plain_data)]
#[derive(Copy, Default)]
#[serde(transparent)]
pub struct Spanned<T> {
    /// What was read.
    pub value: T,
    /// Where it was read.
    #[serde(skip)]
    pub span: Span,
}

impl Span {
    pub(crate) const fn holding<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }
}
