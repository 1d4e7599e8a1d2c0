//! From a surface to a material.

use super::{
    caveats,
    layer::{self, Context},
    maps::{MapIndex, MapName, UsedMaps},
};
use crate::{
    formats::lightwave::{
        channels,
        object::Object,
        surface::{Finish, Surface},
    },
    model::{AlphaMode, Channel, ChannelValue, Channels, ImageId, Lighting, Material, VertexColours},
};

/// The alpha of a wholly transparent surface that has nothing else to show.
const GHOST: f32 = 0.15;

pub fn convert<'a>(object: &'a Object, surface: &'a Surface, maps: &MapIndex<'a>, file: &[u8]) -> Material {
    let used = UsedMaps::of(surface);
    let context = Context { object, maps, used: &used };
    let reflected_clip = surface.reflection_map().and_then(|index| object.clip(index.value));
    let stack = surface.stack.iter().zip(&surface.heights);
    let mut material = Material {
        channels: Channels::from_fn(|channel| channel_value(surface, channel)),
        layers: stack.map(|(block, &height)| layer::convert(block, height, context)).collect(),
        attributes: used.0.iter().map(|name| name.attribute()).collect(),
        vertex_colours: vertex_colours(surface, &used),
        reflection_image: reflected_clip.map(ImageId::new),
        reflection_seam: surface.finish.reflection_seam.unwrap_or(0.0),
        lighting: Lighting { mirrors_neighbours: surface.traces_reflections(), ..lighting(surface.finish) },
        double_sided: surface.double_sided == Some(true),
        tracks: object.envelopes.tracks(&surface.drivers),
        ..Material::new(&surface.name, surface.span)
    };
    keep_visible(surface, &mut material);
    material.caveats = caveats::of_surface(surface, &material);
    material.caveats.extend(object.unapplied(surface, file));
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

fn lighting(finish: Finish) -> Lighting {
    Lighting {
        additive: finish.additive.unwrap_or(0.0),
        colour_highlights: finish.colour_highlights.unwrap_or(0.0),
        colour_filter: finish.colour_filter.unwrap_or(0.0),
        sharpness: finish.sharpness.unwrap_or(0.0),
        edges: finish.edges,
        is_glassy: true,
        ..Lighting::default()
    }
}

/// Of a wholly transparent surface, the lighting sum leaves only the shine. An inspector has to show more.
fn keep_visible(surface: &Surface, material: &mut Material) {
    let shines = surface.has(Channel::Specular) || surface.has(Channel::Reflection);
    let would_vanish = surface.is_clear() && !shines;
    if surface.is_clear_card() {
        material.lighting.additive = 1.0;
        material.alpha_mode = AlphaMode::Fixed(1.0);
    } else if would_vanish {
        material.alpha_mode = AlphaMode::Fixed(material.lighting.additive.clamp(GHOST, 1.0));
    }
}
