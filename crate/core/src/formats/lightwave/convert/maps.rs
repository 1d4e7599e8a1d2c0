//! Which vertex maps an object has, and which of them a surface reads.

use hashbrown::HashMap;

use crate::{
    base::{limits, words::decimals},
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
const UNTILED: [u32; 2] = [1f32.to_bits(); 2];

/// A vertex map is known by its type and its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MapName<'a> {
    pub kind: Id,
    pub name: &'a str,
    /// The bits of what its u and v are multiplied by. A tiled copy is a map of its own, so that UVs are final.
    tiles: [u32; 2],
}

impl<'a> MapName<'a> {
    pub fn new(kind: Id, name: &'a str) -> Self {
        Self { kind, name, tiles: UNTILED }
    }

    /// The map that a block reads.
    pub fn of_block(block: &'a Block) -> Option<Self> {
        match &block.source {
            Source::Image(image) if image.projection == Projection::Uv => {
                Some(Self { kind: UV, name: &image.uv_map, tiles: image.uv_tiles.map(f32::to_bits) })
            }
            Source::Gradient(gradient) if matches!(gradient.input(), Some(GradientInput::Weight(_))) => {
                Some(Self::new(WEIGHT, &gradient.item))
            }
            _ => None,
        }
    }

    pub fn of_colours(surface: &'a Surface) -> Option<Self> {
        let colours = surface.vertex_colours.as_ref()?;
        Some(Self::new(colours.kind, &colours.name))
    }

    pub fn tiles(self) -> Option<[f32; 2]> {
        (self.tiles != UNTILED).then(|| self.tiles.map(f32::from_bits))
    }

    pub fn is_uv_or_colour(self) -> bool {
        matches!(&self.kind, b"TXUV" | b"RGB " | b"RGBA")
    }

    /// Whether it pulls a subdivided surface toward its cage's points or edges.
    pub fn is_sharpness(self) -> bool {
        &self.kind == b"MNVW" || (self.kind == WEIGHT && self.name == "Edge Weight")
    }

    pub fn attribute(self) -> Attribute {
        let kind = match self.kind {
            UV => AttributeKind::Uv,
            WEIGHT => AttributeKind::Weight,
            _ => AttributeKind::Colour,
        };
        let name = match self.tiles() {
            Some(tiles) => format!("{} × ({})", self.name, decimals(&tiles)),
            None => self.name.to_owned(),
        };
        Attribute { kind, name }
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
pub struct MapIndex<'a> {
    chunks: HashMap<MapName<'a>, Vec<&'a MapChunk>>,
    /// In file order, each once.
    names: Vec<MapName<'a>>,
}

impl<'a> MapIndex<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let mut index = Self { chunks: HashMap::new(), names: Vec::new() };
        for chunk in &geometry.maps {
            let name = MapName::new(chunk.kind, &chunk.name);
            let chunks = index.chunks.entry(name).or_default();
            if chunks.is_empty() {
                index.names.push(name);
            }
            chunks.push(chunk);
        }
        index
    }

    /// In file order.
    pub fn chunks(&self, name: MapName<'a>) -> &[&'a MapChunk] {
        self.chunks.get(&MapName::new(name.kind, name.name)).map_or(&[], Vec::as_slice)
    }

    /// In file order.
    pub fn names_where(&self, is_wanted: fn(MapName<'a>) -> bool) -> Vec<MapName<'a>> {
        self.names.iter().copied().filter(|&name| is_wanted(name)).collect()
    }

    /// Whether its values curve with a subdivided surface, as its first chunk says.
    pub fn is_smooth(&self, name: MapName<'a>) -> bool {
        self.chunks(name).first().is_some_and(|chunk| chunk.is_smooth)
    }
}
