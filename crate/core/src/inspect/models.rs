//! Where models meet the catalog: finding a part's model, and what a model's handles lead to.

use super::{
    error::{Error, Result},
    files::Files,
    look::Look,
    open_model::{Loaded, OpenModel, Picture},
    source::Source,
    textures::Textures,
};
use crate::{
    asset::{Branch, PartId, Role, Skin, raster::Reading},
    catalog::{Address, FileId, Graph, Target, explain},
    model::{ImageId, MaterialId, PartHandle, Shaping},
    prelude::*,
};

/// How many copies of a texture go across a tiled preview.
const TILES: f32 = 3.0;

/// The model of a part's file, or the shape on which `look` previews a lone material.
pub(super) fn of_part(files: Files, target: Target, look: &Look) -> Result<Rc<OpenModel>> {
    match files.material_of(target) {
        Some(material) => preview(files, material, look).map(Rc::new),
        None => of_file(files, target.file, &look.shaping),
    }
}

pub(super) fn of_file(files: Files, file: FileId, shaping: &Shaping) -> Result<Rc<OpenModel>> {
    files.cache.model(file, shaping, &|| {
        let opened = files.open(file)?;
        let model = opened.document.asset().and_then(|asset| asset.model(&opened.bytes, shaping));
        let model = model.ok_or_else(|| files.refusal(file, &opened, "a LightWave object"))?;
        Ok(OpenModel::new(file, model))
    })
}

fn preview(files: Files, target: Target, look: &Look) -> Result<OpenModel> {
    let (skin, picture) = skin_of(files, target)?.unzip();
    let material = files.ask(target, |asset, part| asset.material(part, skin))?.flatten();
    let material = material.ok_or_else(|| Error::NoPicture(files.graph.title(target)))?;
    let mut model = look.shape.wearing(material, if look.tiled { TILES } else { 1.0 });
    // A material's own picture is its texture as it colours it.
    if picture.is_some()
        && let PartId::Nth(position) = target.part
    {
        model.images.push(PartHandle::new(position as usize));
    }
    Ok(OpenModel::preview(target.file, model, picture))
}

/// Nothing, where a material's chain reaches no picture.
fn skin_of(files: Files, material: Target) -> Result<Option<(Skin, Picture)>> {
    let Some(source) = Source::of(files, material, &Look::default())? else { return Ok(None) };
    let Some(texture) = files.graph.follow(material, Branch::TowardPixels) else { return Ok(None) };
    let skin = files.ask(texture, |asset, part| asset.skin(part, source.reading))?.flatten();
    let image = files.decoded(source.file, source.style())?;
    Ok(skin.map(|skin| (skin, Picture { address: files.graph.address(material), image })))
}

/// The pictures of one of a model's materials.
pub(super) fn textures(files: Files, open: &OpenModel, material: MaterialId) -> Textures {
    Textures::new(&open.model[material], |image| open.picture(image, || load(files, open, image)))
}

fn load(files: Files, open: &OpenModel, image: ImageId) -> Loaded {
    let graph = files.graph;
    let edge = graph.edges(part_of_image(open, image)).next().ok_or(Error::NoImageNamed)?;
    let file = match edge.target() {
        Some(found) if graph.can_decode(found.file) => found.file,
        _ => return Err(Error::BrokenChain(explain::why_broken(graph, edge))),
    };
    open.picture_of_file(file, || {
        let image = files.decoded(file, Reading::Usual.into())?;
        Ok(Picture { address: graph.address(Target::whole(file)), image })
    })
}

/// The part that names an image.
pub(super) fn part_of_image(open: &OpenModel, image: ImageId) -> Target {
    Target { file: open.file, part: open.model[image].into() }
}

/// The parts that define a model's materials, in the model's order.
pub(super) fn material_parts(graph: &Graph, open: &OpenModel) -> impl Iterator<Item = Target> {
    graph.targets_in(open.file).filter(|&part| graph.role(part) == Role::OwnMaterial)
}

pub(super) fn material_address(graph: &Graph, open: &OpenModel, material: MaterialId) -> Address {
    let part = material_parts(graph, open).nth(material.index());
    part.map(|part| graph.address(part)).unwrap_or_default()
}

/// The material that a part of a model's file is, or is a layer of.
pub(super) fn material_at(graph: &Graph, target: Target) -> Option<MaterialId> {
    (!target.is_whole_file()).then(|| MaterialId::new(graph.part(target).index))
}
