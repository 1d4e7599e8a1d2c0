//! Envelopes: each kind of span, and each behaviour beyond the keys.

use texeltrace::model::{Behaviour, Curve, Envelope, Keyframe};

use crate::support::assert_near;

fn key(seconds: f32, value: f32, curve: Curve) -> Keyframe {
    Keyframe { seconds, value, curve, ..Keyframe::default() }
}

fn tcb(tension: f32) -> Curve {
    Curve::Tcb { tension, continuity: 0.0, bias: 0.0 }
}

fn through(keys: &[Keyframe]) -> Envelope {
    Envelope { keys: keys.to_vec(), ..Envelope::default() }
}

#[test]
fn tcb_tangents_are_weighed_by_the_lengths_of_their_spans() {
    let envelope = through(&[key(0.0, 0.0, tcb(0.0)), key(1.0, 2.0, tcb(0.5)), key(3.0, -1.0, tcb(0.0))]);
    assert_near(&[0.5, 1.0, 2.0].map(|seconds| envelope.at(seconds)), &[1.270_833, 2.0, 0.833_333]);
}

#[test]
fn the_later_key_picks_the_curve() {
    let start = Keyframe { outgoing: 3.0, ..key(0.0, 0.0, Curve::Hermite) };
    let halfway = |curve| through(&[start, Keyframe { incoming: 1.0, ..key(2.0, 1.0, curve) }]).at(1.0);
    let flat_handle = Curve::Bezier2d { incoming: [-2.0 / 3.0, 0.0], outgoing: [0.0; 2] };
    let curves = [tcb(1.0), Curve::Hermite, Curve::Bezier, Curve::Linear, Curve::Step, flat_handle];
    assert_near(&curves.map(halfway), &[0.875, 0.75, 0.75, 0.5, 0.0, 0.875]);
}

#[test]
fn each_behaviour_goes_on_in_both_directions() {
    let ramp = through(&[key(1.0, 2.0, Curve::Linear), key(3.0, 6.0, Curve::Linear)]);
    for (behaviour, expected) in [
        (Behaviour::Zero, [0.0, 0.0, 0.0]),
        (Behaviour::Hold, [2.0, 6.0, 6.0]),
        (Behaviour::Repeat, [5.0, 3.0, 3.0]),
        (Behaviour::Oscillate, [3.0, 5.0, 3.0]),
        (Behaviour::OffsetRepeat, [1.0, 7.0, 11.0]),
        (Behaviour::Linear, [1.0, 7.0, 11.0]),
    ] {
        let envelope = Envelope { before: behaviour, after: behaviour, ..ramp.clone() };
        assert_near(&[0.5, 3.5, 5.5].map(|seconds| envelope.at(seconds)), &expected);
    }
}

#[test]
fn rounding_does_not_decide_where_a_repeat_jumps() {
    let ramp = through(&[key(0.0, 0.0, Curve::Linear), key(39.0 / 30.0, 1.0, Curve::Linear)]);
    let envelope = Envelope { before: Behaviour::Repeat, after: Behaviour::Repeat, ..ramp };
    for cycle in 1..50 {
        let seconds = (39 * cycle) as f32 / 30.0;
        assert_near(&[envelope.at(-seconds), envelope.at(seconds)], &[0.0, 1.0]);
    }
}

#[test]
fn few_or_coincident_keys_give_a_number() {
    assert_eq!(Envelope::default().at(1.0), 0.0);
    assert_eq!(Envelope { after: Behaviour::Zero, ..Envelope::constant(2.0) }.at(9.0), 2.0);
    let jump = through(&[key(1.0, 0.0, tcb(0.0)), key(1.0, 5.0, tcb(0.0))]);
    assert_eq!([0.0, 1.0, 2.0].map(|seconds| jump.at(seconds)), [0.0, 5.0, 5.0]);
}
