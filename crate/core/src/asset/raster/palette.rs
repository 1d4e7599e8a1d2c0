//! Colours by index, and whose colours they are.

use core::ops::Range;

use crate::{
    asset::Fact,
    base::{Code, Span},
    image::{CLEAR, Image, Rgba, convert, grey},
    prelude::*,
    read::Log,
};

/// Where a palette's colours come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// The file. These are the bytes of the first entry, which the others follow.
    Stored(Span),
    /// The format or a graphics card, as the file intends.
    Standard,
    /// Us, so that the indices can be seen.
    StandIn,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Palette {
    /// What each index is drawn in. One that has no entry is left clear.
    pub colours: [Rgba; 256],
    /// The indices that have an entry.
    pub indices: Range<usize>,
    pub origin: Origin,
    /// The path of its file, where the user has applied it to another.
    lender: Option<String>,
}

impl Palette {
    pub fn new(origin: Origin, indices: Range<usize>, colour: impl Fn(usize) -> Rgba) -> Self {
        let mut colours = [CLEAR; 256];
        for index in indices.clone() {
            colours[index] = colour(index);
        }
        Self { colours, indices, origin, lender: None }
    }

    /// The red, green and blue bytes in `span`.
    pub fn of_triples(file: &[u8], span: Span) -> Self {
        let count = (span.len() / 3).min(256);
        let mut colours = [CLEAR; 256];
        convert::packed(span.of(file), 3, convert::RGB, &mut colours[..count]);
        Self { colours, indices: 0..count, origin: Origin::Stored(Span::at(span.start, 3)), lender: None }
    }

    /// `count` even steps from black to white.
    pub fn greys(origin: Origin, count: usize) -> Self {
        Self::new(origin, 0..count, |index| grey((index * 255 / (count - 1)) as u8))
    }

    /// Its colours, without their alpha, for use on another image.
    pub fn lent_by(self, path: &str) -> Self {
        let opaque = |index: usize| {
            let [red, green, blue, _] = self.colours[index];
            [red, green, blue, u8::MAX]
        };
        Self { lender: Some(path.to_owned()), ..Self::new(self.origin, self.indices.clone(), opaque) }
    }

    /// Colours an image whose greys are indices. What is see-through stays so.
    pub fn paint_over(&self, indices: &mut Image) {
        for pixel in &mut indices.pixels {
            let [index, _, _, own_alpha] = *pixel;
            let [red, green, blue, alpha] = self.colours[usize::from(index)];
            *pixel = [red, green, blue, alpha.min(own_alpha)];
        }
    }

    /// One more than the last index to which the file gives a colour; 0 for stand-ins.
    pub fn len(&self) -> usize {
        if self.origin == Origin::StandIn { 0 } else { self.indices.end }
    }

    /// The colour that the file gives an index, if it gives one.
    pub fn colour(&self, index: usize) -> Option<Rgba> {
        (self.indices.start..self.len()).contains(&index).then(|| self.colours[index])
    }

    /// The bytes of an entry, if the file stores it.
    pub fn span(&self, index: usize) -> Option<Span> {
        let Origin::Stored(first) = self.origin else { return None };
        let entry = self.indices.contains(&index).then(|| index - self.indices.start)?;
        Some(Span::at(first.start + entry * first.len(), first.len()))
    }

    /// The steps from an index to its colour.
    pub fn trace(&self, index: u8) -> [Fact; 2] {
        let index = usize::from(index);
        [Fact::number("Index", index as u64), self.entry_step(index)]
    }

    fn entry_step(&self, index: usize) -> Fact {
        if let Some(lender) = &self.lender {
            return self.lent_entry_step(index, lender);
        }
        if !self.indices.contains(&index) {
            return missing_entry_step(index);
        }
        let label = match self.origin {
            Origin::Stored(_) => "Palette entry",
            Origin::Standard => "Standard colour",
            Origin::StandIn => "Stand-in for the missing palette",
        };
        Fact { span: self.span(index), ..Fact::pixel(label, self.colours[index]) }
    }

    fn lent_entry_step(&self, index: usize, lender: &str) -> Fact {
        if !self.indices.contains(&index) {
            let outcome = format!("{lender} has no colour {index}, so the pixel is left transparent.");
            return Fact::new("Past the applied palette", outcome);
        }
        let step =
            Fact::pixel("Applied palette", self.colours[index]).noting(format!("entry {index} of {lender}"));
        Fact { span: self.span(index), ..step }.in_file(lender)
    }
}

/// The last step in the trace of an index that has no entry.
pub(crate) fn missing_entry_step(index: usize) -> Fact {
    Fact::new(
        "Past the palette",
        format!("The file has no colour {index}, so the pixel is left transparent."),
    )
}

/// Reports the first pixel whose index is not among `indices`.
pub(crate) fn report_missing_entry(log: &Log, pixel: Span, index: usize, indices: &Range<usize>) {
    let message = format!(
        "A pixel has index {index}, but the palette runs from {} to {}. Such pixels are left transparent.",
        indices.start,
        indices.end - 1,
    );
    log.report(Code::PastPalette, pixel, message);
}
