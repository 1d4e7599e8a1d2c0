//! The one interface through which everything above the formats knows a file.

use core::any::Any;

use super::{
    fact::Fact,
    lines::Level,
    outline::Outline,
    part::Part,
    raster::{ColourTable, Raster, Reading},
    show::{Appearance, Show, Skin},
};
use crate::{
    base::Spanned,
    image::Adjustment,
    model::{FlatMesh, LevelId, Material, Model, Objects, Shaping},
    prelude::*,
};

/// What a format reads from a file.
pub(crate) type Content = Box<dyn Asset>;

/// The typed content of a file. It holds offsets, not bytes, so it outlives them.
/// Each `part` is one of its own outline, and each `file` is what it was read from.
pub(crate) trait Asset: Any {
    /// Lists what the file defines and names.
    fn outline(&self, _: &mut Outline) {}

    /// A part's properties.
    fn facts(&self, part: &Part) -> Vec<Fact>;

    /// The same at a frame, where they change with time.
    fn facts_at(&self, part: &Part, _frame: i32) -> Vec<Fact> {
        self.facts(part)
    }

    /// Those of an item's that say where it puts its points.
    fn placing(&self, _: &Part, _frame: i32) -> Vec<Fact> {
        Vec::new()
    }

    /// What reports call this variety of its format, where the format's name says too little.
    fn variety(&self) -> Option<&'static str> {
        None
    }

    /// The kind of view that suits a part.
    fn show(&self, _: &Part) -> Show {
        Show::Picture
    }

    /// What a part looks like where its chain reaches no image.
    fn appearance(&self, _: &Part) -> Appearance {
        Appearance::None
    }

    /// What a part that is marked as adjusted does to the colours of the image that it names, in turn.
    fn adjustments(&self, _: &Part) -> &[Spanned<Adjustment>] {
        &[]
    }

    /// Its pixels, if the core decodes them.
    fn raster(&self) -> Option<&dyn Raster> {
        None
    }

    /// Its colours, if its pixels are indices that the host decodes.
    fn colour_table(&self) -> Option<&dyn ColourTable> {
        None
    }

    /// Its line drawings, one for each level of detail. A line's group is a position among the file's parts.
    fn lines(&self) -> Option<&[Level]> {
        None
    }

    /// Its nodes, meshes and materials.
    fn model(&self, _file: &[u8], _: &Shaping) -> Option<Model> {
        None
    }

    /// The model that it makes of other files' models. Its parts are its items.
    fn scene(&self, _: &Objects) -> Option<Model> {
        None
    }

    /// Its geometry alone.
    fn flat_mesh(&self, file: &[u8], shaping: &Shaping) -> Option<FlatMesh> {
        Some(self.model(file, shaping)?.flatten(LevelId::default()))
    }

    /// A part as a material that any shape can wear, with the skin that its chain leads to.
    fn material(&self, _: &Part, _: Option<Skin>) -> Option<Material> {
        None
    }

    /// How a part lays a picture, which was read in this way, on a material.
    fn skin(&self, _: &Part, _: Reading) -> Option<Skin> {
        None
    }
}
