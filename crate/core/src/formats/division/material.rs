//! A MATERIAL record as a [`Material`]: its colours, and one layer for its texture.

use super::{
    bsl,
    records::{self, rgb},
};
use crate::{
    asset::{Skin, raster::Reading},
    base::Spanned,
    model::{
        AlphaMode, Ambient, Attribute, AttributeId, AttributeKind, Channel, ImageAlpha, ImageSource, Layer,
        Lighting, Material, Projection, Sampler, Source, Wrap,
    },
    prelude::*,
};

/// The strength of direct light in the preview.
const DIRECT_LIGHT: f32 = 0.85;
/// Where SPECULAR gives none.
const EXPONENT: f32 = 24.0;

/// Without a skin, DIFFUSE stands in for the picture.
pub fn convert(record: &records::Material, skin: Option<Skin>) -> Material {
    let mut material = Material {
        attributes: vec![Attribute { kind: AttributeKind::Uv, name: String::new() }],
        lighting: lighting(record, skin.is_some()),
        double_sided: true,
        ..Material::new(&record.name, record.span)
    };
    let mut set = |channel, value, field: &Option<Spanned<Vec<f32>>>| {
        material.channels[channel].value = value;
        material.channels[channel].span = field.as_ref().map(|field| field.span);
    };
    set(Channel::Colour, record.colour(), &record.diffuse);
    set(Channel::Specular, [1.0; 3], &record.specular);
    set(Channel::Glossiness, [Channel::glossiness_of(exponent(record)); 3], &record.specular);
    set(Channel::Transparency, [1.0 - opacity(record); 3], &record.opacity);
    if let Some(skin) = skin {
        material.alpha_mode = skin.alpha_mode;
        material.layers.push(skin.layer);
    }
    material
}

/// A TEXTURE record's picture, which is already coloured by the material's ramp and DIFFUSE.
pub fn skin(texture: &records::Texture, reading: Reading) -> Skin {
    Skin { layer: layer(texture, reading), alpha_mode: alpha_mode(texture) }
}

fn lighting(record: &records::Material, is_textured: bool) -> Lighting {
    let ambient = match rgb(&record.ambient) {
        Some(ambient) if is_textured => Ambient::Tint(ambient),
        Some(ambient) => Ambient::Colour(ambient),
        None => Ambient::Tint([1.0; 3]),
    };
    Lighting {
        ambient,
        direct: DIRECT_LIGHT,
        specular_colour: rgb(&record.specular).unwrap_or_default(),
        emission: rgb(&record.emissive).unwrap_or_default(),
        ..Lighting::default()
    }
}

/// A fourth number of SPECULAR is guessed to be the exponent.
fn exponent(record: &records::Material) -> f32 {
    match record.specular.as_ref().map(|specular| &specular.value[..]) {
        Some(&[_, _, _, exponent]) if exponent >= 1.0 => exponent,
        _ => EXPONENT,
    }
}

/// OPACITY is one number, or one for each of red, green and blue, of which the mean is used.
fn opacity(record: &records::Material) -> f32 {
    let Some(opacity) = &record.opacity else { return 1.0 };
    let numbers = &opacity.value[..opacity.value.len().min(3)];
    let mean = numbers.iter().sum::<f32>() / numbers.len() as f32;
    mean.clamp(0.0, 1.0)
}

/// ALPHA is guessed to count blend, cut and blendcut from 0.
fn alpha_mode(texture: &records::Texture) -> AlphaMode {
    match texture.alpha.map(|mode| mode.value) {
        Some(1) => AlphaMode::Mask,
        Some(2) => AlphaMode::MaskedBlend,
        _ => AlphaMode::Blend,
    }
}

/// WRAP_U and WRAP_V are guessed to count repeat, clamp and select from 0. Select is not described, and is drawn
/// as clamp.
fn wrap(mode: Option<Spanned<u32>>) -> Wrap {
    if mode.is_some_and(|mode| mode.value > 0) { Wrap::Edge } else { Wrap::Repeat }
}

/// Of MINIFY's and MAGNIFY's values, 0 is guessed to take the nearest texel and any other to filter.
fn is_filtered(filter: Option<Spanned<u32>>) -> Option<bool> {
    filter.map(|filter| filter.value > 0)
}

fn layer(texture: &records::Texture, reading: Reading) -> Layer {
    let has_alpha_nibble = reading == Reading::Slice(bsl::RGBA4444);
    let source = ImageSource {
        image: Some(Skin::IMAGE),
        projection: Projection::Uv(Some(AttributeId::new(0))),
        sampler: Sampler {
            wrap: [wrap(texture.wrap_u), wrap(texture.wrap_v)],
            blends_pixels: is_filtered(texture.magnify).unwrap_or(false),
            antialiasing: is_filtered(texture.minify).unwrap_or(true).into(),
        },
        alpha: ImageAlpha::Opacity { full: if has_alpha_nibble { bsl::WHITE } else { u8::MAX } },
        gain: 1.0,
    };
    let mut layer = Layer::covering(Channel::Colour, Source::Image(source), texture.span);
    layer.text.kind = "TEXTURE";
    layer.text.title = texture.name.to_string();
    layer
}
