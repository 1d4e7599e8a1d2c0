use super::{Log, Parsed, Stop, log::Group};
use crate::{
    base::{
        Code, Name, Span, Spanned, limits,
        words::{abridged, counted, decimal, decimals, hex, short_text},
    },
    prelude::*,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Endian {
    Little,
    Big,
}

/// A number of fixed size.
pub(crate) trait Scalar: Copy {
    const SIZE: usize = size_of::<Self>();
    fn split(bytes: &[u8], endian: Endian) -> Option<Self>;
    fn show(self) -> String;
}

macro_rules! scalars {
    ($($type:ty: $show:expr),*) => {$(
        impl Scalar for $type {
            #[inline(always)]
            fn split(bytes: &[u8], endian: Endian) -> Option<Self> {
                let bytes = *bytes.first_chunk()?;
                Some(if endian == Endian::Big { Self::from_be_bytes(bytes) } else { Self::from_le_bytes(bytes) })
            }

            fn show(self) -> String {
                $show(self)
            }
        }
    )*};
}

fn integer(number: impl Into<i64>) -> String {
    number.into().to_string()
}

scalars!(u8: integer, u16: integer, i16: integer, u32: integer, i32: integer, f32: decimal);

/// A cursor over part of a file. Every read is checked, names its field, and is recorded in the log.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub file: &'a [u8],
    pub log: &'a Log<'a>,
    pub endian: Endian,
    /// The bytes not yet read, which stop at `end`.
    rest: &'a [u8],
    end: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8], log: &'a Log<'a>) -> Self {
        Self { file, log, endian: Endian::Little, rest: file, end: file.len() }
    }

    /// A reader of as much of `span` as the file has.
    pub fn within(&self, span: Span) -> Self {
        Self { rest: span.of(self.file), end: span.end.min(self.file.len()), ..*self }
    }

    /// The same reader, for numbers that have their highest byte first.
    #[inline(always)]
    pub fn big_endian(self) -> Self {
        Self { endian: Endian::Big, ..self }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn rest_span(&self) -> Span {
        Span::from(self.offset()..self.end)
    }

    /// The `length` bytes just read.
    pub fn behind(&self, length: usize) -> Span {
        Span::from(self.offset().saturating_sub(length)..self.offset())
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Opens a group over the next `length` bytes.
    pub fn group(&self, name: &str, length: usize) -> Group<'a> {
        self.log.group(name, Span::at(self.offset(), length.min(self.rest.len())))
    }

    /// Moves past as many of `length` bytes as there are, and returns a reader of them.
    pub fn split(&mut self, length: usize) -> Self {
        let (front, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.rest = rest;
        Self { rest: front, end: self.offset(), ..*self }
    }

    /// The next number, unrecorded: for the elements of a list that is one field.
    #[inline(always)]
    pub fn next<T: Scalar>(&mut self) -> Option<T> {
        let value = T::split(self.rest, self.endian)?;
        self.rest = &self.rest[T::SIZE..];
        Some(value)
    }

    #[inline(never)]
    pub fn read<T: Scalar>(&mut self, name: &str) -> Parsed<T> {
        let value: T = self.next().ok_or_else(|| self.too_short(name, T::SIZE))?;
        self.log.is_big_endian.set(self.endian == Endian::Big);
        self.log.field(name, self.behind(T::SIZE), || value.show());
        Ok(value)
    }

    /// A number that stands for one of `meanings`.
    pub fn choice<T: Scalar + Into<u32>>(&mut self, name: &str, meanings: &[&str]) -> Parsed<T> {
        let value: T = self.read(name)?;
        self.log.annotate(|| meanings.get(value.into() as usize).unwrap_or(&"not described").to_string());
        Ok(value)
    }

    pub fn floats<const N: usize>(&mut self, name: &str) -> Parsed<[f32; N]> {
        let mut list = self.take(name, N * 4)?;
        let values = core::array::from_fn(|_| list.next().unwrap_or_default());
        self.log.field(name, self.behind(N * 4), || decimals(&values));
        Ok(values)
    }

    pub fn bytes(&mut self, name: &str, length: usize) -> Parsed<&'a [u8]> {
        let bytes = self.take(name, length)?.rest;
        self.log.field(name, self.behind(length), || hex(bytes));
        Ok(bytes)
    }

    /// A string in a field of `length` bytes.
    pub fn text(&mut self, name: &str, length: usize) -> Parsed<Spanned<String>> {
        let value = short_text(self.take(name, length)?.rest);
        let span = self.behind(length);
        self.log.field(name, span, || value.clone());
        Ok(Spanned { value, span })
    }

    /// As [`Self::text`], for a string that must be whole because it is compared with others.
    pub fn name(&mut self, name: &str, length: usize) -> Parsed<Spanned<Name>> {
        let value = Name::before_nul(self.take(name, length)?.rest);
        let span = self.behind(length);
        self.log.field(name, span, || abridged(&value));
        self.log.within(span, value.bytes().len(), limits::TEXT_BYTES, "bytes in a name")?;
        Ok(Spanned { value, span })
    }

    /// Checks the bytes that a format starts with.
    pub fn signature(&mut self, format: &str, signature: &[u8]) -> Parsed<()> {
        let found = &self.rest[..signature.len().min(self.rest.len())];
        if !signature.starts_with(found) {
            let message =
                format!("This is not {format}: it starts with {}, not {}.", hex(found), hex(signature));
            return Err(self.log.report(Code::Unrecognised, Span::at(self.offset(), found.len()), message));
        }
        if signature.is_ascii() && signature.len() > 1 {
            self.text("signature", signature.len())?;
        } else {
            self.bytes("signature", signature.len())?;
        }
        Ok(())
    }

    /// Lists whatever is left as data of unknown meaning.
    pub fn unknown(&mut self, name: &str) {
        self.log.unknown(name, self.rest_span(), self.file);
        self.rest = &[];
    }

    /// Reports that the `length` bytes just read hold an impossible value.
    pub fn malformed(&self, length: usize, message: String) -> Stop {
        self.log.report(Code::Malformed, self.behind(length), message)
    }

    /// Reports that the file ends too soon.
    pub fn cut(&self, message: String) -> Stop {
        self.log.report(Code::Truncated, Span::at(self.file.len(), 0), message)
    }

    /// As [`Self::split`], but all the bytes must be there.
    #[inline(always)]
    pub fn take(&mut self, name: &str, length: usize) -> Parsed<Self> {
        if length > self.rest.len() { Err(self.too_short(name, length)) } else { Ok(self.split(length)) }
    }

    /// Reports that `name` needs more bytes than its block or the file has left.
    #[cold]
    #[inline(never)]
    pub fn too_short(&self, name: &str, needed: usize) -> Stop {
        let needed = counted(needed, "byte");
        let left = counted(self.rest.len(), "byte");
        let place = format!("inside the {name}, which needs {needed} and has {left}");
        if self.end == self.file.len() {
            self.log.report(Code::Truncated, self.rest_span(), format!("The file ends {place}."))
        } else {
            self.log.report(Code::Malformed, self.rest_span(), format!("The block ends {place}."))
        }
    }
}
