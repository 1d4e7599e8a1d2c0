//! The inputs of a material's node, and how what feeds each becomes a surface's value and blocks.

use core::mem;

use glam::Vec3;

use super::{
    attribute::Attribute,
    graph::{Connection, Graph},
    image_node::ImageNode,
    remainder::Remainder,
};
use crate::{
    base::Spanned,
    formats::lightwave::{block::Block, own_clips::OwnClips, surface::Surface},
    model::{Blend, Channel, LUMA},
    prelude::*,
    read::Log,
};

/// Turns an input's value `x` into a channel's: `offset + factor × x`.
#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    pub offset: f32,
    pub factor: f32,
}

impl Line {
    pub const SAME: Self = Self::times(1.0);

    pub const fn times(factor: f32) -> Self {
        Self { offset: 0.0, factor }
    }

    pub const fn one_minus(factor: f32) -> Self {
        Self { offset: 1.0, factor: -factor }
    }
}

/// What an input is given.
#[derive(Default)]
pub struct Feed {
    /// Its constant. Beneath an image, it shows only if that is missing.
    value: Option<Spanned<[f32; 3]>>,
    /// The position of an Image node.
    image: Option<usize>,
    /// Its own texture layers.
    blocks: Vec<Block>,
}

impl Feed {
    pub fn colour(&self) -> Option<[f32; 3]> {
        Some(self.value?.value)
    }

    pub fn number(&self) -> Option<f32> {
        self.colour().map(as_number)
    }

    pub fn is_even(&self) -> bool {
        self.image.is_none() && self.blocks.is_empty()
    }

    /// The same for a second channel, but for its texture layers.
    pub fn again(&self) -> Self {
        Self { value: self.value, image: self.image, blocks: Vec::new() }
    }

    pub fn with_value_of(self, other: &Self) -> Self {
        Self { value: other.value, ..self }
    }
}

fn as_number(value: [f32; 3]) -> f32 {
    if value == [value[0]; 3] { value[0] } else { Vec3::from(LUMA).dot(value.into()) }
}

/// A material's node, while it is turned into a surface.
pub struct Inputs<'a, 'c> {
    pub graph: Graph,
    /// The node's position.
    pub node: usize,
    pub surface: &'a mut Surface,
    pub remainder: &'a mut Remainder,
    pub clips: &'a mut OwnClips<'c>,
    pub log: &'a Log<'a>,
}

impl Inputs<'_, '_> {
    /// What an input is given. A connection that can be evaluated replaces the input's own value and layers.
    pub fn take(&mut self, input: &str) -> Feed {
        let mut feed = Feed::default();
        if let Some(attribute) = self.attribute(input) {
            feed.value = attribute.value;
            feed.blocks = mem::take(&mut attribute.blocks);
            self.surface.animated |= attribute.is_animated;
        }
        let Some((connection, source)) = self.graph.source_of(self.node, input) else { return feed };
        let node = &self.graph.nodes[source];
        let connection = &mut self.graph.connections[connection];
        if node.constant.is_some() {
            connection.is_evaluated = true;
            Feed { value: node.constant, ..Feed::default() }
        } else if let Some(image) = node.image.as_ref().filter(|_| gives_its_picture(connection)) {
            connection.is_evaluated = true;
            let background = image.background.filter(|_| image.opacity != 1.0);
            Feed { value: background.or(feed.value), image: Some(source), blocks: Vec::new() }
        } else {
            feed
        }
    }

    /// An input's constant, for a setting that no layer can change.
    pub fn number(&mut self, input: &str) -> Option<f32> {
        let feed = self.take(input);
        if !feed.is_even() {
            self.leave_out(&format!("the texture of {input}"), input);
        }
        feed.number()
    }

    /// Lists those of some inputs that are in use, though nothing can show them.
    pub fn leave_out_unless_zero(&mut self, inputs: &[&str]) {
        for &input in inputs {
            let is_in_use =
                |own: &mut Attribute| own.number().unwrap_or(0.0) != 0.0 || !own.blocks.is_empty();
            if self.attribute(input).is_some_and(is_in_use) {
                self.leave_out(input, input);
            }
        }
    }

    /// Gives a channel just what an input is given.
    pub fn copy(&mut self, input: &str, channel: Channel) {
        let feed = self.take(input);
        self.set(channel, feed, Line::SAME);
    }

    pub fn set(&mut self, channel: Channel, feed: Feed, line: Line) {
        if let Some(Spanned { value, span }) = feed.value {
            let is_replaced = feed.image.is_some() && line != Line::SAME;
            let own = if channel == Channel::Colour { value } else { [as_number(value); 3] };
            let value = own.map(|x| if is_replaced { line.offset } else { line.offset + line.factor * x });
            self.surface.values[channel] = Some(span.holding(value));
        }
        let mut blocks = feed.blocks;
        if let Some(image) = feed.image.and_then(|node| self.graph.nodes[node].image.as_ref()) {
            blocks.push(layer_of(image, channel, line, self.clips));
        }
        for mut block in blocks {
            block.channel = block.channel.and(Some(channel));
            let _ = self.surface.add_block(self.log, block);
        }
    }

    /// Sets a channel to a number that was worked out from an input.
    pub fn set_number(&mut self, channel: Channel, from: &Feed, number: f32) {
        self.surface.values[channel] = from.value.map(|given| given.span.holding([number; 3]));
    }

    fn attribute(&mut self, input: &str) -> Option<&mut Attribute> {
        self.graph.nodes[self.node].attributes.iter_mut().find(|attribute| attribute.name == input)
    }

    fn leave_out(&mut self, name: &str, input: &str) {
        let of_node = self.graph.nodes[self.node].span;
        let span = self.attribute(input).map_or(of_node, |attribute| attribute.span);
        self.remainder.leave_out(name, span);
    }
}

/// An Image node's other outputs are its alpha, and a bump that no input but Bump can use.
fn gives_its_picture(connection: &Connection) -> bool {
    match &*connection.input {
        "Bump" => connection.output == "Bump",
        _ => matches!(&*connection.output, "Color" | "Luma"),
    }
}

fn layer_of(image: &ImageNode, channel: Channel, line: Line, clips: &mut OwnClips) -> Block {
    let mut block = image.block(channel, image.clip.as_ref().and_then(|clip| clips.add(clip)));
    if line != Line::SAME {
        block.blend = if line.factor < 0.0 { Blend::Subtractive } else { Blend::Additive };
        block.opacity *= line.factor.abs();
    }
    block
}

impl Graph {
    /// The positions of the connection to a node's input, and of the node that it comes from.
    pub(super) fn source_of(&self, node: usize, input: &str) -> Option<(usize, usize)> {
        let name = &self.nodes[node].name;
        let connection = self.connections.iter().position(|own| own.to == *name && own.input == input)?;
        let source = self.nodes.iter().position(|own| own.name == self.connections[connection].from)?;
        Some((connection, source))
    }
}
