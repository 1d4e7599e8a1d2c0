use super::value::Value;
use crate::{
    base::Span,
    image::{Colour, Rgba},
    prelude::*,
};

/// A labelled value, for the details of a part or for one step of a trace.
#[apply(plain_data)]
pub struct Fact {
    /// What the value is.
    pub label: String,
    /// The value.
    pub value: Value,
    /// The bytes it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// The file that holds those bytes, where it is not the one on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The value as a colour, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    /// The positions, in the value's text, of the digits that matter.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub marked: Vec<usize>,
}

impl Fact {
    pub(crate) fn new(label: &str, value: impl Into<Value>) -> Self {
        Self {
            label: label.to_owned(),
            value: value.into(),
            span: None,
            file: None,
            colour: None,
            marked: Vec::new(),
        }
    }

    pub(crate) fn number(label: &str, number: impl Into<u64>) -> Self {
        Self::new(label, Value::Number(number.into()))
    }

    pub(crate) fn offset(label: &str, span: Span) -> Self {
        Self::new(label, Value::Offset(span.start)).at(span)
    }

    pub(crate) fn pixel(label: &str, pixel: Rgba) -> Self {
        Self::new(label, Value::Pixel(pixel)).coloured(pixel)
    }

    pub(crate) fn in_file(self, path: &str) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }

    pub(crate) fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub(crate) fn coloured(self, pixel: Rgba) -> Self {
        Self { colour: Some(Colour(pixel)), ..self }
    }
}
