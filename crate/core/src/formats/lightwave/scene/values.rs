//! What follows a keyword: numbers, or envelopes in their place. Each value keeps the bytes of its line.

use super::{
    envelopes::{self, CHANNELS, Envelopes},
    statements::{Statement, Statements, numbers},
};
use crate::{
    asset::Fact,
    base::{
        Code, Span, Spanned,
        words::{abridged, counted, decimals},
    },
    model::Envelope,
    prelude::*,
};

/// A number that may change with time.
pub type Animated = Spanned<Envelope>;
/// Red, green and blue, where 1 is full.
pub type AnimatedColour = Spanned<[Envelope; 3]>;

/// A value that no line gave.
pub fn usual<T>(value: T) -> Spanned<T> {
    Span::default().holding(value)
}

pub fn steady(value: f32) -> Animated {
    usual(Envelope::constant(value))
}

pub fn grey(level: f32) -> AnimatedColour {
    usual([level; 3].map(Envelope::constant))
}

pub fn colour_at(colour: &AnimatedColour, seconds: f32) -> [f32; 3] {
    colour.value.each_ref().map(|channel| channel.at(seconds))
}

/// A fact that points to its line, if it has one.
pub fn fact(label: &str, value: &str, span: Span) -> Fact {
    let fact = Fact::new(label, abridged(value));
    if span.is_empty() { fact } else { fact.at(span) }
}

pub fn number_fact(label: &str, number: &Animated, seconds: f32) -> Fact {
    envelopes_fact(label, core::slice::from_ref(&number.value), number.span, seconds)
}

pub fn colour_fact(label: &str, colour: &AnimatedColour, seconds: f32) -> Fact {
    envelopes_fact(label, &colour.value, colour.span, seconds)
}

pub fn envelopes_fact(label: &str, envelopes: &[Envelope], span: Span, seconds: f32) -> Fact {
    let values: Vec<f32> = envelopes.iter().map(|envelope| envelope.at(seconds)).collect();
    let note = if envelopes.iter().any(Envelope::is_animated) { " (animated)" } else { "" };
    fact(label, &(decimals(&values) + note), span)
}

/// Reads values. One that cannot be read is reported, and leaves its field as it was.
pub struct Values<'a> {
    pub lines: Statements<'a>,
    pub envelopes: Envelopes,
    pub version: u32,
    /// Version 1 times its keys in frames.
    pub frames_per_second: f32,
}

impl Values<'_> {
    /// Whether angles are in degrees, colours run to 255, and a target needs no controller.
    pub fn is_old(&self) -> bool {
        self.version < 3
    }

    pub fn numbers<const N: usize>(&self, statement: &Statement) -> Option<[f32; N]> {
        let numbers = numbers(statement.values()).first_chunk().copied();
        if numbers.is_none() {
            self.report_value(statement, &counted(N, "number"));
        }
        numbers
    }

    pub fn number(&self, statement: &Statement) -> Option<f32> {
        self.numbers(statement).map(|[number]| number)
    }

    pub fn report_value(&self, statement: &Statement, wanted: &str) {
        let found = abridged(statement.values());
        let message = format!("{} needs {wanted}, but has \"{found}\".", statement.keyword());
        self.lines.report(Code::BadValue, statement, message);
    }

    /// The position in a list of `length` choices that the statement gives.
    fn position(&self, statement: &Statement, length: usize) -> Option<usize> {
        let position = statement.values().parse().ok().filter(|&position| position < length);
        if position.is_none() {
            self.report_value(statement, &format!("a number from 0 to {}", length - 1));
        }
        position
    }

    pub fn choose<T: Copy>(&self, statement: &Statement, choices: &[T], field: &mut Spanned<T>) {
        if let Some(position) = self.position(statement, choices.len()) {
            *field = statement.span.holding(choices[position]);
        }
    }

    pub fn switch(&self, statement: &Statement, field: &mut Spanned<bool>) {
        self.choose(statement, &[false, true], field);
    }

    pub fn animated(&mut self, statement: &Statement, field: &mut Animated) {
        let envelope = if has_envelope(statement) {
            self.envelopes_after(statement, 1).into_iter().next()
        } else {
            self.number(statement).map(Envelope::constant)
        };
        if let Some(envelope) = envelope {
            *field = statement.span.holding(envelope);
        }
    }

    /// For a number that means nothing unless it is above 0, as at least one of its keys must be.
    pub fn positive(&mut self, statement: &Statement, field: &mut Animated) {
        let mut read = field.clone();
        self.animated(statement, &mut read);
        let keys = &read.value.keys;
        if !keys.is_empty() && keys.iter().all(|key| key.value <= 0.0) {
            return self.report_value(statement, "a number above 0");
        }
        *field = read;
    }

    pub fn colour(&mut self, statement: &Statement, field: &mut AnimatedColour) {
        let channels = if has_envelope(statement) {
            self.envelopes_after(statement, 3)
        } else {
            self.numbers::<3>(statement).into_iter().flatten().map(Envelope::constant).collect()
        };
        for (own, mut channel) in field.value.iter_mut().zip(channels) {
            if self.is_old() {
                scale(&mut channel, 1.0 / 255.0);
            }
            *own = channel;
            field.span = statement.span;
        }
    }

    /// Each channel's envelope, with angles in radians. One that the file lacks has no keys.
    pub fn motion(&mut self, opening: &Statement) -> Vec<Envelope> {
        if let Some(stated) = self.lines.take_keyword("NumChannels") {
            return self.numbered_channels(opening, &stated);
        }
        let mut channels = self.rows(opening);
        for angle in channels.iter_mut().skip(3).take(3) {
            scale(angle, 1_f32.to_radians());
        }
        channels
    }

    fn numbered_channels(&mut self, opening: &Statement, count_line: &Statement) -> Vec<Envelope> {
        let stated = envelopes::count(&self.lines, count_line, CHANNELS);
        let mut channels = vec![Envelope::default(); CHANNELS];
        let mut found = 0;
        while let Some(heading) = self.lines.take_keyword("Channel") {
            let position = self.position(&heading, CHANNELS);
            let Some(envelope) = self.envelopes.block(&mut self.lines) else {
                self.lines.report_unfinished(&heading);
                continue;
            };
            found += 1;
            if let Some(position) = position {
                channels[position] = envelope;
            }
        }
        if stated.is_some_and(|stated| found < stated) && self.lines.peek().is_none() {
            self.lines.report_unfinished(opening);
        }
        channels
    }

    fn envelopes_after(&mut self, opening: &Statement, most: usize) -> Vec<Envelope> {
        let blocks: Vec<_> = (0..most).map_while(|_| self.envelopes.block(&mut self.lines)).collect();
        if blocks.is_empty() { self.rows(opening) } else { blocks }
    }

    fn rows(&mut self, opening: &Statement) -> Vec<Envelope> {
        if self.version == 2 {
            self.envelopes.own_keys(&mut self.lines, opening)
        } else {
            self.envelopes.shared_keys(&mut self.lines, opening, self.frames_per_second)
        }
    }
}

fn has_envelope(statement: &Statement) -> bool {
    statement.values().eq_ignore_ascii_case("(envelope)")
}

/// For the curves of versions 1 and 2, which have no handles.
fn scale(envelope: &mut Envelope, factor: f32) {
    for key in &mut envelope.keys {
        key.value *= factor;
        key.incoming *= factor;
        key.outgoing *= factor;
    }
}
