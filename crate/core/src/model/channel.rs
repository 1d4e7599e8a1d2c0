//! The properties of a material that layers can change.

use core::ops::{Index, IndexMut};

use strum::{EnumCount, VariantArray};

/// Rec. 601's shares of red, green and blue in brightness, which is what a single number takes of a colour.
pub(crate) const LUMA: [f32; 3] = [0.299, 0.587, 0.114];

/// One property of a material. All but the colour are single numbers, of which 1 is 100%.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    EnumCount,
    VariantArray,
)]
pub enum Channel {
    /// Red, green and blue, as sRGB.
    Colour,
    /// The share of the light that is scattered in the colour.
    Diffuse,
    /// How much of the colour shows without any light.
    Luminosity,
    /// The strength of highlights.
    Specular,
    /// How tight they are: the exponent is `2 ^ (10 × glossiness + 2)`.
    Glossiness,
    /// How much of the surroundings is mirrored.
    Reflection,
    /// One less the alpha.
    Transparency,
    /// 1 for air.
    #[strum(to_string = "Refractive index")]
    Refraction,
    /// How much light comes through from behind.
    Translucency,
    /// A height, whose slope tilts the normal. Its layers start from 0, and its own value scales their result.
    Bump,
}

impl Channel {
    /// How many numbers its value has.
    pub fn width(self) -> usize {
        if self == Self::Colour { 3 } else { 1 }
    }

    /// The glossiness whose highlights have this exponent.
    pub fn glossiness_of(exponent: f32) -> f32 {
        (libm::log2f(exponent) - 2.0) / 10.0
    }

    /// Its value in a material that gives none: a matt and opaque light grey.
    pub fn usual_value(self) -> f32 {
        match self {
            Self::Colour => 200.0 / 255.0,
            Self::Glossiness => 0.4,
            Self::Diffuse | Self::Refraction | Self::Bump => 1.0,
            Self::Luminosity
            | Self::Specular
            | Self::Reflection
            | Self::Transparency
            | Self::Translucency => 0.0,
        }
    }
}

/// One of something for each channel.
#[derive(Debug, Clone, Default)]
pub struct Channels<T>([T; Channel::COUNT]);

impl<T> Channels<T> {
    /// Asks `make` for each channel's, in order.
    pub fn from_fn(mut make: impl FnMut(Channel) -> T) -> Self {
        Self(core::array::from_fn(|index| make(Channel::VARIANTS[index])))
    }

    /// Each channel with its own, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Channel, &T)> {
        Channel::VARIANTS.iter().copied().zip(&self.0)
    }
}

impl<T> Index<Channel> for Channels<T> {
    type Output = T;

    fn index(&self, channel: Channel) -> &T {
        &self.0[channel as usize]
    }
}

impl<T> IndexMut<Channel> for Channels<T> {
    fn index_mut(&mut self, channel: Channel) -> &mut T {
        &mut self.0[channel as usize]
    }
}
