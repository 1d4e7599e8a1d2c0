//! What one primitive is made from: the corners that it draws, and how they wear its material.

use glam::{Vec2, Vec3};

use super::region::Cut;
use crate::{
    model::{AttributeId, Material, MorphTarget},
    prelude::*,
};

/// UVs that a texture is laid by.
#[derive(PartialEq)]
pub enum UvSet {
    /// One of the file's own.
    Stored(AttributeId),
    /// One for each corner of a region's triangles, as glTF has them.
    Made { name: &'static str, uvs: Vec<Vec2> },
}

/// What a primitive draws.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub mode: u32,
    /// Vertex numbers, in threes, pairs or alone.
    pub corners: &'a [u32],
    /// How many corners of the region's triangles come before these.
    pub first_corner: usize,
    pub pivot: Vec3,
    /// The base colour at each corner as sRGB, where it is not in a texture.
    pub colours: Option<&'a [[f32; 4]]>,
    /// Those of its mesh.
    pub targets: &'a [MorphTarget],
    /// How its triangles were refined.
    pub cuts: &'a [Cut],
}

/// How a region's vertices serve its material.
pub struct Wearing<'a> {
    pub material: &'a Material,
    /// Its position among the file's.
    pub position: usize,
    /// Those that its textures read, which come first since many programs take only the first two.
    pub uv_sets: &'a [UvSet],
    /// Which of them a normal map reads.
    pub normal_map_set: Option<usize>,
    /// The colour attribute that the corners' colours are made of.
    pub coloured_by: Option<AttributeId>,
}
