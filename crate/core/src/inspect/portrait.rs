//! The picture of a model, as the page first shows it.

use super::{
    cache::Cache,
    drawn,
    error::{Error, Result},
    files::Files,
    look::Look,
    models,
    open_model::OpenModel,
    shading::Shaders,
    textures::Textures,
};
use crate::{
    asset::{Kind, Role},
    base::limits,
    catalog::{Target, needs},
    image::Image,
    model::{NodeId, Primitive},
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

/// How a portrait is taken.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    /// The picture's longer side, in pixels.
    pub side: usize,
    /// Without one, it is taken from where the model is first seen.
    pub camera: Option<Camera>,
    pub framing: Framing,
}

impl<'a> Portrait<'a> {
    /// Nothing, unless the target is a model.
    pub fn of(files: Files<'a>, target: Target, look: &'a Look) -> Option<Self> {
        (files.graph.role(target) == Role::Model).then_some(Self { files, target, look })
    }

    fn is_read(self) -> bool {
        self.files.cache.has_model(self.target.file, &self.look.shaping.timeless())
    }

    /// The paths of the files that reading it will ask the store for.
    pub fn files_ahead(self) -> Vec<String> {
        let Files { graph, cache, .. } = self.files;
        if self.is_read() {
            return Vec::new();
        }
        let unread = needs::of_view(graph, self.target).into_iter().filter(|&file| !cache.has_file(file));
        unread.map(|file| graph.path(file).to_owned()).collect()
    }

    /// The model keeps its images once they are decoded.
    pub fn decode_ahead(self) {
        if let Ok(open) = models::of_part(self.files, self.target, self.look)
            && let Ok(primitives) = self.primitives(&open)
        {
            drawn::textures(self.files, &open, &primitives);
        }
    }

    /// At the look's size.
    pub fn shown(self) -> Result<Image> {
        let side = self.look.size.unwrap_or(USUAL_SIDE);
        self.draw(Shot { side, camera: None, framing: Framing::Whole })
    }

    /// An object is cropped, and a scene keeps its camera's frame. It takes the place of nothing in the cache, which
    /// is for what is on screen.
    pub fn thumbnail(self, side: usize) -> Result<Image> {
        let file = self.target.file;
        if needs::bytes_of_view(self.files.graph, self.target) > limits::THUMBNAIL_BYTES {
            return Err(Error::TooLargeForThumbnail(self.path()));
        }
        let is_scene = self.files.graph.entry(file).kind() == Kind::Scene;
        let framing = if is_scene { Framing::Whole } else { Framing::Close };
        let shot = Shot { side: side.clamp(1, USUAL_SIDE), camera: None, framing };
        if self.is_read() {
            return self.draw(shot);
        }
        let scratch = Cache::default();
        Portrait { files: self.files.with_cache(&scratch), ..self }.draw(shot)
    }

    /// Nothing, unless it can be drawn quickly.
    pub fn draft(self, camera: Camera, side: usize) -> Option<Image> {
        let open = models::of_part(self.files, self.target, self.look).ok()?;
        let primitives = self.primitives(&open).ok()?;
        let triangles: usize = primitives.iter().map(|(_, primitive)| primitive.triangles.len() / 3).sum();
        if triangles > limits::DRAFT_TRIANGLES {
            return None;
        }
        let shot = Shot { side: side.min(USUAL_SIDE), camera: Some(camera), framing: Framing::Whole };
        self.render(&open, &primitives, shot).ok()
    }

    pub fn draw(self, shot: Shot) -> Result<Image> {
        let open = models::of_part(self.files, self.target, self.look)?;
        self.render(&open, &self.primitives(&open)?, shot)
    }

    /// Those that the look shows.
    fn primitives(self, open: &OpenModel) -> Result<Vec<(NodeId, &Primitive)>> {
        let mut primitives = drawn::primitives(self.files, open, self.look.level)?;
        drawn::keep_shown(open, self.look, &mut primitives);
        Ok(primitives)
    }

    fn render(self, open: &OpenModel, primitives: &[(NodeId, &Primitive)], shot: Shot) -> Result<Image> {
        let Shot { side, camera, framing } = shot;
        let model = &open.model;
        let textures = drawn::textures(self.files, open, primitives);
        let shaders = Shaders::new(self.files, open, self.look);
        let surface = |(id, textures)| Surface {
            shader: shaders.get(id, textures),
            images: Textures::at_full_size(textures),
            double_sided: self.look.back_faces || model[id].double_sided,
        };
        let surfaces: Vec<_> = model.material_ids().zip(&textures).map(surface).collect();
        let of_scene = self.look.camera_in(open.pose()).map(Camera::of);
        let picture = Picture {
            world: open.world(),
            primitives,
            surfaces: &surfaces,
            camera: camera.or(of_scene).unwrap_or_else(|| FirstView::of(open.bounds).camera()),
            framing,
            stage: shaders.stage.as_ref(),
            side,
        };
        picture.draw().map_err(|excess| Error::NotDrawn { path: self.path(), excess })
    }

    fn path(self) -> String {
        self.files.graph.path(self.target.file).to_owned()
    }
}
