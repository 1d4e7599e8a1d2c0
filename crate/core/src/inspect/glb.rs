//! A model with its images, on its way to glTF.

use super::{
    drawn,
    error::{Error, Result},
    files::Files,
    look::Look,
    models, notes,
    open_model::OpenModel,
    textures::Textures,
};
use crate::{
    base::limits,
    catalog::Target,
    export::gltf::{self, Glb, GlbError, Subject, Textured},
    model::{LevelId, Material, MaterialId},
    prelude::*,
};

pub(super) fn glb(files: Files, target: Target, look: &Look) -> Result<Glb> {
    if let Some(size) = look.size.filter(|size| !(1..=limits::BAKED_SIDE).contains(size)) {
        return Err(Error::BakedSize(size));
    }
    let path = files.graph.path(target.file);
    let open = models::of_file(files, target.file, &look.shaping)?;
    let model = &*open.model;
    let primitives = drawn::primitives(files, &open, look.level)?;
    let textures = drawn::textures(files, &open, &primitives);

    let subject = Subject {
        path,
        model,
        pose: open.pose(),
        level: LevelId::new(look.level),
        materials: model.material_ids().map(|id| textured(&open, id, &textures[id.index()])).collect(),
        notes: notes::of_geometry(files.graph, &open, look),
        size: look.size,
    };
    let encode_png = |image: &_| files.encode_png(image).map_err(GlbError::Encoding);
    let unwritable =
        |reason: GlbError| Error::Unwritable { path: path.to_owned(), reason: reason.to_string() };
    gltf::write(subject, &encode_png).map_err(unwritable)
}

fn textured<'a>(open: &OpenModel, id: MaterialId, textures: &'a Textures) -> Textured<'a> {
    let own = &open.model[id];
    let mut material = Material { caveats: textures.caveats_of_material(own), ..own.clone() };
    for layer in &mut material.layers {
        layer.caveats = textures.caveats_of_layer(layer);
    }
    let found = own.images().filter_map(|image| Some((image, textures.get(image)?)));
    Textured {
        material,
        bounds: open.origin(id).bounds,
        textures: found.collect(),
        images: textures.at_full_size(),
    }
}
