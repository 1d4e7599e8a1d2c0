//! Changes to a picture's colours, as an image editor makes them. Alpha is left alone.

use glam::Vec3;

use super::{
    colour::{Rgba, from_unit, grey, to_unit},
    rgba::Image,
};
use crate::prelude::*;

/// One change. Components run from 0 to 1, and are kept so after each.
#[derive(Debug, Clone, Copy, PartialEq, strum::IntoStaticStr)]
pub(crate) enum Adjustment {
    /// Adds this.
    Brightness(f32),
    /// Scales the distance from a half by one more than this.
    Contrast(f32),
    /// Scales `(max - min) / max` by one more than this.
    Saturation(f32),
    /// Turns the hue by this many turns.
    Hue(f32),
    /// Raises to the power of one over this. 0 gives black.
    Gamma(f32),
    /// Takes from 1.
    Negative,
}

impl Adjustment {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn amount(self) -> Option<f32> {
        use Adjustment::*;
        match self {
            Brightness(amount) | Contrast(amount) | Saturation(amount) | Hue(amount) | Gamma(amount) => {
                Some(amount)
            }
            Negative => None,
        }
    }

    fn mixes_components(self) -> bool {
        matches!(self, Self::Saturation(_) | Self::Hue(_))
    }

    pub fn apply(self, colour: Vec3) -> Vec3 {
        let changed = match self {
            Self::Brightness(amount) => colour + amount,
            Self::Contrast(amount) => 0.5 + (colour - 0.5) * (1.0 + amount).max(0.0),
            Self::Saturation(amount) => saturated(colour, (1.0 + amount).max(0.0)),
            Self::Hue(turns) => turned(colour, turns),
            Self::Gamma(gamma) if gamma > 0.0 => colour.powf(1.0 / gamma),
            Self::Gamma(_) => Vec3::ZERO,
            Self::Negative => 1.0 - colour,
        };
        changed.clamp(Vec3::ZERO, Vec3::ONE)
    }
}

/// The hue and the greatest component stay.
fn saturated(colour: Vec3, factor: f32) -> Vec3 {
    let value = colour.max_element();
    let chroma = value - colour.min_element();
    if chroma == 0.0 {
        return colour;
    }
    value - (value - colour) * factor.min(value / chroma)
}

/// The greatest and the least component stay. Hues are counted in sixths of a turn from red.
fn turned(colour: Vec3, turns: f32) -> Vec3 {
    let value = colour.max_element();
    let chroma = value - colour.min_element();
    if chroma == 0.0 {
        return colour;
    }
    let greatest = colour.max_position();
    let lean = colour[(greatest + 1) % 3] - colour[(greatest + 2) % 3];
    let hue = 2.0 * greatest as f32 + lean / chroma + 6.0 * (turns - libm::floorf(turns));
    let component = |own_hue: f32| {
        let ahead = (hue - own_hue + 6.0) % 6.0;
        let distance = ahead.min(6.0 - ahead);
        value - chroma * (distance - 1.0).clamp(0.0, 1.0)
    };
    Vec3::new(component(0.0), component(2.0), component(4.0))
}

/// A pixel after each of the adjustments in turn. It is rounded only at the end.
fn adjusted(pixel: Rgba, adjustments: &[Adjustment]) -> Rgba {
    let mut colour = to_unit(pixel);
    for adjustment in adjustments {
        colour = adjustment.apply(colour);
    }
    let [red, green, blue, _] = from_unit(colour.into());
    [red, green, blue, pixel[3]]
}

impl Image {
    pub(crate) fn adjusted(&self, adjustments: &[Adjustment]) -> Self {
        let mut image = self.clone();
        if adjustments.iter().any(|adjustment| adjustment.mixes_components()) {
            for pixel in &mut image.pixels {
                *pixel = adjusted(*pixel, adjustments);
            }
        } else {
            let levels: Vec<u8> = (0..=u8::MAX).map(|level| adjusted(grey(level), adjustments)[0]).collect();
            for component in image.pixels.iter_mut().flat_map(|pixel| &mut pixel[..3]) {
                *component = levels[usize::from(*component)];
            }
        }
        image
    }
}
