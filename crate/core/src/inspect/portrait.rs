//! The picture of a model, as the page first shows it.

use super::{
    cache::Cache,
    drawn,
    error::{Error, Result},
    files::Files,
    look::Look,
    models,
    scene::Shaders,
    textures::Textures,
};
use crate::{
    asset::Role,
    base::limits,
    catalog::{Target, needs},
    image::Image,
    prelude::*,
    render::{Framing, Picture, Surface},
    shade::{Camera, FirstView},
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
        self.draw(self.look.size.unwrap_or(USUAL_SIDE), None, Framing::Whole)
    }

    /// Cropped to the model. It takes the place of nothing in the cache, which is for what is on screen.
    pub fn thumbnail(self, side: usize) -> Result<Image> {
        let file = self.target.file;
        let side = side.clamp(1, USUAL_SIDE);
        if self.bytes_to_read() > limits::THUMBNAIL_BYTES {
            return Err(Error::TooLargeForThumbnail(self.path()));
        }
        if self.files.cache.has_model(file, &self.look.shaping.timeless()) {
            return self.draw(side, None, Framing::Close);
        }
        let scratch = Cache::default();
        Portrait { files: self.files.with_cache(&scratch), ..self }.draw(side, None, Framing::Close)
    }

    /// Nothing, unless it can be drawn quickly.
    pub fn draft(self, camera: Camera, side: usize) -> Option<Image> {
        let open = models::of_part(self.files, self.target, self.look).ok()?;
        let primitives = drawn::primitives(self.files, &open, self.look.level).ok()?;
        let triangles: usize = primitives.iter().map(|(_, primitive)| primitive.triangles.len() / 3).sum();
        if triangles > limits::DRAFT_TRIANGLES {
            return None;
        }
        self.draw(side.min(USUAL_SIDE), Some(camera), Framing::Whole).ok()
    }

    /// Without a camera, from where it is first seen. A scene's picture is all of its camera's frame.
    pub fn draw(self, side: usize, camera: Option<Camera>, framing: Framing) -> Result<Image> {
        let open = models::of_part(self.files, self.target, self.look)?;
        let model = &open.model;
        let mut shown = drawn::primitives(self.files, &open, self.look.level)?;
        shown.retain(|&(node, primitive)| drawn::is_shown(&open, self.look, node, primitive));
        let textures = drawn::textures(self.files, &open, &shown);
        let shaders = Shaders::new(self.files, &open, self.look);
        let surface = |(id, textures)| Surface {
            shader: shaders.get(id, textures),
            images: Textures::at_full_size(textures),
            double_sided: self.look.back_faces || model[id].double_sided,
        };
        let surfaces: Vec<_> = model.material_ids().zip(&textures).map(surface).collect();
        let of_scene = self.look.camera_in(open.pose()).map(Camera::of);
        let picture = Picture {
            world: open.world(),
            primitives: &shown,
            surfaces: &surfaces,
            camera: camera.or(of_scene).unwrap_or_else(|| FirstView::of(open.bounds).camera()),
            framing: if model.scene.is_some() { Framing::Whole } else { framing },
            stage: shaders.stage.as_ref(),
            side,
        };
        picture.draw().map_err(|excess| Error::NotDrawn { path: self.path(), excess })
    }

    fn bytes_to_read(self) -> u64 {
        let graph = self.files.graph;
        needs::of_view(graph, self.target).into_iter().map(|file| graph.entry(file).size).sum()
    }

    fn path(self) -> String {
        self.files.graph.path(self.target.file).to_owned()
    }
}
