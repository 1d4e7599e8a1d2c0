//! The steps from a file's bytes to one pixel.

use crate::{
    asset::{Fact, Value},
    base::{Span, words::hex},
    image::{Colour, Rgba, runs::Location},
    prelude::*,
};

/// Steps, and the pixel that they have come to. It starts transparent black.
///
/// A step that has a colour gives the pixel that colour, and any other leaves it as it is. So the result is what
/// the steps make, and nothing else.
#[derive(Default)]
pub(crate) struct Trace {
    steps: Vec<Fact>,
    pixel: Rgba,
    /// Whether the steps give the pixel only as bytes so far.
    is_only_spelled: bool,
}

impl Trace {
    pub fn pixel(&self) -> Rgba {
        self.pixel
    }

    pub fn push(&mut self, step: Fact) {
        if let Some(Colour(pixel)) = step.colour {
            if core::mem::take(&mut self.is_only_spelled) {
                self.steps.push(Fact::pixel("Colour", self.pixel));
            }
            self.pixel = pixel;
        }
        self.steps.push(step);
    }

    pub fn push_all(&mut self, steps: impl IntoIterator<Item = Fact>) {
        for step in steps {
            self.push(step);
        }
    }

    /// Adds where a stored value is and what is there, and returns its bytes if the file has them all.
    pub fn read<'a>(&mut self, label: &str, file: &'a [u8], at: Location, length: usize) -> Option<&'a [u8]> {
        let span = Span::at(at.offset, length);
        let bytes = file.get(span.start..span.end)?;
        let value = if at.in_run {
            Value::Text(format!("{}, repeated by a run", hex(bytes)))
        } else {
            Value::Bytes(bytes.to_vec())
        };
        self.push(Fact::offset("File offset", span));
        self.push(Fact::new(label, value).at(span));
        Some(bytes)
    }

    /// Takes the bytes that were read for a pixel's own channels. It gets a step only if another changes it.
    pub fn spell(&mut self, pixel: Rgba) {
        self.pixel = pixel;
        self.is_only_spelled = true;
    }

    /// Names the file that the bytes so far are in.
    pub fn in_file(mut self, path: &str) -> Self {
        for step in self.steps.iter_mut().filter(|step| step.span.is_some() && step.file.is_none()) {
            step.file = Some(path.to_owned());
        }
        self
    }

    pub fn finish(mut self) -> Vec<Fact> {
        self.steps.push(Fact::pixel("Result", self.pixel));
        self.steps
    }
}
