//! A number that changes with time.

use crate::prelude::*;

/// A divisor that is smaller than this is taken as this.
const LEAST_DIVISOR: f32 = 1e-5;
/// Times that differ by less than this share of their size differ only by rounding.
const ROUNDING: f32 = 1e-6;
/// As many as an `f32` has binary digits.
const BISECTIONS: usize = 24;

/// A curve through keys.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Envelope {
    /// In order of time. With none, the value is 0.
    pub keys: Vec<Keyframe>,
    /// What happens before the first key.
    pub before: Behaviour,
    /// What happens after the last.
    pub after: Behaviour,
}

/// A value at a time.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Keyframe {
    /// When.
    pub seconds: f32,
    /// What.
    pub value: f32,
    /// The shape of the span that ends here, and the rule for this key's tangents.
    pub curve: Curve,
    /// The stored tangent on the earlier side, as a change of value.
    pub incoming: f32,
    /// The stored tangent on the later side.
    pub outgoing: f32,
}

/// The shape of a span between two keys.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Curve {
    /// A cubic whose tangents come from the neighbouring keys.
    Tcb {
        /// 1 flattens the tangents.
        tension: f32,
        /// Any but 0 makes a corner.
        continuity: f32,
        /// 1 follows the earlier span alone, and -1 the later.
        bias: f32,
    },
    /// A cubic with the stored tangents.
    Hermite,
    /// The same curve, which an editor shows with other handles.
    Bezier,
    /// A straight line.
    #[default]
    Linear,
    /// The earlier value, until this key.
    Step,
    /// A cubic in both time and value.
    Bezier2d {
        /// The earlier handle, in seconds and value from the key.
        incoming: [f32; 2],
        /// The later handle.
        outgoing: [f32; 2],
    },
}

/// What an envelope does beyond its keys.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Behaviour {
    /// It is 0.
    Zero,
    /// It keeps the nearest key's value.
    #[default]
    Hold,
    /// It starts again.
    Repeat,
    /// It runs backward and forward in turn.
    Oscillate,
    /// It starts again from the value that it reached.
    OffsetRepeat,
    /// It goes straight on.
    Linear,
}

impl Envelope {
    /// One that never changes.
    pub fn constant(value: f32) -> Self {
        Self { keys: vec![Keyframe { value, ..Keyframe::default() }], ..Self::default() }
    }

    /// Whether it has more than one key.
    pub fn is_animated(&self) -> bool {
        self.keys.len() > 1
    }

    /// Its value at a time.
    pub fn at(&self, seconds: f32) -> f32 {
        let [first, .., last] = &self.keys[..] else {
            return self.keys.first().map_or(0.0, |key| key.value);
        };
        if (first.seconds..=last.seconds).contains(&seconds) {
            return self.within(seconds);
        }
        let is_early = seconds < first.seconds;
        let nearest = if is_early { first } else { last };
        let behaviour = if is_early { self.before } else { self.after };
        let length = divisor(last.seconds - first.seconds);
        let cycles = whole_cycles(seconds, first.seconds, length);
        let into_cycle = seconds - first.seconds - cycles * length;
        match behaviour {
            Behaviour::Zero => 0.0,
            Behaviour::Hold => nearest.value,
            Behaviour::Oscillate if cycles % 2.0 != 0.0 => self.within(last.seconds - into_cycle),
            Behaviour::Oscillate | Behaviour::Repeat => self.within(first.seconds + into_cycle),
            Behaviour::OffsetRepeat => {
                self.within(first.seconds + into_cycle) + cycles * (last.value - first.value)
            }
            Behaviour::Linear => nearest.value + self.end_slope(is_early) * (seconds - nearest.seconds),
        }
    }

    fn end_slope(&self, is_start: bool) -> f32 {
        let segment = self.segment(if is_start { 1 } else { self.keys.len() - 1 });
        let tangent = if is_start { segment.outgoing() } else { segment.incoming() };
        tangent / segment.duration()
    }

    fn within(&self, seconds: f32) -> f32 {
        let next = self.keys.partition_point(|key| key.seconds <= seconds);
        match next {
            0 => self.keys[0].value,
            _ if next == self.keys.len() => self.keys[next - 1].value,
            _ => self.segment(next).at(seconds),
        }
    }

    /// The span that ends at a key other than the first.
    fn segment(&self, end: usize) -> Segment<'_> {
        Segment {
            previous: self.keys[..end - 1].last(),
            start: &self.keys[end - 1],
            end: &self.keys[end],
            next: self.keys.get(end + 1),
        }
    }
}

/// How many cycles a time is from the keyed one. Where two meet, a repeat jumps, and rounding must not pick the
/// side: the time belongs to the cycle nearer to the keys, as those of the first and last keys do.
fn whole_cycles(seconds: f32, start: f32, length: f32) -> f32 {
    let slack = ROUNDING * (seconds.abs() + start.abs());
    if seconds < start {
        libm::floorf((seconds - start + slack) / length)
    } else {
        libm::ceilf((seconds - start - slack) / length) - 1.0
    }
}

/// Two keys, and their neighbours.
struct Segment<'a> {
    previous: Option<&'a Keyframe>,
    start: &'a Keyframe,
    end: &'a Keyframe,
    next: Option<&'a Keyframe>,
}

impl Segment<'_> {
    fn duration(&self) -> f32 {
        divisor(self.end.seconds - self.start.seconds)
    }

    fn rise(&self) -> f32 {
        self.end.value - self.start.value
    }

    fn at(&self, seconds: f32) -> f32 {
        let u = (seconds - self.start.seconds) / self.duration();
        match self.end.curve {
            Curve::Tcb { .. } | Curve::Hermite | Curve::Bezier => {
                let eased = u * u * (3.0 - 2.0 * u) * self.rise();
                let leaving = u * (1.0 - u) * (1.0 - u) * self.outgoing();
                let arriving = u * u * (u - 1.0) * self.incoming();
                self.start.value + eased + leaving + arriving
            }
            Curve::Linear => self.start.value + u * self.rise(),
            Curve::Step => self.start.value,
            Curve::Bezier2d { incoming, .. } => self.bezier_at(seconds, incoming),
        }
    }

    /// The tangent at the start.
    fn outgoing(&self) -> f32 {
        let earlier_rise = self.previous.map_or(0.0, |key| self.start.value - key.value);
        let weight =
            self.previous.map_or(1.0, |key| self.duration() / divisor(self.end.seconds - key.seconds));
        match self.start.curve {
            Curve::Tcb { tension, continuity, bias } => {
                let earlier = (1.0 + continuity) * (1.0 + bias) * earlier_rise;
                let own = (1.0 - continuity) * (1.0 - bias) * self.rise();
                weight * (1.0 - tension) * (earlier + own)
            }
            Curve::Hermite | Curve::Bezier => weight * self.start.outgoing,
            Curve::Linear => weight * (earlier_rise + self.rise()),
            Curve::Step => 0.0,
            Curve::Bezier2d { outgoing: [seconds, value], .. } => self.duration() * value / divisor(seconds),
        }
    }

    /// The tangent at the end.
    fn incoming(&self) -> f32 {
        let later_rise = self.next.map_or(0.0, |key| key.value - self.end.value);
        let weight = self.next.map_or(1.0, |key| self.duration() / divisor(key.seconds - self.start.seconds));
        match self.end.curve {
            Curve::Tcb { tension, continuity, bias } => {
                let own = (1.0 - continuity) * (1.0 + bias) * self.rise();
                let later = (1.0 + continuity) * (1.0 - bias) * later_rise;
                weight * (1.0 - tension) * (own + later)
            }
            Curve::Hermite | Curve::Bezier => weight * self.end.incoming,
            Curve::Linear => weight * (self.rise() + later_rise),
            Curve::Step => 0.0,
            Curve::Bezier2d { incoming: [seconds, value], .. } => self.duration() * value / divisor(seconds),
        }
    }

    fn bezier_at(&self, seconds: f32, incoming: [f32; 2]) -> f32 {
        let Self { start, end, .. } = self;
        let outgoing = match start.curve {
            Curve::Bezier2d { outgoing, .. } => outgoing,
            _ => [self.duration() / 3.0, start.outgoing / 3.0],
        };
        let times = [start.seconds, start.seconds + outgoing[0], end.seconds + incoming[0], end.seconds];
        let values = [start.value, start.value + outgoing[1], end.value + incoming[1], end.value];
        let mut u = 0.5;
        let mut step = 0.25;
        for _ in 0..BISECTIONS {
            u += if bezier(times, u) < seconds { step } else { -step };
            step /= 2.0;
        }
        bezier(values, u)
    }
}

fn bezier([a, b, c, d]: [f32; 4], u: f32) -> f32 {
    let v = 1.0 - u;
    v * v * (v * a + 3.0 * u * b) + u * u * (3.0 * v * c + u * d)
}

fn divisor(number: f32) -> f32 {
    if number.abs() < LEAST_DIVISOR { LEAST_DIVISOR } else { number }
}
