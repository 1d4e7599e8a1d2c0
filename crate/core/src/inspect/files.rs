//! From a catalog's files back to their content.

use super::{
    cache::{Cache, Opened},
    error::{Error, Result},
    store::{Store, StoreError},
};
use crate::{
    asset::{
        Appearance, Asset, Branch, Outline, Part, PartId, PlainColour, Role,
        raster::{Palette, Reading, Style},
    },
    base::Finding,
    catalog::{Address, FileId, Graph, Target, explain},
    image::{Adjustment, Image},
    prelude::*,
};

/// A catalog, with the means to read its files again.
#[derive(Clone, Copy)]
pub(super) struct Files<'a> {
    pub graph: &'a Graph,
    pub cache: &'a Cache,
    store: &'a dyn Store,
}

impl<'a> Files<'a> {
    pub fn new(graph: &'a Graph, store: &'a dyn Store, cache: &'a Cache) -> Self {
        cache.keep_only(graph.revision());
        Self { graph, cache, store }
    }

    /// The same files, kept in another cache.
    pub fn with_cache(self, cache: &'a Cache) -> Self {
        Self::new(self.graph, self.store, cache)
    }

    pub fn locate(self, address: &Address) -> Result<Target> {
        self.graph.locate(address).ok_or_else(|| Error::NotOpen(address.clone()))
    }

    pub fn file_at(self, path: &str) -> Result<FileId> {
        Ok(self.locate(&Address::new(path, ""))?.file)
    }

    pub fn open(self, file: FileId) -> Result<Rc<Opened>> {
        self.cache.opened(file, &|| self.read(file))
    }

    fn read(self, file: FileId) -> Result<Opened> {
        let entry = self.graph.entry(file);
        if let Some(refusal) = entry.first_error().filter(|_| !entry.was_read()) {
            return Err(refusal.clone().into());
        }
        let path = entry.path.to_string();
        let opened = match self.store.read(&path) {
            Ok(bytes) => Opened::new(&path, bytes),
            Err(reason) => return Err(Error::Unreadable { path, reason: reason.into() }),
        };
        // The catalog's part numbers must still mean the same records.
        if !have_same_parts(&opened.document.outline(), &entry.outline) {
            self.store.note_change(&path);
            return Err(Error::Changed(path));
        }
        Ok(opened)
    }

    /// Puts a question about a part to its file's content. Nothing, if the file has no content.
    pub fn ask<T>(self, target: Target, question: impl FnOnce(&dyn Asset, &Part) -> T) -> Result<Option<T>> {
        let opened = self.open(target.file)?;
        Ok(opened.document.asset().map(|asset| question(asset, self.graph.part(target))))
    }

    pub fn appearance(self, target: Target) -> Result<Appearance> {
        Ok(self.ask(target, |asset, part| asset.appearance(part))?.unwrap_or(Appearance::None))
    }

    /// The material that a part is, or that a model's mention stands for.
    pub fn material_of(self, target: Target) -> Option<Target> {
        let graph = self.graph;
        if !matches!(graph.role(target), Role::Mention | Role::SharedMaterial) {
            return None;
        }
        graph.descent(target, Branch::TowardPixels).find(|&part| graph.role(part) == Role::SharedMaterial)
    }

    /// The same, or else the part itself.
    pub fn meant_by(self, target: Target) -> Target {
        self.material_of(target).unwrap_or(target)
    }

    pub fn colour_of(self, material: Target) -> Result<PlainColour> {
        match self.appearance(material)? {
            Appearance::Colour(colour) => Ok(colour),
            _ => Err(Error::NoPicture(self.graph.title(material))),
        }
    }

    /// The palette that the user has given an image in place of its own.
    pub fn applied_palette(self, image: FileId) -> Result<Option<Rc<Palette>>> {
        let Some(lender) = self.graph.palette_of(image) else { return Ok(None) };
        let opened = self.open(lender)?;
        let palette = opened.document.palette(&opened.bytes, Reading::Usual);
        Ok(palette.map(|palette| Rc::new(palette.lent_by(self.graph.path(lender)))))
    }

    pub fn decoded(self, file: FileId, style: Style) -> Result<Rc<Image>> {
        self.cache.image(file, style.clone(), &[], &|| self.decode(file, &style))
    }

    pub fn adjusted(self, file: FileId, style: Style, adjustments: &[Adjustment]) -> Result<Rc<Image>> {
        let make = || Ok(self.decoded(file, style.clone())?.adjusted(adjustments));
        self.cache.image(file, style.clone(), adjustments, &make)
    }

    fn decode(self, file: FileId, style: &Style) -> Result<Image> {
        let opened = self.open(file)?;
        let entry = self.graph.entry(file);
        if entry.has_content() && !entry.format.is_decoded() {
            let decoded = self.decode_in_style(&opened, style);
            return decoded.map_err(|reason| Error::Undecodable {
                path: entry.path.to_string(),
                reason: reason.into(),
            });
        }
        let mut image = Image::default();
        opened.document.draw_into(&entry.path, &opened.bytes, style, &mut image)?;
        Ok(image)
    }

    fn decode_in_style(self, opened: &Opened, style: &Style) -> Result<Image, StoreError> {
        let Some((palette, table)) = style.palette.as_ref().zip(opened.document.colour_table()) else {
            return self.decode_foreign(&opened.bytes);
        };
        let mut image = self.decode_foreign(&table.with_indices_as_greys(&opened.bytes))?;
        palette.paint_over(&mut image);
        Ok(image)
    }

    /// The pixels of a file in a format that the host decodes.
    pub fn decode_foreign(self, file: &[u8]) -> Result<Image, StoreError> {
        self.store.decode(file)
    }

    pub fn encode_png(self, image: &Image) -> Result<Vec<u8>, StoreError> {
        self.store.encode_png(image)
    }

    /// Why an open file cannot serve as `wanted`.
    pub fn refusal(self, file: FileId, opened: &Opened, wanted: &str) -> Finding {
        opened.document.refusal(self.graph.path(file), wanted)
    }

    /// Why a file that a chain reaches gives no pixels.
    pub fn unreadable(self, file: FileId) -> Error {
        Error::BrokenChain(explain::why_unreadable(self.graph, file))
    }
}

fn have_same_parts(one: &Outline, other: &Outline) -> bool {
    let identity = |(_, part): (PartId, &Part)| (part.kind, part.index);
    one.parts().map(identity).eq(other.parts().map(identity))
}
