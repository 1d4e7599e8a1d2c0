use super::value::Value;
use crate::{
    base::Span,
    image::{Colour, Rgba, from_unit},
    prelude::*,
};

/// A labelled value, for the details of a part or for one step of a trace.
#[apply(plain_data)]
pub struct Fact {
    /// What the value is.
    pub label: String,
    /// The value.
    pub value: Value,
    /// In a trace, how the value follows from the one before, or why nothing is done.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub note: String,
    /// The bytes it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// The file that holds those bytes, where it is not the one on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The value as a colour, if it is one. In the trace of a picture, it is the pixel after this step.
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
            note: String::new(),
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

    /// A colour from 0 to 1 in a pixel's units, with the hundredths that a later step may need.
    pub(crate) fn unrounded(label: &str, colour: [f32; 3], alpha: u8) -> Self {
        let mut levels = colour.map(|component| libm::roundf(component * 25_500.0) / 100.0).to_vec();
        if alpha != u8::MAX {
            levels.push(alpha.into());
        }
        let [red, green, blue, _] = from_unit(colour);
        Self::new(label, Value::Decimals(levels)).coloured([red, green, blue, alpha])
    }

    pub(crate) fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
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
