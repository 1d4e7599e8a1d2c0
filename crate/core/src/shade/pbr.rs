//! A material's channels in the terms of glTF's metallic-roughness model.

use super::{
    lighting::{self, Finish},
    num::{Num, ONE, ZERO},
    stack::Evaluation,
    triple::Triple,
};
use crate::model::{AlphaMode, Channel, Channels, Material};

/// The light in which an additive surface is taken to stand, since it leaves as emission alone.
const USUAL_LIGHT: f32 = 0.8;

/// One of the textures that a glTF material may have. Each has four numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Map {
    /// sRGB, and straight alpha.
    #[strum(to_string = "base colour")]
    BaseColour,
    /// sRGB.
    Emission,
    /// Roughness is the second number, and metalness the third.
    #[strum(to_string = "roughness and metalness")]
    MetallicRoughness,
    /// The strength of highlights is the fourth number.
    Specular,
    /// The first number, in metres, from which a normal map is made.
    #[strum(to_string = "bump")]
    Height,
}

/// A material at a point.
#[derive(Clone, Copy)]
pub(super) struct Pbr<'a, 'g> {
    pub material: &'a Material,
    pub channels: &'a Channels<Evaluation<'g>>,
    /// The colour channel's value and alpha, apart from the rest so that others can be tried in their place.
    pub colour: Triple<'g>,
    pub alpha: Num<'g>,
    pub finish: Finish<'g>,
    pub radius: f32,
}

impl<'a, 'g> Pbr<'a, 'g> {
    pub fn new(
        material: &'a Material,
        channels: &'a Channels<Evaluation<'g>>,
        finish: Finish<'g>,
        radius: f32,
    ) -> Self {
        let Evaluation { value: colour, alpha, .. } = channels[Channel::Colour];
        Self { material, channels, colour, alpha, finish, radius }
    }

    pub fn texel(&self, map: Map) -> [Num<'g>; 4] {
        let is_additive = self.finish.additive.known() > 0.0;
        match map {
            Map::BaseColour if is_additive => [ZERO, ZERO, ZERO, self.additive_alpha()],
            Map::BaseColour => with_alpha(self.base_colour(), self.opacity()),
            Map::Emission if is_additive => with_alpha(self.added() / self.additive_alpha().max(1e-6), ONE),
            Map::Emission => with_alpha(self.glow(), ONE),
            Map::MetallicRoughness => [ONE, self.roughness(), self.metalness(), ONE],
            Map::Specular => [ONE, ONE, ONE, self.specular()],
            Map::Height => [self.height(), ZERO, ZERO, ZERO],
        }
    }

    fn value(&self, channel: Channel) -> Num<'g> {
        self.channels[channel].value.first()
    }

    fn share(&self, channel: Channel) -> Num<'g> {
        self.value(channel).saturate()
    }

    /// A metal mirrors in its base colour, so chrome with no diffuse light must not be left black.
    fn base_colour(&self) -> Triple<'g> {
        let diffuse = self.value(Channel::Diffuse);
        let reflection = self.share(Channel::Reflection);
        let excess = if reflection.is(0.0) { ZERO } else { (reflection - diffuse).max(0.0) };
        let tint = Triple::from(1.0).mix(self.colour, self.finish.colour_highlights);
        self.colour * diffuse + tint * excess
    }

    fn opacity(&self) -> Num<'g> {
        self.alpha * (ONE - self.share(Channel::Transparency))
    }

    fn glow(&self) -> Triple<'g> {
        self.colour * self.value(Channel::Luminosity) + self.material.lighting.emission
    }

    /// The light that an additive surface gives.
    fn added(&self) -> Triple<'g> {
        let lit = self.glow() + self.colour * (self.value(Channel::Diffuse) * USUAL_LIGHT);
        let strength = if let AlphaMode::Fixed(fixed) = self.material.alpha_mode {
            fixed.into()
        } else {
            self.opacity()
        };
        (lit * strength).map(Num::saturate)
    }

    /// glTF can only blend. The least alpha that carries the light hides the least of what is behind.
    fn additive_alpha(&self) -> Num<'g> {
        let [red, green, blue] = self.added().0;
        let covered = self.opacity().min(ONE - self.finish.additive);
        red.max(green).max(blue).max(covered)
    }

    fn specular(&self) -> Num<'g> {
        let [red, green, blue] = self.material.lighting.specular_colour;
        (self.value(Channel::Specular) * red.max(green).max(blue)).saturate()
    }

    /// A metal has no diffuse light, so a surface with much of both is only partly one.
    fn metalness(&self) -> Num<'g> {
        let reflection = self.share(Channel::Reflection);
        reflection * (ONE / (reflection + self.value(Channel::Diffuse)).max(1.0))
    }

    /// The roughness whose highlight is as wide as the material's. What a surface mirrors is sharp.
    fn roughness(&self) -> Num<'g> {
        let exponent = lighting::exponent(self.value(Channel::Glossiness));
        let of_highlight = (Num::from(2.0) / (exponent + 2.0)).sqrt().sqrt();
        let roughness = if self.specular().is(0.0) { ONE } else { of_highlight };
        roughness * (ONE - self.share(Channel::Reflection))
    }

    fn height(&self) -> Num<'g> {
        lighting::height(&self.channels[Channel::Bump], self.radius)
    }
}

fn with_alpha<'g>(Triple([red, green, blue]): Triple<'g>, alpha: Num<'g>) -> [Num<'g>; 4] {
    [red, green, blue, alpha]
}
