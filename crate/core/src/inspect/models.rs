//! Where models meet the catalog: finding a part's model, and what a model's handles lead to.

use super::{
    clips::{self, Adjustments},
    error::{Error, Result},
    files::Files,
    look::Look,
    mentioned,
    open_model::{Loaded, OpenModel, Picture},
    source::Source,
    textures::Textures,
};
use crate::{
    asset::{Role, Skin, raster::Reading},
    catalog::{Address, FileId, Graph, Target, explain},
    model::{ImageId, MaterialId, Shaping},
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
        let mut model = model.ok_or_else(|| files.refusal(file, &opened, "a model"))?;
        mentioned::resolve(files, &mut model, named_materials(files.graph, file));
        clips::add_frames(files.graph, file, &mut model);
        let mut open = OpenModel::new(file, model);
        open.frame = shaping.frame;
        Ok(open)
    })
}

fn preview(files: Files, target: Target, look: &Look) -> Result<OpenModel> {
    let skin = mentioned::skin_of(files, target, Skin::IMAGE)?;
    let has_skin = skin.is_some();
    let material = files.ask(target, |asset, part| asset.material(part, skin))?.flatten();
    let material = material.ok_or_else(|| Error::NoPicture(files.graph.title(target)))?;
    let mut model = look.shape.wearing(material, if look.tiled { TILES } else { 1.0 });
    let picture = has_skin.then(|| picture_of_material(files, target)).transpose()?;
    model.images.extend(mentioned::handle_of(target).filter(|_| has_skin));
    Ok(OpenModel::preview(target.file, model, picture))
}

/// The pictures of one of a model's materials.
pub(super) fn textures(files: Files, open: &OpenModel, material: MaterialId) -> Textures {
    Textures::new(&open.model[material], |image| open.picture(image, || load(files, open, image)))
}

fn load(files: Files, open: &OpenModel, image: ImageId) -> Loaded {
    let graph = files.graph;
    let part = part_of_image(open, image);
    if let Some(material) = files.material_of(part) {
        return open.admit(|| picture_of_material(files, material));
    }
    let edge = graph.edges(part).next().ok_or(Error::NoImageNamed)?;
    let file = match edge.target() {
        Some(found) if graph.can_decode(found.file) => found.file,
        _ => return Err(Error::BrokenChain(explain::why_broken(graph, edge))),
    };
    let file = clips::file_of_frame(graph, edge.from, open.frame).unwrap_or(file);
    // Adjusted pixels are the picture of the part that adjusts them, and a shell asks for them there.
    if let Some(adjustments) = Adjustments::toward_pixels(files, edge.from)? {
        return open.admit(|| {
            let image = files.adjusted(file, Reading::Usual.into(), &adjustments.values())?;
            Ok(Picture::new(graph.address(edge.from), image))
        });
    }
    open.picture_of_file(file, || {
        let image = files.decoded(file, Reading::Usual.into())?;
        Ok(Picture::new(graph.address(Target::whole(file)), image))
    })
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
    Target { file: open.file, part: open.model[image].into() }
}

/// The parts of a model's file that define or mention its materials, in the model's order.
fn named_materials(graph: &Graph, file: FileId) -> impl Iterator<Item = Target> {
    graph.targets_in(file).filter(|&part| matches!(graph.role(part), Role::OwnMaterial | Role::Mention))
}

/// A part for each of a model's materials, from which its chain starts. One that has no name has the whole file.
pub(super) fn material_parts(graph: &Graph, open: &OpenModel) -> impl Iterator<Item = Target> {
    let unnamed = core::iter::repeat(Target::whole(open.file));
    named_materials(graph, open.file).chain(unnamed).take(open.model.materials.len())
}

pub(super) fn material_part(graph: &Graph, open: &OpenModel, material: MaterialId) -> Target {
    material_parts(graph, open).nth(material.index()).unwrap_or(Target::whole(open.file))
}

pub(super) fn material_address(graph: &Graph, open: &OpenModel, material: MaterialId) -> Address {
    graph.address(material_part(graph, open, material))
}

/// The material that a part of a model's file is, or is a layer of.
pub(super) fn material_at(graph: &Graph, target: Target) -> Option<MaterialId> {
    (!target.is_whole_file()).then(|| MaterialId::new(graph.part(target).index))
}
