use crate::{
    base::{Span, words::listed},
    image::{Rgba, css},
    prelude::*,
};

/// A labelled value, for the details of a part or for one step of a trace.
#[apply(plain_data)]
#[derive(Default)]
pub struct Fact {
    /// What the value is.
    pub label: String,
    /// The value, for people.
    pub value: String,
    /// The bytes it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// The file that holds those bytes, where it is not the one on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The value as a CSS colour, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// The positions in `value` of the digits that matter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub marked: Vec<usize>,
}

impl Fact {
    pub(crate) fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value: value.into(), ..Self::default() }
    }

    /// A place in a file, in hexadecimal and decimal.
    pub(crate) fn offset(label: &str, span: Span) -> Self {
        Self::new(label, format!("0x{0:X} ({0})", span.start)).at(span)
    }

    /// A pixel, with its components.
    pub(crate) fn pixel(label: &str, pixel: Rgba) -> Self {
        let components = &pixel[..if pixel[3] == 255 { 3 } else { 4 }];
        Self::new(label, listed(components.iter().map(u8::to_string))).coloured(pixel)
    }

    pub(crate) fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub(crate) fn coloured(self, pixel: Rgba) -> Self {
        Self { colour: Some(css(pixel)), ..self }
    }
}
