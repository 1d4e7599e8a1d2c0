//! What a model draws at a level of detail, for a picture or a file.

use super::{
    error::{Error, Result},
    files::Files,
    look::Look,
    models,
    open_model::OpenModel,
    textures::Textures,
};
use crate::{
    model::{LevelId, Model, NodeId, Primitive},
    prelude::*,
};

/// Those that draw something, each with its node. A level that has none is an error.
pub(super) fn primitives<'a>(
    files: Files,
    open: &'a OpenModel,
    level: usize,
) -> Result<Vec<(NodeId, &'a Primitive)>> {
    let path = files.graph.path(open.file);
    let mut primitives = open.model.primitives(level_of(&open.model, path, level)?);
    primitives.retain(|(_, primitive)| !is_empty(primitive));
    // A scene that has no object still has its backdrop, its cameras and its lights.
    let is_set = open.model.scene.is_some() && !open.model.nodes.is_empty();
    if primitives.is_empty() && !is_set {
        return Err(match files.graph.entry(open.file).first_error() {
            Some(damage) => Error::NoGeometryRead(damage.to_string()),
            None => Error::NoGeometry(path.to_owned()),
        });
    }
    Ok(primitives)
}

/// Keeps those that a look shows, at the model's frame.
pub(super) fn keep_shown(open: &OpenModel, look: &Look, primitives: &mut Vec<(NodeId, &Primitive)>) {
    if open.is_preview {
        return;
    }
    let hidden = look.hidden();
    primitives
        .retain(|&(node, primitive)| !hidden.has(node, primitive.material) && open.pose()[node].is_visible());
}

/// The level at a position, if the model at `path` has so many.
pub(super) fn level_of(model: &Model, path: &str, level: usize) -> Result<LevelId> {
    let count = model.levels.len().max(1);
    if level >= count {
        return Err(Error::NoLevel { path: path.to_owned(), level, count });
    }
    Ok(LevelId::new(level))
}

/// For each material. Only those that `primitives` wear have their images decoded.
pub(super) fn textures(files: Files, open: &OpenModel, primitives: &[(NodeId, &Primitive)]) -> Vec<Textures> {
    let mut is_worn = vec![false; open.model.materials.len()];
    for (_, primitive) in primitives {
        is_worn[primitive.material.index()] = true;
    }
    let load = |(id, is_worn)| if is_worn { models::textures(files, open, id) } else { Textures::default() };
    open.model.material_ids().zip(is_worn).map(load).collect()
}

fn is_empty(primitive: &Primitive) -> bool {
    primitive.triangles.is_empty() && primitive.lines.is_empty() && primitive.points.is_empty()
}
