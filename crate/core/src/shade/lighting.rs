//! Preview lighting: one white light and a little ambient. It is the viewer's, not the game's or LightWave's.

use super::{
    num::{Num, ONE, Triple, ZERO},
    sampling::{Filter, Texture},
    stack::{Evaluation, Point, environment},
};
use crate::formats::{
    division::{
        records,
        records::{Material, rgb},
    },
    lightwave::{
        block::Wrap,
        surface::{Channel, Surface},
    },
};

const AMBIENT: f32 = 0.3;
/// The height of a full bump, as a share of the object's radius.
const BUMP_HEIGHT: f32 = 0.004;

/// How much light falls on a point, and the highlight for an exponent.
fn illumination<'p>(point: &Point<'p>, normal: Triple<'p>, exponent: Num<'p>) -> (Num<'p>, Num<'p>) {
    let to_light = point.toward(point.viewpoint.light);
    let halfway = (to_light + point.toward(point.viewpoint.eye)).normalised();
    let facing = normal.dot(to_light).max(0.0);
    let highlight = (normal.dot(halfway).min(1.0).log2() * exponent).exp2() * (facing * 8.0).min(1.0);
    // Points and lines have no normal, and are drawn fully lit.
    (normal.length().above(0.5).select(facing, ONE), highlight)
}

/// Tilts the normal by the slope of a height, measured between neighbouring pixels.
fn bumped<'p>(point: &Point<'p>, height: Num<'p>) -> Triple<'p> {
    let steps = point.position.0.map(Num::per_pixel);
    let [across, up] = [0, 1].map(|axis| Triple(steps.map(|step| step[axis])));
    let ([rise_across, rise_up], normal) = (height.per_pixel(), point.normal);
    let (side, other_side) = (up.cross(normal), normal.cross(across));
    let area = across.dot(side);
    let slope = (side * rise_across + other_side * rise_up) / area.abs().above(1e-30).select(area, ONE);
    (normal - slope).normalised()
}

/// How much to show of a surface that is wholly transparent. Engines often drew those additively, and
/// an inspector that drew nothing would hide their texture.
pub fn ghost_opacity(surface: &Surface) -> Option<f32> {
    let has_layers = |channel| surface.layers(channel).any(|position| surface.stack[position].enabled);
    let is_invisible = surface.value(Channel::Transparency)[0] >= 1.0 && !has_layers(Channel::Transparency);
    is_invisible.then(|| if has_layers(Channel::Colour) { 0.75 } else { 0.15 })
}

pub fn lightwave<'p>(
    surface: &Surface,
    point: &Point<'p>,
    channels: &[Evaluation<'p>; 10],
    reflected: Option<&Texture>,
    radius: f32,
) -> [Num<'p>; 4] {
    let scalar = |channel: Channel| channels[channel as usize].value.0[0];
    let bump = &channels[Channel::Bump as usize];
    let height = scalar(Channel::Bump) * bump.base.0[0] * (BUMP_HEIGHT * radius);
    let normal = if bump.steps.is_empty() { point.normal } else { bumped(point, height) };
    let (facing, highlight) =
        illumination(point, normal, (scalar(Channel::Glossiness).min(1.0) * 10.0 + 2.0).exp2());
    let light = Num::Known(AMBIENT).mix(ONE, facing);
    let mut colour = channels[0].value * (scalar(Channel::Luminosity) + scalar(Channel::Diffuse) * light)
        + scalar(Channel::Specular) * highlight;
    if let Some(texture) = reflected {
        let to_eye = point.toward(point.viewpoint.eye);
        colour = colour
            + environment(texture, normal * (normal.dot(to_eye) * 2.0) - to_eye)
                * scalar(Channel::Reflection);
    }
    let [r, g, b] = colour.0;
    [r, g, b, ghost_opacity(surface).map_or((ONE - scalar(Channel::Transparency)).saturate(), Num::Known)]
}

/// One channel, unlit. A refractive index runs from black at 1 to white at 2.
pub fn channel_alone<'p>(channel: Channel, evaluation: &Evaluation<'p>) -> [Num<'p>; 4] {
    let [r, g, b] = (evaluation.value - f32::from(channel == Channel::Refraction)).0;
    [r, g, b, ONE]
}

/// A Division texture as its material colours it.
pub struct Skin<'a> {
    pub texture: Texture,
    pub record: &'a records::Texture,
    /// The stored alpha that means opaque.
    pub full_alpha: u8,
}

impl Skin<'_> {
    /// "Select" is not described, and is drawn as clamp.
    pub fn wrap(&self) -> [Wrap; 2] {
        [self.record.wrap_u, self.record.wrap_v]
            .map(|mode| if mode.is_some_and(|mode| mode.value > 0) { Wrap::Edge } else { Wrap::Repeat })
    }

    fn at<'p>(&self, point: &Point<'p>) -> (Triple<'p>, Num<'p>) {
        let filter = Filter { wrap: self.wrap(), blends_pixels: false, antialiasing: 1.0 };
        let (colour, stored) = self.texture.sample([point.maps[0][0], point.maps[0][1]].into(), filter);
        let alpha = (stored * (255.0 / f32::from(self.full_alpha))).min(1.0);
        let alpha = match self.record.alpha.map(|mode| mode.value) {
            Some(1) => alpha.above(0.5),
            Some(2) => alpha.above(0.5) * alpha,
            _ => alpha,
        };
        (colour, alpha)
    }
}

/// OPACITY is one number, or one for each of red, green and blue, of which the mean is used.
pub fn opacity(material: &Material) -> f32 {
    let numbers =
        material.opacity.as_ref().map_or(&[1.0][..], |opacity| &opacity.value[..opacity.value.len().min(3)]);
    (numbers.iter().sum::<f32>() / numbers.len() as f32).clamp(0.0, 1.0)
}

pub fn division<'p>(point: &Point<'p>, material: &Material, skin: Option<&Skin>) -> [Num<'p>; 4] {
    let (colour, alpha) = skin.map_or((material.colour().into(), ONE), |skin| skin.at(point));
    let ambient = match (rgb(&material.ambient), skin) {
        (Some(ambient), Some(_)) => colour * ambient,
        (Some(ambient), None) => ambient.into(),
        (None, _) => colour,
    };
    let exponent = material
        .specular
        .as_ref()
        .and_then(|specular| specular.value.get(3).copied())
        .filter(|&exponent| exponent >= 1.0);
    let (facing, highlight) = illumination(point, point.normal, exponent.unwrap_or(24.0).into());
    let [specular, emissive] =
        [&material.specular, &material.emissive].map(|field| rgb(field).map_or(ZERO.into(), Triple::from));
    let [r, g, b] =
        (emissive + ambient * AMBIENT + colour * facing * (1.0 - AMBIENT / 2.0) + specular * highlight).0;
    [r, g, b, alpha * opacity(material)]
}
