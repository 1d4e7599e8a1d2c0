//! A light, which faces +Z.

use super::{
    keyword::LightKey,
    statements::Statement,
    values::{Animated, AnimatedColour, Values, colour_fact, fact, grey, number_fact, steady, usual},
};
use crate::{asset::Fact, base::Spanned, prelude::*};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum LightKind {
    Distant,
    Point,
    Spot,
    Linear,
    Area,
}

/// How a light fades, with `r` its range and `d` the distance.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Falloff {
    None,
    /// `1 - d / r`
    Linear,
    /// `r / d`
    Inverse,
    /// `(r / d)²`
    InverseSquare,
}

pub struct Light {
    pub kind: Spanned<LightKind>,
    pub colour: AnimatedColour,
    pub intensity: Animated,
    pub falloff: Spanned<Falloff>,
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
            falloff: usual(Falloff::None),
            range: steady(1.0),
            loss: None,
            cone_angle: steady(30.0),
            edge_angle: steady(5.0),
            affects_diffuse: usual(true),
            affects_specular: usual(true),
        }
    }

    pub fn read(&mut self, key: LightKey, statement: &Statement, values: &mut Values) {
        use strum::VariantArray;
        match key {
            LightKey::LightType => values.choose(statement, LightKind::VARIANTS, &mut self.kind),
            LightKey::LightColor => values.colour(statement, &mut self.colour),
            LightKey::LightIntensity => values.animated(statement, &mut self.intensity),
            LightKey::LightFalloffType => values.choose(statement, Falloff::VARIANTS, &mut self.falloff),
            LightKey::LightRange => values.animated(statement, &mut self.range),
            LightKey::Falloff => values.animated(statement, self.loss.insert(steady(0.0))),
            LightKey::LightConeAngle => values.animated(statement, &mut self.cone_angle),
            LightKey::LightEdgeAngle => values.animated(statement, &mut self.edge_angle),
            LightKey::AffectDiffuse => values.switch(statement, &mut self.affects_diffuse),
            LightKey::AffectSpecular => values.switch(statement, &mut self.affects_specular),
        }
    }

    pub fn facts(&self, seconds: f32) -> Vec<Fact> {
        let mut facts = vec![
            fact("Type", self.kind.value.into(), self.kind.span),
            colour_fact("Colour", &self.colour, seconds),
            number_fact("Intensity", &self.intensity, seconds),
        ];
        if self.falloff.value != Falloff::None {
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
