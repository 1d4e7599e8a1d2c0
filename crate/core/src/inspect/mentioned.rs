//! Materials that a model only names. The catalog finds their definitions, and says why where it cannot.

use super::{error::Result, files::Files, look::Look, source::Source};
use crate::{
    asset::{Branch, PartId, Role, Skin},
    catalog::{Graph, Status, Target, explain, status},
    model::{AttributeKind, Caveats, ImageId, Material, Missing, Model, PartHandle, Source as LayerSource},
    prelude::*,
};

/// Gives each material that `parts` only mention its definition and its picture, or else a mark and a caveat.
pub(super) fn resolve(files: Files, model: &mut Model, parts: impl Iterator<Item = Target>) {
    for (material, part) in model.materials.iter_mut().zip(parts) {
        if files.graph.role(part) != Role::Mention {
            continue;
        }
        let image = ImageId::new(model.images.len());
        if let Err(error) = define(files, material, part, image) {
            material.missing = Some(Missing::Unreadable);
            material.caveats.not_evaluated(&format!("{error} A plain colour stands in."));
        }
        if !material.layers.is_empty() {
            model.images.extend(handle_of(part));
        }
    }
}

pub(super) fn handle_of(part: Target) -> Option<PartHandle> {
    match part.part {
        PartId::Nth(position) => Some(PartHandle::new(position as usize)),
        PartId::WholeFile => None,
    }
}

/// A material's skin, which calls its picture `image`. Nothing, where its chain reaches no picture.
pub(super) fn skin_of(files: Files, material: Target, image: ImageId) -> Result<Option<Skin>> {
    let Some(source) = Source::of(files, material, &Look::default())? else { return Ok(None) };
    let Some(texture) = files.graph.follow(material, Branch::TowardPixels) else { return Ok(None) };
    let mut skin = files.ask(texture, |asset, part| asset.skin(part, source.reading))?.flatten();
    if let Some(LayerSource::Image(source)) = skin.as_mut().map(|skin| &mut skin.layer.source) {
        source.image = Some(image);
    }
    Ok(skin)
}

fn define(files: Files, material: &mut Material, mention: Target, image: ImageId) -> Result<()> {
    if let Some(definition) = files.material_of(mention) {
        let mut skin = skin_of(files, definition, image)?;
        let has_uvs = material.attributes.first().is_some_and(|first| first.kind == AttributeKind::Uv);
        let left_out = skin.take_if(|_| !has_uvs);
        if let Some(defined) = files.ask(definition, |asset, part| asset.material(part, skin))?.flatten() {
            adopt(material, defined);
        }
        if left_out.is_some() {
            material.caveats.not_evaluated("No polygon with UVs wears it, so its texture is left out.");
        }
    }
    material.missing = status::status(files.graph, mention).and_then(missing_link);
    if material.missing.is_some() {
        let stand_in = if material.layers.is_empty() { " A plain colour stands in." } else { "" };
        material.caveats.not_evaluated(&(why_broken(files.graph, mention) + stand_in));
    }
    Ok(())
}

/// The definition gives the look. The model keeps what depends on its geometry, whose caveats are all about
/// laying a texture on it.
fn adopt(material: &mut Material, defined: Material) {
    let worn = core::mem::replace(material, defined);
    material.name = worn.name;
    material.attributes = worn.attributes;
    material.double_sided = worn.double_sided;
    if material.layers.is_empty() {
        material.vertex_colours = worn.vertex_colours;
        return;
    }
    material.caveats.extend(worn.caveats);
    if worn.vertex_colours.is_some() {
        material.caveats.not_evaluated("Its texture covers its vertex colours.");
    }
}

fn missing_link(status: Status) -> Option<Missing> {
    match status {
        Status::Untextured | Status::Textured | Status::Substituted => None,
        Status::MissingLibrary => Some(Missing::Library),
        Status::MissingMaterial => Some(Missing::Definition),
        Status::MissingTexture => Some(Missing::Texture),
        Status::MissingMap => Some(Missing::Map),
        Status::Unreadable => Some(Missing::Unreadable),
    }
}

/// The first fault on the way to the pixels.
fn why_broken(graph: &Graph, mention: Target) -> String {
    for part in graph.descent(mention, Branch::TowardPixels) {
        if graph.part(part).is_damaged {
            return format!("The {} \"{}\" is damaged.", graph.kind(part), graph.title(part));
        }
        let mut edges = graph.edges_on(part, Branch::TowardPixels);
        if let Some(edge) = edges.find(|&edge| status::fault(graph, edge).is_some()) {
            return explain::why_broken(graph, edge);
        }
    }
    String::new()
}
