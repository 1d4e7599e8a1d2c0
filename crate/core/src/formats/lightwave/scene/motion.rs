//! Where an item is within its parent.

use glam::{Mat4, Vec3};

use super::{
    envelopes::CHANNELS,
    values::{Animated, envelopes_fact, fact, steady, usual},
};
use crate::{
    asset::Fact,
    base::{Spanned, words::decimals},
    model::Envelope,
    prelude::*,
};

/// Where each three channels start.
const POSITION: usize = 0;
const ROTATION: usize = 3;
const SCALE: usize = 6;

/// What gives an angle.
#[derive(Clone, Copy, PartialEq)]
pub enum Controller {
    Keys,
    Target,
    Path,
    /// It is not worked out, so the keys stand in.
    InverseKinematics,
}

impl Controller {
    pub const BY_NUMBER: [Self; 5] =
        [Self::Keys, Self::Target, Self::Path, Self::InverseKinematics, Self::Path];
}

pub struct Motion {
    /// x, y and z; heading, pitch and bank in radians; and the three scales.
    pub channels: Spanned<[Envelope; CHANNELS]>,
    /// Absent where it is that of the object's layer.
    pub pivot: Option<Spanned<[f32; 3]>>,
    /// Heading, pitch and bank in degrees.
    pub pivot_rotation: Option<Spanned<[f32; 3]>>,
    /// For heading, pitch and bank.
    pub controllers: [Spanned<Controller>; 3],
    /// The seconds of its path that it is aligned with.
    pub look_ahead: Animated,
}

impl Motion {
    pub fn new() -> Self {
        let at_rest = |channel| Envelope::constant(if channel < SCALE { 0.0 } else { 1.0 });
        Self {
            channels: usual(core::array::from_fn(at_rest)),
            pivot: None,
            pivot_rotation: None,
            controllers: [usual(Controller::Keys); 3],
            look_ahead: steady(0.033),
        }
    }

    /// Whether a target turns it.
    pub fn is_aimed(&self) -> bool {
        self.controllers[..2].iter().any(|controller| controller.value == Controller::Target)
    }

    /// Where its pivot is.
    pub fn position(&self, seconds: f32) -> Vec3 {
        self.three(POSITION, seconds)
    }

    pub fn scale(&self, seconds: f32) -> Vec3 {
        self.three(SCALE, seconds)
    }

    /// From its own space to its parent's, which is the space that `target` is in.
    pub fn matrix(&self, seconds: f32, scale: Vec3, target: Option<Vec3>) -> Mat4 {
        let or_zero = |three: Option<Spanned<[f32; 3]>>| three.map_or(Vec3::ZERO, |three| three.value.into());
        Mat4::from_translation(self.position(seconds))
            * rotation(or_zero(self.pivot_rotation) * 1_f32.to_radians())
            * rotation(self.angles(seconds, target))
            * Mat4::from_scale(scale)
            * Mat4::from_translation(-or_zero(self.pivot))
    }

    /// Bank stays as it is keyed.
    fn angles(&self, seconds: f32, target: Option<Vec3>) -> Vec3 {
        let mut angles = self.three(ROTATION, seconds);
        if let Some(way) = self.way(self.controllers[0].value, seconds, target) {
            angles.x = libm::atan2f(way.x, way.z);
        }
        if let Some(way) = self.way(self.controllers[1].value, seconds, target) {
            angles.y = -libm::atan2f(way.y, libm::hypotf(way.x, way.z));
        }
        angles
    }

    /// The direction in which a controller makes it face, if that gives one.
    fn way(&self, controller: Controller, seconds: f32, target: Option<Vec3>) -> Option<Vec3> {
        let toward = match controller {
            Controller::Target => target?,
            Controller::Path => self.position(seconds + self.look_ahead.value.at(seconds)),
            Controller::Keys | Controller::InverseKinematics => return None,
        };
        (toward - self.position(seconds)).try_normalize()
    }

    fn three(&self, first: usize, seconds: f32) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|axis| self.channels.value[first + axis].at(seconds)))
    }

    pub fn facts(&self, seconds: f32) -> Vec<Fact> {
        let Spanned { value: channels, span } = &self.channels;
        let degrees = self.three(ROTATION, seconds).to_array().map(f32::to_degrees);
        let mut facts = vec![
            envelopes_fact("Position", &channels[POSITION..ROTATION], *span, seconds),
            fact("Keyed angles", &decimals(&degrees), *span),
            envelopes_fact("Scale", &channels[SCALE..], *span, seconds),
        ];
        for (label, three) in [("Pivot", self.pivot), ("Pivot rotation", self.pivot_rotation)] {
            facts.extend(three.map(|three| fact(label, &decimals(&three.value), three.span)));
        }
        facts
    }
}

/// Bank about z, then pitch about x, then heading about y.
fn rotation(angles: Vec3) -> Mat4 {
    Mat4::from_rotation_y(angles.x) * Mat4::from_rotation_x(angles.y) * Mat4::from_rotation_z(angles.z)
}
