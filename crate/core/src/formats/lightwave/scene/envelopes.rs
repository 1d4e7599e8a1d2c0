//! The three ways in which scenes have stored keys. Counts are checked, but the lines decide what is read.

use super::statements::{Statement, Statements, entry_at, numbers};
use crate::{
    base::{
        Code, limits, sort,
        words::{abridged, grouped},
    },
    formats::lightwave::envelope::BEHAVIOURS,
    model::{Behaviour, Curve, Envelope, Keyframe},
    prelude::*,
};

/// Position, rotation and scale.
pub const CHANNELS: usize = 9;

/// Reads a scene's envelopes, within the limit that they share.
#[derive(Default)]
pub struct Envelopes {
    keys: usize,
    /// The plug-ins on envelopes that have been read, until they are claimed.
    pub modifiers: Vec<Statement>,
}

impl Envelopes {
    /// The `{ Envelope` block that comes next, from version 3 on.
    pub fn block(&mut self, lines: &mut Statements) -> Option<Envelope> {
        let is_envelope = |name: &str| name.eq_ignore_ascii_case("Envelope");
        let opening = lines.take_if(&|statement| statement.block().is_some_and(is_envelope))?;
        // Real files get this count wrong.
        if let Some(row) = lines.take_row() {
            count(lines, &row, limits::SCENE_KEYS);
        }
        let mut envelope = Envelope::default();
        let is_inside = |statement: &Statement| !statement.is("Channel") && !statement.opens_item();
        loop {
            let Some(statement) = lines.take_if(&is_inside) else {
                lines.report_unfinished(&opening);
                break;
            };
            if statement.closes_block() {
                break;
            }
            self.read_within_block(lines, statement, &mut envelope);
        }
        Some(in_order(envelope))
    }

    fn read_within_block(&mut self, lines: &mut Statements, statement: Statement, envelope: &mut Envelope) {
        if statement.is("Key") {
            match key(&numbers(statement.values())) {
                Some(key) => self.add(lines, &statement, envelope, key),
                None => report_key(lines, &statement),
            }
        } else if statement.is("Behaviors") {
            set_behaviours(lines, &statement, envelope, &numbers(statement.values()));
        } else if statement.block().is_some() {
            lines.skip_block(&statement);
            self.modifiers.push(statement);
        }
    }

    /// Version 1: each key is a row with every channel's value, and a row with its frame and shape.
    pub fn shared_keys(
        &mut self,
        lines: &mut Statements,
        opening: &Statement,
        frames_per_second: f32,
    ) -> Vec<Envelope> {
        let Some(channel_row) = lines.take_row() else { return unfinished(lines, opening) };
        let Some(count_row) = lines.take_row() else { return unfinished(lines, opening) };
        let channels = count(lines, &channel_row, CHANNELS);
        let mut envelopes = vec![Envelope::default(); channels.unwrap_or(CHANNELS)];
        let mut found = 0;
        while let Some(value_row) = lines.take_row()
            && let Some(frame_row) = lines.take_row()
        {
            found += 1;
            let values = numbers(&value_row.text);
            let Some(key) = shared_key(&numbers(&frame_row.text), frames_per_second) else {
                report_key(lines, &frame_row);
                continue;
            };
            if channels.is_some_and(|channels| values.len() < channels) {
                report_key(lines, &value_row);
            }
            for (envelope, value) in envelopes.iter_mut().zip(values) {
                self.add(lines, &value_row, envelope, Keyframe { value, ..key });
            }
        }
        check_count(lines, opening, &count_row, found);
        if let Some(ending) = lines.take_keyword("EndBehavior") {
            let after = behaviour(lines, &ending, numbers(ending.values()).first());
            envelopes.iter_mut().for_each(|envelope| envelope.after = after);
        }
        envelopes.into_iter().map(in_order).map(with_old_end_tangents).collect()
    }

    /// Version 2: each channel is a count, and a row for each of its keys.
    pub fn own_keys(&mut self, lines: &mut Statements, opening: &Statement) -> Vec<Envelope> {
        let Some(channel_row) = lines.take_row() else { return unfinished(lines, opening) };
        let mut envelopes = Vec::new();
        while envelopes.len() < CHANNELS
            && let Some(count_row) = lines.take_row()
        {
            envelopes.push(self.own_channel(lines, opening, &count_row));
        }
        check_count(lines, opening, &channel_row, envelopes.len());
        if let Some(ending) = lines.take_keyword("Pre/PostBehavior") {
            for (envelope, pair) in envelopes.iter_mut().zip(numbers(ending.values()).chunks(2)) {
                set_behaviours(lines, &ending, envelope, pair);
            }
        }
        envelopes
    }

    fn own_channel(
        &mut self,
        lines: &mut Statements,
        opening: &Statement,
        count_row: &Statement,
    ) -> Envelope {
        let mut envelope = Envelope::default();
        let mut found = 0;
        while let Some(row) = lines.take_if(&|row| row.is_row() && !row.values().is_empty()) {
            found += 1;
            let [value, seconds, shape, tension, continuity, bias, ..] = numbers(&row.text)[..] else {
                report_key(lines, &row);
                continue;
            };
            if shape != 2.0 {
                let message = "Of version 2's keys only type 2 is known, so this one is taken as that: TCB.";
                lines.report(Code::NotDescribed, &row, message.to_owned());
            }
            let curve = Curve::Tcb { tension, continuity, bias };
            self.add(lines, &row, &mut envelope, Keyframe { seconds, value, curve, ..Keyframe::default() });
        }
        check_count(lines, opening, count_row, found);
        in_order(envelope)
    }

    /// Past the limit an envelope keeps its first key, so that its item still has a place.
    fn add(&mut self, lines: &Statements, row: &Statement, envelope: &mut Envelope, key: Keyframe) {
        self.keys += 1;
        if self.keys == limits::SCENE_KEYS + 1 {
            let limit = grouped(limits::SCENE_KEYS);
            let message = format!("There are more than {limit} keys in the scene, which is the limit.");
            lines.report(Code::Limit, row, message);
        }
        if self.keys <= limits::SCENE_KEYS || envelope.keys.is_empty() {
            envelope.keys.push(key);
        }
    }
}

fn key(numbers: &[f32]) -> Option<Keyframe> {
    let [value, seconds, shape, ref given @ ..] = *numbers else { return None };
    let [p1, p2, p3, p4, p5] = core::array::from_fn(|at| given.get(at).copied().unwrap_or(0.0));
    let curve = match shape as i32 {
        0 => Curve::Tcb { tension: p1, continuity: p2, bias: p3 },
        1 => Curve::Hermite,
        2 => Curve::Bezier,
        3 => Curve::Linear,
        4 => Curve::Step,
        5 => Curve::Bezier2d { incoming: [p1, p2], outgoing: [p3, p4] },
        _ => return None,
    };
    Some(Keyframe { seconds, value, curve, incoming: p4, outgoing: p5 })
}

fn shared_key(numbers: &[f32], frames_per_second: f32) -> Option<Keyframe> {
    let [frame, linear, tension, continuity, bias, ..] = *numbers else { return None };
    let curve = if linear == 0.0 { Curve::Tcb { tension, continuity, bias } } else { Curve::Linear };
    Some(Keyframe { seconds: frame / frames_per_second, curve, ..Keyframe::default() })
}

/// Version 1 has another rule for the tangents at the two ends, so those are worked out and stored.
fn with_old_end_tangents(mut envelope: Envelope) -> Envelope {
    if let [first, second, ..] = &mut envelope.keys[..]
        && let Curve::Tcb { tension, continuity, bias } = first.curve
    {
        first.outgoing = (1.0 - tension) * (1.0 + continuity * bias) * (second.value - first.value);
        first.curve = Curve::Hermite;
    }
    if let [.., previous, last] = &mut envelope.keys[..]
        && let Curve::Tcb { tension, continuity, bias } = last.curve
    {
        last.incoming = (1.0 - tension) * (1.0 - continuity * bias) * (last.value - previous.value);
        last.curve = Curve::Hermite;
    }
    envelope
}

fn in_order(mut envelope: Envelope) -> Envelope {
    if !envelope.keys.is_sorted_by_key(|key| key.seconds) {
        sort::by(&mut envelope.keys, |a, b| a.seconds.total_cmp(&b.seconds));
    }
    envelope
}

fn set_behaviours(lines: &Statements, statement: &Statement, envelope: &mut Envelope, pair: &[f32]) {
    envelope.before = behaviour(lines, statement, pair.first());
    envelope.after = behaviour(lines, statement, pair.get(1));
}

fn behaviour(lines: &Statements, statement: &Statement, number: Option<&f32>) -> Behaviour {
    let known = number.and_then(|&number| entry_at(&BEHAVIOURS, number));
    if known.is_none() {
        let message = "An end behaviour is a number from 0 to 5. The nearest key is held.";
        lines.report(Code::BadValue, statement, message.to_owned());
    }
    known.unwrap_or_default()
}

/// The count that ends a line, unless it is absurd.
pub fn count(lines: &Statements, statement: &Statement, most: usize) -> Option<usize> {
    let written = statement.text.split_ascii_whitespace().next_back().unwrap_or_default();
    let count = written.parse().ok().filter(|&count| count <= most);
    if count.is_none() {
        let message = format!("\"{}\" is not a number from 0 to {}.", abridged(written), grouped(most));
        lines.report(Code::BadValue, statement, message);
    }
    count
}

fn check_count(lines: &Statements, opening: &Statement, count_row: &Statement, found: usize) {
    match count(lines, count_row, limits::SCENE_KEYS) {
        Some(stated) if found < stated && lines.peek().is_none() => lines.report_unfinished(opening),
        Some(stated) if found != stated => {
            let message = format!("The count is {}, but the lines give {}.", grouped(stated), grouped(found));
            lines.report(Code::BadValue, count_row, message);
        }
        _ => {}
    }
}

fn unfinished(lines: &Statements, opening: &Statement) -> Vec<Envelope> {
    lines.report_unfinished(opening);
    Vec::new()
}

fn report_key(lines: &Statements, row: &Statement) {
    lines.report(Code::Syntax, row, format!("\"{}\" is not a whole key.", abridged(&row.text)));
}
