//! Where models meet the catalog: finding a part's model, and what a model's handles lead to.

use super::{
    Inspector, Look,
    open_model::{Loaded, OpenModel, Picture},
    textures::Textures,
};
use crate::{
    asset::{Branch, Kind, PartId},
    catalog::{Address, FileId, Row, Target, explain},
    formats::{
        division::material::{self, Skin},
        images::Reading,
    },
    model::{Channel, ImageId, MaterialId, PartHandle, Shape},
    prelude::*,
};

/// How many copies of a texture go across a tiled preview.
const TILES: f32 = 3.0;

impl Inspector<'_> {
    /// The model of a part's file, or the shape on which `look` previews a lone material.
    pub(super) fn open_model(self, address: &Address, look: &Look) -> Result<Rc<OpenModel>, String> {
        let target = self.locate(address)?;
        match self.material_of(target) {
            Some(material) => self.preview(material, look).map(Rc::new),
            None => self.model_of_file(target.file),
        }
    }

    pub(super) fn model_of_file(self, file: FileId) -> Result<Rc<OpenModel>, String> {
        self.cache.model(file, &|| {
            let opened = self.open(file)?;
            let Some(object) = opened.document.object() else {
                let path = &self.catalog.entry(file).path;
                return Err(opened.document.refusal(path, "a LightWave object").to_string());
            };
            Ok(OpenModel::new(file, object.model(&opened.bytes)))
        })
    }

    fn preview(self, part: Target, look: &Look) -> Result<OpenModel, String> {
        let record = self.material(part)?;
        let source = self.source(part, &Look::default())?;
        let texture = self.catalog.follow(part, Branch::TowardPixels);
        let shape: Shape = look.shape.parse().unwrap_or_default();
        let tiles = if look.tiled { TILES } else { 1.0 };
        let (Some(source), Some(texture)) = (source, texture) else {
            return Ok(OpenModel::preview(
                part.file,
                shape.wearing(material::convert(&record, None), tiles),
                None,
            ));
        };

        let texture = self.record(texture, |records, index| records.textures[index].clone())?;
        let slice = if let Reading::Slice(slice) = source.style.reading { Some(slice) } else { None };
        let skin = Skin { record: &texture, image: ImageId::new(0), slice };
        let mut model = shape.wearing(material::convert(&record, Some(skin)), tiles);
        // A material's own picture is its texture as it colours it.
        if let PartId::Nth(position) = part.part {
            model.images.push(PartHandle::new(position as usize));
        }
        let picture =
            Picture { address: self.catalog.address(part), image: self.decoded(source.file, source.style)? };
        Ok(OpenModel::preview(part.file, model, Some(picture)))
    }

    /// The pictures of one of a model's materials.
    pub(super) fn textures(self, open: &OpenModel, material: MaterialId) -> Textures {
        Textures::new(&open.model[material], |image| open.picture(image, || self.load(open, image)))
    }

    fn load(self, open: &OpenModel, image: ImageId) -> Loaded {
        let catalog = self.catalog;
        let edge = catalog.edges(part_of_image(open, image)).next().ok_or("Its clip names no image.")?;
        let file = match edge.target() {
            Some(found) if catalog.can_decode(found.file) => found.file,
            _ => return Err(explain::why_broken(catalog, edge)),
        };
        open.picture_of_file(file, || {
            let image = self.decoded(file, Reading::Usual.into())?;
            Ok(Picture { address: catalog.address(Target::whole(file)), image })
        })
    }

    /// The address of the part that names an image.
    pub(super) fn image_address(self, open: &OpenModel, image: ImageId) -> Address {
        self.catalog.address(part_of_image(open, image))
    }

    pub(super) fn material_address(self, open: &OpenModel, material: MaterialId) -> Address {
        let part = self.catalog.parts_of(open.file, Kind::Surface).nth(material.index());
        part.map(|part| self.catalog.address(part)).unwrap_or_default()
    }

    pub(super) fn material_rows(self, open: &OpenModel) -> Vec<Row> {
        self.catalog.parts_of(open.file, Kind::Surface).map(|part| Row::of(self.catalog, part)).collect()
    }

    /// The material that a part of a model's file is, or is a layer of.
    pub(super) fn material_at(self, target: Target) -> Option<MaterialId> {
        (!target.is_whole_file()).then(|| MaterialId::new(self.catalog.part(target).index))
    }

    /// A surface's own colour, without the cost of its model.
    pub(super) fn surface_colour(self, target: Target) -> Result<[f32; 3], String> {
        let opened = self.open(target.file)?;
        let Some(object) = opened.document.object() else { return Ok([0.0; 3]) };
        Ok(object.surfaces[self.catalog.part(target).index].value(Channel::Colour))
    }
}

fn part_of_image(open: &OpenModel, image: ImageId) -> Target {
    Target { file: open.file, part: open.model[image].into() }
}
