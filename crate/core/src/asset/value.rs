//! The value of a fact. It stays what it is until something shows it.

use core::fmt;

use crate::{
    base::words::{counted, decimals, grouped, hex},
    image::Rgba,
    prelude::*,
};

/// A value from a file. JSON and JavaScript get it as people read it.
#[apply(worded)]
pub enum Value {
    /// A name from the file, or a description.
    Text(String),
    /// An index, a version or another number that counts nothing.
    Number(u64),
    /// How many there are of what the fact's label names.
    Count(usize),
    /// How many there are of something.
    Quantity(usize, &'static str),
    /// A colour's components, or any other fractions.
    Decimals(Vec<f32>),
    /// A width and a height.
    Size([usize; 2]),
    /// A place in a file.
    Offset(usize),
    /// Bytes that mean nothing yet.
    Bytes(Vec<u8>),
    /// 32 bits.
    Word(u32),
    /// Red, green, blue and alpha.
    Pixel(Rgba),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => write!(f, "{number}"),
            Self::Count(count) => f.write_str(&grouped(*count)),
            Self::Quantity(count, noun) => f.write_str(&counted(*count, noun)),
            Self::Decimals(numbers) => f.write_str(&decimals(numbers)),
            Self::Size([width, height]) => write!(f, "{width} × {height}"),
            Self::Offset(offset) => write!(f, "0x{offset:X} ({offset})"),
            Self::Bytes(bytes) => f.write_str(&hex(bytes)),
            Self::Word(word) => write!(f, "0x{word:08X}"),
            Self::Pixel([red, green, blue, u8::MAX]) => write!(f, "{red}, {green}, {blue}"),
            Self::Pixel([red, green, blue, alpha]) => write!(f, "{red}, {green}, {blue}, {alpha}"),
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
