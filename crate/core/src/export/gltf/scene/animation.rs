//! A recording's tracks as the channels of one animation, which all have a key at every frame.

use glam::{Quat, Vec3};

use super::{nodes::origin_of, recording::Recording};
use crate::{
    base::finite_or_zero,
    export::gltf::{
        error::Result,
        schema::{Animation, AnimationSampler, Channel, ChannelTarget},
        space::{rotation, scale, translation},
        writer::{Writer, pushed},
    },
    model::NodeId,
    prelude::*,
};

/// What a channel changes.
#[derive(Clone, Copy)]
enum Property {
    Translation,
    Rotation,
    Scale,
    /// A scale that jumps between 0 and 1.
    Visibility,
    Weights,
}

impl Property {
    fn path(self) -> &'static str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale | Self::Visibility => "scale",
            Self::Weights => "weights",
        }
    }

    fn width(self) -> usize {
        match self {
            Self::Weights => 1,
            Self::Translation | Self::Scale | Self::Visibility => 3,
            Self::Rotation => 4,
        }
    }

    fn interpolation(self) -> Option<&'static str> {
        matches!(self, Self::Visibility).then_some("STEP")
    }
}

/// `holders` has, for each of the model's nodes, the node of the file that holds its mesh.
pub fn write(
    writer: &mut Writer,
    name: &str,
    recording: &Recording,
    holders: &[Option<usize>],
) -> Result<()> {
    let animation = Animation { name: name.to_owned(), ..Animation::default() };
    let mut channels = Channels { writer, recording, animation, times: None };
    for (index, &holder) in holders.iter().enumerate() {
        channels.move_node(NodeId::new(index))?;
        if let Some(holder) = holder {
            channels.change_mesh(NodeId::new(index), holder)?;
        }
    }
    let Channels { writer, animation, .. } = channels;
    if !animation.channels.is_empty() {
        writer.root.animations.push(animation);
    }
    Ok(())
}

struct Channels<'c, 'a> {
    writer: &'c mut Writer<'a>,
    recording: &'c Recording<'c>,
    animation: Animation,
    /// Their accessor, once a channel has needed it.
    times: Option<usize>,
}

impl Channels<'_, '_> {
    fn move_node(&mut self, node: NodeId) -> Result<()> {
        let tracks = &self.recording.nodes[node.index()];
        let origin = origin_of(self.recording, node);
        let positions = vectors(&tracks.position.0, &|position| translation(position - origin));
        self.add(node.index(), Property::Translation, positions.as_flattened())?;
        self.add(node.index(), Property::Rotation, rotations(&tracks.rotation.0).as_flattened())?;
        self.add(node.index(), Property::Scale, vectors(&tracks.scale.0, &scale).as_flattened())
    }

    fn change_mesh(&mut self, node: NodeId, holder: usize) -> Result<()> {
        let Recording { model, rest, nodes, .. } = self.recording;
        let is_seen_at_rest = rest[node].opacity > 0.0;
        if self.recording.visibility(node).any(|is_seen| is_seen != is_seen_at_rest) {
            let scales: Vec<_> =
                self.recording.visibility(node).map(|is_seen| [f32::from(is_seen); 3]).collect();
            self.add(holder, Property::Visibility, scales.as_flattened())?;
        }
        // The limit on vertices may have left a mesh without its last targets.
        let target_count = model[node].mesh.map_or(0, |mesh| model[mesh].targets.len());
        let frames = nodes[node.index()].weights.0.chunks(rest[node].weights.len().max(1));
        let weights: Vec<_> =
            frames.flat_map(|frame| &frame[..target_count]).copied().map(finite_or_zero).collect();
        self.add(holder, Property::Weights, &weights)
    }

    /// Adds nothing if there are no numbers.
    fn add(&mut self, node: usize, property: Property, numbers: &[f32]) -> Result<()> {
        if numbers.is_empty() {
            return Ok(());
        }
        let sampler = AnimationSampler {
            input: self.times()?,
            output: self.writer.keys(numbers, property.width())?,
            interpolation: property.interpolation(),
        };
        let sampler = pushed(&mut self.animation.samplers, sampler);
        let target = ChannelTarget { node, path: property.path() };
        self.animation.channels.push(Channel { sampler, target });
        Ok(())
    }

    fn times(&mut self) -> Result<usize> {
        if let Some(known) = self.times {
            return Ok(known);
        }
        let times = &self.recording.times;
        let position = self.writer.keys(times, 1)?;
        let accessor = &mut self.writer.root.accessors[position];
        accessor.min.extend(times.first());
        accessor.max.extend(times.last());
        Ok(*self.times.insert(position))
    }
}

fn vectors(numbers: &[f32], convert: &dyn Fn(Vec3) -> [f32; 3]) -> Vec<[f32; 3]> {
    numbers.as_chunks().0.iter().map(|&vector| convert(Vec3::from_array(vector))).collect()
}

/// A quaternion and its negative are the same turn. Each is the one nearer to the last, so that no player goes
/// the long way round between them.
fn rotations(numbers: &[f32]) -> Vec<[f32; 4]> {
    let mut keys = Vec::with_capacity(numbers.len() / 4);
    let mut last = Quat::IDENTITY;
    for &stored in numbers.as_chunks().0 {
        let next = rotation(Quat::from_array(stored));
        last = if next.dot(last) < 0.0 { -next } else { next };
        keys.push(last.to_array());
    }
    keys
}
