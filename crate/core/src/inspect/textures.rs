//! The pictures of one material, each on a texture unit.

use super::{
    error::{Error, Result},
    open_model::{Loaded, Picture},
};
use crate::{
    base::limits,
    catalog::Address,
    model::{Caveat, Caveats, ImageId, Layer, Material},
    prelude::*,
    shade::{Mipmap, Texture},
};

#[derive(Default)]
pub(super) struct Textures {
    /// For each texture unit.
    pictures: Vec<Rc<Picture>>,
    /// Each image's unit, or why it has none.
    units: Vec<(ImageId, Result<usize>)>,
}

impl Textures {
    /// Layers that are switched off get their units too, so that switching them changes no other's.
    pub fn new(material: &Material, load: impl Fn(ImageId) -> Loaded) -> Self {
        let mut textures = Self::default();
        for image in material.images() {
            let unit = load(image).and_then(|picture| textures.unit_for(picture));
            textures.units.push((image, unit));
        }
        textures
    }

    fn unit_for(&mut self, picture: Rc<Picture>) -> Result<usize> {
        if let Some(unit) = self.pictures.iter().position(|own| Rc::ptr_eq(own, &picture)) {
            return Ok(unit);
        }
        if self.pictures.len() == limits::SURFACE_IMAGES {
            return Err(Error::TooManyImages);
        }
        self.pictures.push(picture);
        Ok(self.pictures.len() - 1)
    }

    fn unit_of(&self, image: ImageId) -> Option<&Result<usize>> {
        let (_, unit) = self.units.iter().find(|(own, _)| *own == image)?;
        Some(unit)
    }

    pub fn get(&self, image: ImageId) -> Option<Texture<'_>> {
        let unit = *self.unit_of(image)?.as_ref().ok()?;
        let picture = &self.pictures[unit];
        Some(Texture { image: &picture.image, has_alpha: picture.has_alpha, unit })
    }

    pub fn address(&self, texture: Texture) -> Address {
        self.pictures[texture.unit].address.clone()
    }

    /// For each unit.
    pub fn addresses(&self) -> Vec<Address> {
        self.pictures.iter().map(|picture| picture.address.clone()).collect()
    }

    /// For each unit, as points without neighbours read them.
    pub fn at_full_size(&self) -> Vec<Mipmap<'_>> {
        self.pictures.iter().map(|picture| Mipmap::full_size_only(&picture.image)).collect()
    }

    /// For each unit, with its smaller copies.
    pub fn mipmaps(&self) -> Vec<Mipmap<'_>> {
        self.pictures.iter().map(|picture| Mipmap::keeping(&picture.image, &picture.reduced)).collect()
    }

    /// A layer's own caveats, and one more if its image could not be had.
    pub fn caveats_of_layer(&self, layer: &Layer) -> Vec<Caveat> {
        self.with_failure(&layer.caveats, layer.image(), "The layer is left out.")
    }

    /// The same for a material and the image that it mirrors.
    pub fn caveats_of_material(&self, material: &Material) -> Vec<Caveat> {
        let is_glow = material.lighting.additive > 0.0;
        let outcome =
            if is_glow { "Nothing is reflected." } else { "A neutral studio is reflected instead." };
        self.with_failure(&material.caveats, material.reflection_image, outcome)
    }

    fn with_failure(&self, own: &[Caveat], image: Option<ImageId>, outcome: &str) -> Vec<Caveat> {
        let mut caveats = own.to_vec();
        if let Some(image) = image
            && let Some(Err(why)) = self.unit_of(image)
        {
            caveats.not_evaluated(&format!("{why} {outcome}"));
        }
        caveats
    }
}
