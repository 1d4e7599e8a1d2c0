//! Where models meet the catalog: finding a part's model, and what a model's handles lead to.

use core::iter::once;

use super::{
    assembly::assemble,
    clips::{self, Adjustments},
    error::{Error, Result},
    files::Files,
    look::Look,
    mentioned,
    open_model::{Loaded, OpenModel, Picture},
    origins::Assembly,
    source::Source,
    textures::Textures,
};
use crate::{
    asset::{Role, Skin, raster::Style},
    catalog::{Address, FileId, Graph, Target, explain},
    image::Image,
    model::{ImageId, MaterialId, NodeId, PartHandle, Shaping},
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

/// Only the frame may change without the model being made again.
pub(super) fn of_file(files: Files, file: FileId, shaping: &Shaping) -> Result<Rc<OpenModel>> {
    let timeless = shaping.timeless();
    let open = files
        .cache
        .model(file, &timeless, &|| Ok(OpenModel::new(file, assemble(files, file, &timeless)?)))?;
    Ok(match shaping.frame {
        Some(frame) => open.at_frame(frame),
        None => open,
    })
}

fn preview(files: Files, target: Target, look: &Look) -> Result<OpenModel> {
    let skin = mentioned::skin_of(files, target, Skin::IMAGE)?;
    let has_skin = skin.is_some();
    let material = files.ask(target, |asset, part| asset.material(part, skin))?.flatten();
    let material = material.ok_or_else(|| Error::NoPicture(files.graph.title(target)))?;
    let mut model = look.shape.wearing(material, if look.tiled { TILES } else { 1.0 });
    model.images.extend(mentioned::handle_of(target).filter(|_| has_skin));
    let mut open = OpenModel::new(target.file, Assembly::of_one_file(target.file, model, &mut once(target)));
    open.is_preview = true;
    if has_skin {
        load(files, &open, Skin::IMAGE)?;
    }
    Ok(open)
}

/// The pictures of one of a model's materials.
pub(super) fn textures(files: Files, open: &OpenModel, material: MaterialId) -> Textures {
    Textures::new(&open.model[material], |image| load(files, open, image))
}

fn load(files: Files, open: &OpenModel, image: ImageId) -> Loaded {
    let graph = files.graph;
    let part = part_of_image(open, image);
    if let Some(material) = files.material_of(part) {
        return open.stills.of(material, &|| picture_of_material(files, material));
    }
    let edge = graph.edges(part).next().ok_or(Error::NoImageNamed)?;
    let first = match edge.target() {
        Some(found) if graph.can_decode(found.file) => found.file,
        _ => return Err(Error::BrokenChain(explain::why_broken(graph, edge))),
    };
    let (pictures, file) = match clips::file_of_frame(graph, edge.from, open.frame) {
        Some(file) => (&open.of_frame, file),
        None => (&*open.stills, first),
    };
    // Adjusted pixels are the picture of the part that adjusts them, and a shell asks for them there.
    let is_adjusted = clips::adjuster(graph, part).is_some();
    let owner = if is_adjusted { part } else { Target::whole(file) };
    pictures.of(owner, &|| Ok(Picture::new(graph.address(owner), pixels(files, part, file)?)))
}

/// A file's pixels, in any palette that the user has applied, and as the part that names it adjusts them.
fn pixels(files: Files, part: Target, file: FileId) -> Result<Rc<Image>> {
    let style = Style { palette: files.applied_palette(file)?, ..Style::default() };
    match Adjustments::toward_pixels(files, part)? {
        Some(adjustments) => files.adjusted(file, style, &adjustments.values()),
        None => files.decoded(file, style),
    }
}

/// A material's own picture is its texture as it colours it.
fn picture_of_material(files: Files, material: Target) -> Result<Picture> {
    let source = Source::of(files, material, &Look::default())?;
    let source = source.ok_or_else(|| Error::NoPicture(files.graph.title(material)))?;
    let image = files.decoded(source.file, source.style())?;
    Ok(Picture::new(files.graph.address(material), image))
}

/// The part that names an image.
pub(super) fn part_of_image(open: &OpenModel, image: ImageId) -> Target {
    open.origins.images[image.index()]
}

/// A scene's parts are its items.
pub(super) fn part_of_item(open: &OpenModel, item: NodeId) -> Target {
    Target { file: open.file, part: PartHandle::new(item.index()).into() }
}

pub(super) fn material_address(graph: &Graph, open: &OpenModel, material: MaterialId) -> Address {
    graph.address(open.origin(material).part)
}

/// The material that a part of a model's file is, or is a layer of.
pub(super) fn material_at(graph: &Graph, target: Target) -> Option<MaterialId> {
    let is_of_material = matches!(graph.role(target), Role::Mention | Role::OwnMaterial | Role::Step);
    is_of_material.then(|| MaterialId::new(graph.part(target).index))
}
