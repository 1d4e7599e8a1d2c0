//! Where two texts differ, line by line.

use super::{
    align,
    stretch::{Mismatch, Stretch, differing},
};
use crate::{
    asset::Fact,
    base::{
        Name, Span, limits,
        words::{abridged, grouped},
    },
    prelude::*,
};

/// A text's lines, each with its ending.
pub struct Lines<'a>(Vec<Stretch<'a>>);

impl<'a> Lines<'a> {
    /// Nothing for a binary file, or a text of more than [`limits::FIELDS`] lines.
    pub fn of(file: &'a [u8]) -> Option<Self> {
        let mut lines = Vec::new();
        let mut start = 0;
        for (offset, &byte) in file.iter().enumerate() {
            let next = file.get(offset + 1);
            if byte < b'\t' || lines.len() == limits::FIELDS {
                return None;
            }
            if byte == b'\n' || (byte == b'\r' && next != Some(&b'\n')) || next.is_none() {
                lines.push(Stretch::new(file, Span::from(start..offset + 1)));
                start = offset + 1;
            }
        }
        Some(Self(lines))
    }

    pub fn each_mismatch(&self, other: &Self, visit: &mut dyn FnMut(Mismatch)) {
        let [ours, theirs] =
            [self, other].map(|lines| lines.0.iter().map(|line| line.bytes()).collect::<Vec<_>>());
        for [mut own_run, mut other_run] in align::differing_runs(&ours, &theirs) {
            let is_in_step = own_run.len() == other_run.len();
            loop {
                let mismatch = match [own_run.next(), other_run.next()] {
                    [Some(own), Some(twin)] => changed(name(own), [self.0[own], other.0[twin]], is_in_step),
                    [Some(own), None] => Some(lone(name(own), self.0[own], 0)),
                    [None, Some(twin)] => Some(lone(name(twin), other.0[twin], 1)),
                    [None, None] => break,
                };
                mismatch.into_iter().for_each(&mut *visit);
            }
        }
    }
}

fn name(position: usize) -> String {
    format!("line {}", grouped(position + 1))
}

fn fact(line: Stretch) -> Fact {
    let text = abridged(&Name::before_nul(line.bytes().trim_ascii()));
    Fact::new("", if text.is_empty() { "(blank)" } else { &text }).at(line.span)
}

/// Lines that are out of step may have been joined or split, so their endings count as well.
fn changed(field: String, lines: [Stretch; 2], is_in_step: bool) -> Option<Mismatch> {
    let differences = differing(lines)?;
    let mut facts = lines.map(fact);
    // An ending, a space or a letter past the ellipsis cannot be seen, but its bytes can.
    if facts[0].value == facts[1].value {
        for (fact, difference) in facts.iter_mut().zip(differences) {
            fact.note = difference.words();
        }
    }
    let stretches = if is_in_step { differences } else { lines };
    Some(Mismatch { field, facts: facts.map(Some), spans: stretches.map(|stretch| stretch.span) })
}

/// A line that only the left or the right file has: side 0 or 1.
fn lone(field: String, line: Stretch, side: usize) -> Mismatch {
    let mut mismatch = Mismatch { field, facts: [None, None], spans: Default::default() };
    let without_ending = line.bytes().trim_ascii_end().len().max(1);
    mismatch.facts[side] = Some(fact(line));
    mismatch.spans[side] = Span::at(line.span.start, without_ending);
    mismatch
}
