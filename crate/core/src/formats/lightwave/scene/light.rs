//! A light, which faces +Z.

use glam::Vec3;
use strum::VariantArray;

use super::{
    keyword::LightKey,
    statements::Statement,
    values::{
        Animated, AnimatedColour, Values, colour_at, colour_fact, fact, grey, number_fact, steady, usual,
    },
};
use crate::{
    asset::Fact,
    base::Spanned,
    model::{LightFalloff, LightKind, NodeId, PosedLight, PosedNode},
    prelude::*,
};

#[derive(Clone)]
pub struct Light {
    pub kind: Spanned<LightKind>,
    pub colour: AnimatedColour,
    pub intensity: Animated,
    pub falloff: Spanned<LightFalloff>,
    /// In metres.
    pub range: Animated,
    /// The share that is lost in each metre, in the oldest scenes.
    pub loss: Option<Animated>,
    /// Half of a spot's cone, in degrees.
    pub cone_angle: Animated,
    /// The width of its soft edge, in degrees.
    pub edge_angle: Animated,
    pub affects_diffuse: Spanned<bool>,
    pub affects_specular: Spanned<bool>,
}

impl Light {
    pub fn new() -> Self {
        Self {
            kind: usual(LightKind::Distant),
            colour: grey(1.0),
            intensity: steady(1.0),
            falloff: usual(LightFalloff::None),
            range: steady(1.0),
            loss: None,
            cone_angle: steady(30.0),
            edge_angle: steady(5.0),
            affects_diffuse: usual(true),
            affects_specular: usual(true),
        }
    }

    pub fn read(&mut self, key: LightKey, statement: &Statement, values: &mut Values) {
        match key {
            LightKey::LightType => values.choose(statement, LightKind::VARIANTS, &mut self.kind),
            LightKey::LightColor => values.colour(statement, &mut self.colour),
            LightKey::LightIntensity => values.animated(statement, &mut self.intensity),
            LightKey::LightFalloffType => values.choose(statement, LightFalloff::VARIANTS, &mut self.falloff),
            LightKey::LightRange => values.animated(statement, &mut self.range),
            LightKey::Falloff => values.animated(statement, self.loss.insert(steady(0.0))),
            LightKey::LightConeAngle => values.animated(statement, &mut self.cone_angle),
            LightKey::LightEdgeAngle => values.animated(statement, &mut self.edge_angle),
            LightKey::AffectDiffuse => values.switch(statement, &mut self.affects_diffuse),
            LightKey::AffectSpecular => values.switch(statement, &mut self.affects_specular),
        }
    }

    pub fn at(&self, seconds: f32, node: NodeId, posed: &PosedNode) -> PosedLight {
        PosedLight {
            node,
            kind: self.kind.value,
            position: posed.position(),
            direction: posed.direction(Vec3::Z),
            colour: colour_at(&self.colour, seconds),
            intensity: self.intensity.value.at(seconds),
            falloff: self.falloff.value,
            range: self.range.value.at(seconds),
            loss: self.loss.as_ref().map_or(0.0, |loss| loss.value.at(seconds)),
            cone_angle: self.cone_angle.value.at(seconds).to_radians(),
            edge_angle: self.edge_angle.value.at(seconds).to_radians(),
            affects_diffuse: self.affects_diffuse.value,
            affects_specular: self.affects_specular.value,
        }
    }

    pub fn facts(&self, seconds: f32) -> Vec<Fact> {
        let mut facts = vec![
            fact("Type", self.kind.value.into(), self.kind.span),
            colour_fact("Colour", &self.colour, seconds),
            number_fact("Intensity", &self.intensity, seconds),
        ];
        if self.falloff.value != LightFalloff::None {
            facts.push(fact("Falloff", self.falloff.value.into(), self.falloff.span));
            facts.push(number_fact("Range", &self.range, seconds));
        }
        if let Some(loss) = &self.loss {
            facts.push(number_fact("Loss a metre", loss, seconds));
        }
        if self.kind.value == LightKind::Spot {
            facts.push(number_fact("Cone angle", &self.cone_angle, seconds));
            facts.push(number_fact("Edge angle", &self.edge_angle, seconds));
        }
        for (label, switch) in [("Diffuse", self.affects_diffuse), ("Specular", self.affects_specular)] {
            if !switch.value {
                facts.push(fact(label, "off", switch.span));
            }
        }
        facts
    }
}
