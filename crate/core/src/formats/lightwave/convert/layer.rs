//! From a block to a layer.

use super::{
    caveats::{self, MapState},
    maps::{MapIndex, MapName, UsedMaps},
    text,
};
use crate::{
    base::sort,
    formats::lightwave::{
        block::{self, Block, ImageMap},
        envelope,
        object::Object,
        primitives::names_something,
    },
    model::{
        AttributeId, Channel, Gradient, GradientInput, ImageAlpha, ImageId, ImageSource, Interpolation, Key,
        Layer, Projection, Setting, Source, Tie, Ties,
    },
    prelude::*,
};

/// What a block refers to, in its object and its surface.
#[derive(Clone, Copy)]
pub struct Context<'a, 'b> {
    pub object: &'a Object,
    pub maps: &'b MapIndex<'a>,
    pub used: &'b UsedMaps<'a>,
}

pub fn convert<'a>(block: &'a Block, height: usize, context: Context<'a, '_>) -> Layer {
    let clip_position = block.clip().and_then(|index| context.object.clip(index.value));
    let clip = clip_position.map(|position| &context.object.clips[position]);
    let map = MapName::of_block(block);
    let attribute = map.and_then(|map| context.used.id_of(map));
    let map_state = map.map(|map| MapState {
        name: map.name,
        exists: !context.maps.chunks(map).is_empty(),
        has_room: attribute.is_some(),
    });
    let source = match &block.source {
        block::Source::Image(image) => {
            Source::Image(image_source(block, image, clip_position.map(ImageId::new), attribute))
        }
        block::Source::Procedural(procedural) => {
            let pattern = procedural.settings.as_ref().map(|settings| settings.pattern(block.axis));
            Source::Pattern { value: procedural.value, pattern }
        }
        block::Source::Gradient(stored) => Source::Gradient(gradient(stored, attribute)),
        block::Source::Shader(_) => Source::PlugIn,
    };
    let ties = ties(block, context.object);
    Layer {
        span: block.span,
        channel: block.channel,
        height,
        enabled: block.enabled,
        placement: block.mapping.placement,
        inverted: block.negative,
        blend: block.blend,
        opacity: block.opacity,
        displacement_axis: block.displacement_axis,
        text: text::of_block(block, clip),
        caveats: caveats::of_block(block, &ties.tracks, clip, map_state),
        ties,
        source,
    }
}

fn ties(block: &Block, object: &Object) -> Ties {
    let mapping = &block.mapping;
    let mut tracks = object.envelopes.tracks(&block.remarks.drivers);
    tracks.0.extend(envelope::drift(mapping.placement.centre, mapping.velocity));
    if block.channel != Some(Channel::Bump) {
        tracks.0.retain(|track| track.setting != Setting::Gain);
    }
    let mut ties = Ties { tracks, in_world: mapping.in_world, ..Ties::default() };
    let named = Tie { name: mapping.reference_object.clone(), slot: None };
    match &block.source {
        // A front projection has a camera where any other has a reference object.
        block::Source::Image(image) if image.projection == block::Projection::Front => {
            ties.item = named;
            ties.fixed_at = image.fixed_at;
        }
        block::Source::Gradient(gradient) => {
            ties.item.name = names_something(&gradient.item).then(|| gradient.item.clone());
            ties.reference = named;
        }
        _ => ties.reference = named,
    }
    ties
}

fn image_source(
    block: &Block,
    map: &ImageMap,
    image: Option<ImageId>,
    uv_set: Option<AttributeId>,
) -> ImageSource {
    let axis = block.axis;
    let projection = match map.projection {
        block::Projection::Planar => Projection::Planar(axis),
        block::Projection::Cylindrical => Projection::Cylindrical { axis, repeats: map.repeats },
        block::Projection::Spherical => Projection::Spherical { axis, repeats: map.repeats },
        block::Projection::Cubic => Projection::Cubic,
        block::Projection::Front => Projection::Front { sticky: map.fixed_at.is_some() },
        block::Projection::Uv => Projection::Uv(uv_set),
    };
    let gain = if block.channel == Some(Channel::Bump) { map.amplitude } else { 1.0 };
    ImageSource { image, projection, sampler: map.sampler, alpha: ImageAlpha::Coverage, gain }
}

fn gradient(stored: &block::Gradient, weights: Option<AttributeId>) -> Gradient {
    let mut keys = Vec::with_capacity(stored.keys.len());
    for (position, &block::Key { input, output }) in stored.keys.iter().enumerate() {
        let interpolation = stored.spans.get(position).copied().unwrap_or(Interpolation::Linear);
        keys.push(Key { input, output, interpolation });
    }
    sort::by(&mut keys, |a, b| a.input.total_cmp(&b.input));
    let input = match stored.input() {
        Some(GradientInput::Weight(_)) => Some(GradientInput::Weight(weights)),
        other => other,
    };
    Gradient { input, keys, shown_range: stored.shown_range() }
}
