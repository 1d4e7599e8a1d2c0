//! An image's size, checked against the limit and against the file that claims it.

use crate::{
    asset::{Fact, Value},
    base::{
        Code, Span, limits,
        words::{counted, grouped},
    },
    prelude::*,
    read::{Parsed, Reader},
};

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// Checks a header's claim before anything is allocated for it.
    /// `most` is how many pixels the bytes after the header could hold at best.
    pub fn checked(reader: &Reader, span: Span, [width, height]: [i64; 2], most: usize) -> Parsed<Self> {
        if width <= 0 || height <= 0 {
            let message = format!("The size is {width} × {height}, so there are no pixels.");
            return Err(reader.log.report(Code::Malformed, span, message));
        }
        let count = usize::try_from(width.saturating_mul(height)).unwrap_or(usize::MAX);
        reader.log.within(span, count, limits::PIXELS, "pixels in the image")?;
        // A cut file is worth showing; a few bytes that claim a vast canvas are not.
        if count > 1 << 20 && count / 64 > most {
            let size = counted(reader.file.len(), "byte");
            let message = format!("The file ends after {size}, far too soon for {width} × {height} pixels.");
            return Err(reader.log.report(Code::Truncated, span, message));
        }
        Ok(Self { width: width as usize, height: height as usize })
    }

    pub fn count(self) -> usize {
        self.width * self.height
    }

    pub fn fact(self, span: Span) -> Fact {
        Fact::new("Size", Value::Size([self.width, self.height])).at(span)
    }

    /// The sentence for a file that ends with only `rows` of the image whole.
    pub fn cut_after(self, rows: usize) -> String {
        format!(
            "The file ends inside the pixels, after {} of {}.",
            grouped(rows),
            counted(self.height, "row")
        )
    }

    pub fn report_cut(self, reader: &Reader, rows: usize) {
        reader.cut(self.cut_after(rows));
    }

    /// Records an unpacked array of pixels, `unit` bytes each, and reports it if it is cut.
    pub fn check_plain(self, reader: &mut Reader, name: &str, unit: usize) {
        let stored = reader.split(self.count() * unit).rest_span();
        reader.log.field(name, stored, || {
            format!("{} × {}, {} each", self.width, self.height, counted(unit, "byte"))
        });
        if stored.len() < self.count() * unit {
            self.report_cut(reader, stored.len() / (self.width * unit));
        }
    }
}
