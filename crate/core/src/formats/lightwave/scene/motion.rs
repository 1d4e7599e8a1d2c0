//! Where an item is within its parent.

use glam::{Quat, Vec3};

use super::{
    envelopes::CHANNELS,
    values::{Animated, envelopes_fact, fact, steady, usual},
};
use crate::{
    asset::Fact,
    base::{Spanned, words::decimals},
    model::{Envelope, Transform},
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

#[derive(Clone)]
pub struct Motion {
    /// x, y and z; heading, pitch and bank in radians; and the three scales.
    pub channels: Spanned<[Envelope; CHANNELS]>,
    pub pivot: Option<Spanned<[f32; 3]>>,
    /// What stands in for that. Only the object's file knows it.
    pub layer_pivot: Vec3,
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
            layer_pivot: Vec3::ZERO,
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
    pub fn transform(&self, seconds: f32, scale: Vec3, target: Option<Vec3>) -> Transform {
        let turned_pivot =
            self.pivot_rotation.map(|degrees| rotation(Vec3::from(degrees.value).map(f32::to_radians)));
        Transform {
            position: self.position(seconds),
            rotation: turned_pivot.unwrap_or_default() * rotation(self.angles(seconds, target)),
            scale,
            pivot: self.pivot.map_or(self.layer_pivot, |pivot| pivot.value.into()),
        }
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
        for (label, controller) in ["Heading from", "Pitch from"].into_iter().zip(self.controllers) {
            let source = match controller.value {
                Controller::Target => "its target",
                Controller::Path => "its path",
                Controller::Keys | Controller::InverseKinematics => continue,
            };
            facts.push(fact(label, source, controller.span));
        }
        facts
    }
}

/// Bank about z, then pitch about x, then heading about y.
fn rotation(angles: Vec3) -> Quat {
    Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(angles.y) * Quat::from_rotation_z(angles.z)
}
