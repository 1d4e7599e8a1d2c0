//! From a surface to a material.

use super::{
    caveats,
    layer::{self, Context},
    maps::{MapIndex, MapName, UsedMaps},
};
use crate::{
    formats::lightwave::{channels, object::Object, surface::Surface},
    model::{AlphaMode, Channel, ChannelValue, Channels, ImageId, Material, VertexColours},
};

/// The alpha of a wholly transparent surface that has a picture to show, and of one that has none.
const GHOST_WITH_LAYERS: f32 = 0.75;
const GHOST: f32 = 0.15;

pub fn convert<'a>(object: &'a Object, surface: &'a Surface, maps: &MapIndex<'a>) -> Material {
    let used = UsedMaps::of(surface);
    let context = Context { object, maps, used: &used };
    let reflected_clip = surface.reflection_map().and_then(|index| object.clip(index.value));
    let mut material = Material {
        channels: Channels::from_fn(|channel| channel_value(surface, channel)),
        layers: surface.stack.iter().map(|block| layer::convert(block, context)).collect(),
        attributes: used.0.iter().map(|name| name.attribute()).collect(),
        vertex_colours: vertex_colours(surface, &used),
        reflection_image: reflected_clip.map(ImageId::new),
        double_sided: surface.double_sided == Some(true),
        ..Material::new(&surface.name, surface.span)
    };
    material.alpha_mode = alpha_mode(&material);
    material.caveats = caveats::of_surface(surface, &material);
    material
}

fn channel_value(surface: &Surface, channel: Channel) -> ChannelValue {
    let span = surface.values[channel].map(|given| given.span);
    ChannelValue { id: channels::id_of(channel), value: surface.value(channel), span }
}

fn vertex_colours(surface: &Surface, used: &UsedMaps) -> Option<VertexColours> {
    let amount = surface.vertex_colours.as_ref()?.amount;
    let attribute = used.id_of(MapName::of_colours(surface)?)?;
    Some(VertexColours { attribute, amount })
}

/// Engines often drew wholly transparent surfaces additively, and an inspector that drew nothing would hide
/// their texture.
fn alpha_mode(material: &Material) -> AlphaMode {
    let has_layers = |channel| material.layers_on(Some(channel)).any(|(_, layer)| layer.enabled);
    let is_transparent = material.channels[Channel::Transparency].value[0] >= 1.0;
    if !is_transparent || has_layers(Channel::Transparency) {
        AlphaMode::Blend
    } else if has_layers(Channel::Colour) {
        AlphaMode::Fixed(GHOST_WITH_LAYERS)
    } else {
        AlphaMode::Fixed(GHOST)
    }
}
