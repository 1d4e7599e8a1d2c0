//! What surrounds a scene's items: ambient light, the backdrop and fog.

use super::{
    keyword::EnvironmentKey,
    statements::Statement,
    values::{
        Animated, AnimatedColour, Values, colour_at, colour_fact, fact, grey, number_fact, steady, usual,
    },
};
use crate::{
    asset::Fact,
    base::Spanned,
    model::{self, FogCurve, Pose},
    prelude::*,
};

#[derive(Clone)]
pub struct Environment {
    pub ambient_colour: AnimatedColour,
    pub ambient_intensity: Animated,
    pub backdrop: Backdrop,
    pub fog: Fog,
}

#[derive(Clone)]
pub struct Backdrop {
    /// Whether it is `colour` alone, or a blend of the other four.
    pub is_solid: Spanned<bool>,
    pub colour: AnimatedColour,
    pub zenith: AnimatedColour,
    pub sky: AnimatedColour,
    pub ground: AnimatedColour,
    pub nadir: AnimatedColour,
}

/// The share of its colour runs from the least amount at the near distance to the greatest at the far.
#[derive(Clone)]
pub struct Fog {
    /// None where it is off.
    pub curve: Spanned<Option<FogCurve>>,
    pub colour: AnimatedColour,
    pub near: Animated,
    pub far: Animated,
    pub least: Animated,
    pub greatest: Animated,
}

const FOG_CURVES: [Option<FogCurve>; 4] =
    [None, Some(FogCurve::Linear), Some(FogCurve::Nonlinear1), Some(FogCurve::Nonlinear2)];

impl Environment {
    pub fn new() -> Self {
        let backdrop = Backdrop {
            is_solid: usual(true),
            colour: grey(0.0),
            zenith: grey(0.0),
            sky: grey(0.0),
            ground: grey(0.0),
            nadir: grey(0.0),
        };
        let fog = Fog {
            curve: usual(None),
            colour: grey(0.0),
            near: steady(0.0),
            far: steady(1.0),
            least: steady(0.0),
            greatest: steady(1.0),
        };
        Self { ambient_colour: grey(1.0), ambient_intensity: steady(0.0), backdrop, fog }
    }

    pub fn read(&mut self, key: EnvironmentKey, statement: &Statement, values: &mut Values) {
        use EnvironmentKey::*;
        let Self { backdrop, fog, .. } = self;
        match key {
            AmbientColor => values.colour(statement, &mut self.ambient_colour),
            AmbientIntensity => values.animated(statement, &mut self.ambient_intensity),
            SolidBackdrop => values.switch(statement, &mut backdrop.is_solid),
            BackdropColor => values.colour(statement, &mut backdrop.colour),
            ZenithColor => values.colour(statement, &mut backdrop.zenith),
            SkyColor => values.colour(statement, &mut backdrop.sky),
            GroundColor => values.colour(statement, &mut backdrop.ground),
            NadirColor => values.colour(statement, &mut backdrop.nadir),
            FogType => values.choose(statement, &FOG_CURVES, &mut fog.curve),
            FogColor => values.colour(statement, &mut fog.colour),
            FogMinDistance => values.animated(statement, &mut fog.near),
            FogMaxDistance => values.animated(statement, &mut fog.far),
            FogMinAmount => values.animated(statement, &mut fog.least),
            FogMaxAmount => values.animated(statement, &mut fog.greatest),
        }
    }

    /// A pose with nothing in it yet.
    pub fn at(&self, seconds: f32) -> Pose {
        let intensity = self.ambient_intensity.value.at(seconds);
        Pose {
            ambient: colour_at(&self.ambient_colour, seconds).map(|component| component * intensity),
            backdrop: self.backdrop.at(seconds),
            fog: self.fog.at(seconds),
            ..Pose::default()
        }
    }

    pub fn facts(&self, seconds: f32) -> Vec<Fact> {
        let mut facts = vec![
            colour_fact("Ambient colour", &self.ambient_colour, seconds),
            number_fact("Ambient level", &self.ambient_intensity, seconds),
        ];
        facts.extend(self.backdrop.facts(seconds));
        facts.extend(self.fog.facts(seconds));
        facts
    }
}

impl Backdrop {
    fn at(&self, seconds: f32) -> model::Backdrop {
        if self.is_solid.value {
            return model::Backdrop::Solid(colour_at(&self.colour, seconds));
        }
        model::Backdrop::Gradient {
            zenith: colour_at(&self.zenith, seconds),
            sky: colour_at(&self.sky, seconds),
            ground: colour_at(&self.ground, seconds),
            nadir: colour_at(&self.nadir, seconds),
        }
    }

    fn facts(&self, seconds: f32) -> Vec<Fact> {
        if self.is_solid.value {
            return vec![colour_fact("Backdrop", &self.colour, seconds)];
        }
        vec![
            colour_fact("Zenith", &self.zenith, seconds),
            colour_fact("Sky", &self.sky, seconds),
            colour_fact("Ground", &self.ground, seconds),
            colour_fact("Nadir", &self.nadir, seconds),
        ]
    }
}

impl Fog {
    fn at(&self, seconds: f32) -> Option<model::Fog> {
        Some(model::Fog {
            curve: self.curve.value?,
            colour: colour_at(&self.colour, seconds),
            distances: [self.near.value.at(seconds), self.far.value.at(seconds)],
            amounts: [self.least.value.at(seconds), self.greatest.value.at(seconds)],
        })
    }

    fn facts(&self, seconds: f32) -> Vec<Fact> {
        let Some(curve) = self.curve.value else { return Vec::new() };
        vec![
            fact("Fog", curve.into(), self.curve.span),
            colour_fact("Fog colour", &self.colour, seconds),
            number_fact("Fog from", &self.near, seconds),
            number_fact("Fog to", &self.far, seconds),
            number_fact("Least fog", &self.least, seconds),
            number_fact("Most fog", &self.greatest, seconds),
        ]
    }
}
