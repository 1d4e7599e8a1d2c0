//! The picture of a model, as the page first shows it.

use super::{
    cache::Cache,
    error::{Error, Result},
    files::Files,
    look::Look,
    models,
    open_model::OpenModel,
    scene::Shaders,
    textures::Textures,
};
use crate::{
    asset::Role,
    base::limits,
    catalog::Target,
    image::Image,
    model::{LevelId, Primitive},
    prelude::*,
    render::{Framing, Picture, Surface},
    shade::FirstView,
};

const USUAL_SIDE: usize = 1024;

/// A file's model as a look shows it, before it is read.
#[derive(Clone, Copy)]
pub(super) struct Portrait<'a> {
    files: Files<'a>,
    target: Target,
    look: &'a Look,
}

impl<'a> Portrait<'a> {
    /// Nothing, unless the target is a model.
    pub fn of(files: Files<'a>, target: Target, look: &'a Look) -> Option<Self> {
        (files.graph.role(target) == Role::Model).then_some(Self { files, target, look })
    }

    /// At the look's size.
    pub fn shown(self) -> Result<Image> {
        self.draw(self.look.size.unwrap_or(USUAL_SIDE), Framing::Whole)
    }

    /// Cropped to the model. It takes the place of nothing in the cache, which is for what is on screen.
    pub fn thumbnail(self, side: usize) -> Result<Image> {
        let file = self.target.file;
        let side = side.clamp(1, USUAL_SIDE);
        if self.files.graph.entry(file).size > limits::THUMBNAIL_BYTES {
            return Err(Error::TooLargeForThumbnail(self.path()));
        }
        if self.files.cache.has_model(file, &self.look.shaping) {
            return self.draw(side, Framing::Close);
        }
        let scratch = Cache::default();
        Portrait { files: self.files.with_cache(&scratch), ..self }.draw(side, Framing::Close)
    }

    fn draw(self, side: usize, framing: Framing) -> Result<Image> {
        let open = models::of_part(self.files, self.target, self.look)?;
        let model = &open.model;
        let primitives = self.primitives(&open)?;
        let textures = self.textures(&open, &primitives);
        let shaders = Shaders::new(&open, self.look);
        let surface = |(id, textures)| Surface {
            shader: shaders.get(id, textures),
            images: Textures::at_full_size(textures),
            double_sided: self.look.back_faces || model[id].double_sided,
        };
        let surfaces: Vec<_> = model.material_ids().zip(&textures).map(surface).collect();
        let picture = Picture {
            buffers: &model.buffers,
            primitives: &primitives,
            surfaces: &surfaces,
            camera: FirstView::of(open.bounds).camera(),
            framing,
            side,
        };
        picture.draw().map_err(|excess| Error::NotDrawn { path: self.path(), excess })
    }

    /// Those that the look shows. It may hide them all, but a level with none is an error.
    fn primitives(self, open: &OpenModel) -> Result<Vec<&Primitive>> {
        let all = open.model.primitives(LevelId::new(self.look.level));
        if all.iter().all(|(_, primitive)| is_empty(primitive)) {
            return Err(Error::NoGeometry(self.path()));
        }
        let shown = all.into_iter().filter(|&(node, primitive)| self.look.shows(node, primitive.material));
        Ok(shown.map(|(_, primitive)| primitive).collect())
    }

    /// For each material. Only those that are worn have their images decoded.
    fn textures(self, open: &OpenModel, primitives: &[&Primitive]) -> Vec<Textures> {
        let mut is_worn = vec![false; open.model.materials.len()];
        for primitive in primitives {
            is_worn[primitive.material.index()] = true;
        }
        let load = |(id, is_worn)| {
            if is_worn { models::textures(self.files, open, id) } else { Textures::default() }
        };
        open.model.material_ids().zip(is_worn).map(load).collect()
    }

    fn path(self) -> String {
        self.files.graph.path(self.target.file).to_owned()
    }
}

fn is_empty(primitive: &Primitive) -> bool {
    primitive.triangles.is_empty() && primitive.lines.is_empty() && primitive.points.is_empty()
}
