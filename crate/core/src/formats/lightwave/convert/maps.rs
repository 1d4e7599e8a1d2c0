//! Which vertex maps an object has, and which of them a surface reads.

use hashbrown::HashMap;

use crate::{
    base::limits,
    formats::lightwave::{
        block::{Block, Projection, Source},
        geometry::{Geometry, MapChunk},
        surface::Surface,
    },
    model::{Attribute, AttributeId, AttributeKind, GradientInput},
    prelude::*,
    read::iff::Id,
};

const UV: Id = *b"TXUV";
const WEIGHT: Id = *b"WGHT";

/// A vertex map is known by its type and its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MapName<'a> {
    kind: Id,
    pub name: &'a str,
}

impl<'a> MapName<'a> {
    /// The map that a block reads.
    pub fn of_block(block: &'a Block) -> Option<Self> {
        match &block.source {
            Source::Image(image) if image.projection == Projection::Uv => {
                Some(Self { kind: UV, name: &image.uv_map })
            }
            Source::Gradient(gradient) if matches!(gradient.input(), Some(GradientInput::Weight(_))) => {
                Some(Self { kind: WEIGHT, name: &gradient.item })
            }
            _ => None,
        }
    }

    pub fn of_colours(surface: &'a Surface) -> Option<Self> {
        let colours = surface.vertex_colours.as_ref()?;
        Some(Self { kind: colours.kind, name: &colours.name })
    }

    pub fn attribute(self) -> Attribute {
        let kind = match self.kind {
            UV => AttributeKind::Uv,
            WEIGHT => AttributeKind::Weight,
            _ => AttributeKind::Colour,
        };
        Attribute { kind, name: self.name.to_owned() }
    }
}

/// The maps that a surface reads, in the order of its material's attributes.
pub struct UsedMaps<'a>(pub Vec<MapName<'a>>);

impl<'a> UsedMaps<'a> {
    pub fn of(surface: &'a Surface) -> Self {
        let of_blocks = surface.stack.iter().filter_map(|block| MapName::of_block(block));
        let mut names = Vec::new();
        for name in MapName::of_colours(surface).into_iter().chain(of_blocks) {
            if names.len() < limits::SURFACE_MAPS && !names.contains(&name) {
                names.push(name);
            }
        }
        Self(names)
    }

    /// Nothing for a map that the limit left no room for.
    pub fn id_of(&self, name: MapName) -> Option<AttributeId> {
        self.0.iter().position(|own| *own == name).map(AttributeId::new)
    }
}

/// An object's VMAP and VMAD chunks, by name.
pub struct MapIndex<'a>(HashMap<MapName<'a>, Vec<&'a MapChunk>>);

impl<'a> MapIndex<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let mut chunks: HashMap<_, Vec<_>> = HashMap::new();
        for chunk in &geometry.maps {
            chunks.entry(MapName { kind: chunk.kind, name: &chunk.name }).or_default().push(chunk);
        }
        Self(chunks)
    }

    /// In file order.
    pub fn chunks(&self, name: MapName<'a>) -> &[&'a MapChunk] {
        self.0.get(&name).map_or(&[], Vec::as_slice)
    }
}
