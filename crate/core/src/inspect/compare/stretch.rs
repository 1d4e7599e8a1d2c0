//! Stretches of a file's bytes, and where two of them differ.

use crate::{
    asset::Fact,
    base::{
        Span, sort,
        words::{counted, grouped, hex},
    },
    prelude::*,
};

/// Some of a file's bytes.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    file: &'a [u8],
    pub span: Span,
}

impl<'a> Stretch<'a> {
    pub fn new(file: &'a [u8], span: Span) -> Self {
        Self { file, span: Span::at(span.start.min(file.len()), span.of(file).len()) }
    }

    /// Other bytes of the same file.
    pub fn at(self, span: Span) -> Self {
        Self::new(self.file, span)
    }

    pub fn bytes(self) -> &'a [u8] {
        self.span.of(self.file)
    }

    /// Its first `length` bytes, and the rest.
    pub fn split(self, length: usize) -> [Self; 2] {
        let middle = self.span.start + length.min(self.span.len());
        [self.span.start..middle, middle..self.span.end].map(|range| Self { span: range.into(), ..self })
    }

    /// Its bytes and their place, for people.
    pub fn words(self) -> String {
        let place = grouped(self.span.start);
        match self.span.len() {
            0 => format!("nothing at byte {place}"),
            1..=16 => format!("{} at byte {place}", hex(self.bytes())),
            length => format!("{} from byte {place}: {}", counted(length, "byte"), hex(self.bytes())),
        }
    }

    pub fn fact(self) -> Fact {
        Fact::new("", self.words()).at(self.span)
    }
}

/// The two without the start and the end that they share; nothing if they are equal.
pub fn differing([left, right]: [Stretch; 2]) -> Option<[Stretch; 2]> {
    if left.bytes() == right.bytes() {
        return None;
    }
    let tails = without_shared_start([left, right]);
    let [left_end, right_end] = tails.map(|tail| tail.bytes().iter().rev());
    let shared = left_end.zip(right_end).take_while(|(left, right)| left == right).count();
    Some(tails.map(|tail| tail.split(tail.span.len() - shared)[0]))
}

pub fn without_shared_start([left, right]: [Stretch; 2]) -> [Stretch; 2] {
    let shared = left.bytes().iter().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    [left, right].map(|side| side.split(shared)[1])
}

/// A place where two files differ, whatever their readers make of it.
pub struct Mismatch {
    pub field: String,
    /// What each file has there.
    pub facts: [Option<Fact>; 2],
    /// The very bytes that differ. It is no news if each of these is part of another change.
    pub spans: [Span; 2],
}

impl Mismatch {
    pub fn of_bytes(field: String, sides: [Stretch; 2]) -> Self {
        Self { field, facts: sides.map(|side| Some(side.fact())), spans: sides.map(|side| side.span) }
    }
}

/// A set of a file's bytes.
pub struct Coverage(Vec<Span>);

impl Coverage {
    pub fn new(mut spans: Vec<Span>) -> Self {
        sort::by_key(&mut spans, |span| span.start);
        spans.dedup_by(|next, merged| {
            let touches = next.start <= merged.end;
            if touches {
                merged.end = merged.end.max(next.end);
            }
            touches
        });
        Self(spans)
    }

    pub fn contains(&self, span: Span) -> bool {
        let before = &self.0[..self.0.partition_point(|own| own.start <= span.start)];
        before.last().is_some_and(|own| span.end <= own.end)
    }
}
