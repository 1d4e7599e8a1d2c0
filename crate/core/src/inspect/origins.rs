//! The way from a model's lists back to the catalog.

use crate::{
    catalog::{FileId, Target},
    model::{Bounds, Model},
    prelude::*,
};

/// A model, and the parts of the catalog that it comes from.
pub(super) struct Assembly {
    pub model: Model,
    pub bounds: Bounds,
    pub origins: Origins,
}

/// Where in the catalog a model's lists come from. In a scene, that is in many files.
#[derive(Default)]
pub(super) struct Origins {
    /// For each material.
    pub surfaces: Vec<SurfaceOrigin>,
    /// For each image, the part that names it.
    pub images: Vec<Target>,
    /// For each mesh, the file that has its polygons.
    pub meshes: Vec<FileId>,
}

#[derive(Clone, Copy)]
pub(super) struct SurfaceOrigin {
    /// Where its chain starts. One that has no name has the whole file.
    pub part: Target,
    /// Of the object that it belongs to.
    pub bounds: Bounds,
}

impl Assembly {
    /// A material beyond those that `parts` name has the whole file as its part.
    pub fn of_one_file(file: FileId, model: Model, parts: &mut dyn Iterator<Item = Target>) -> Self {
        let bounds = model.bounds();
        let surface = |_| SurfaceOrigin { part: parts.next().unwrap_or(Target::whole(file)), bounds };
        let origins = Origins {
            surfaces: model.material_ids().map(surface).collect(),
            images: model.images.iter().map(|&image| Target { file, part: image.into() }).collect(),
            meshes: vec![file; model.meshes.len()],
        };
        Self { model, bounds, origins }
    }
}
