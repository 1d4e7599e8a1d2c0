//! What faces are drawn with.

use super::mipmaps::Mipmaps;
use crate::{
    prelude::*,
    shade::{Camera, Mipmap, Neighbours, Program, Shader},
};

/// A material, as it is to be shown.
pub struct Surface<'a> {
    /// Its layers and its lighting.
    pub shader: Shader<'a>,
    /// One for each of the shader's texture units. Smaller copies are made if they are needed.
    pub images: Vec<Mipmap<'a>>,
    /// Whether the backs of its triangles are drawn.
    pub double_sided: bool,
}

/// A surface, ready for an evaluator.
pub struct Compiled<'a> {
    pub program: Program,
    pub images: Vec<Mipmap<'a>>,
    pub is_translucent: bool,
    /// Whether its points must come in whole quads, for bumps or for antialiasing.
    pub needs_quads: bool,
}

impl<'a> Surface<'a> {
    pub(super) fn compile(&self, camera: Camera, mipmaps: &mut Mipmaps<'a>) -> Compiled<'a> {
        let program = self.shader.compile(camera, Neighbours::Quads);
        let mut images = self.images.clone();
        mipmaps.complete(&program, &mut images);
        let needs_quads = program.has_derivatives();
        Compiled { program, images, is_translucent: self.shader.is_translucent(), needs_quads }
    }
}
