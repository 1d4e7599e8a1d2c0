//! A material as it is handed over for export.

use crate::{
    model::{Bounds, ImageId, Material, Pose},
    prelude::*,
    shade::{Mipmap, Shader, Stage, Texture},
};

/// A material with the images that could be had. Its caveats say which could not.
pub(crate) struct Textured<'a> {
    pub material: Material,
    /// Of the object that it belongs to.
    pub bounds: Bounds,
    pub textures: Vec<(ImageId, Texture<'a>)>,
    /// One for each texture unit.
    pub images: Vec<Mipmap<'a>>,
}

impl Textured<'_> {
    pub(super) fn shader(&self, stage: Option<&Stage>, pose: &Pose) -> Shader<'_> {
        let texture_of =
            |image| self.textures.iter().find(|(id, _)| *id == image).map(|&(_, texture)| texture);
        let mut shader = Shader::new(&self.material, self.bounds, &texture_of);
        shader.stage = stage.cloned();
        if let Some(camera) = pose.camera() {
            shader.bake_from(camera.eye.into());
        }
        shader
    }
}
