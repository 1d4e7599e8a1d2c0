//! What an object defines, and how the images that it names are found.

use super::{
    block::{Block, Source},
    object::Object,
    surface::Surface,
};
use crate::{
    asset::{
        Absence, Branch, Kind, LinkRole, Outline, PartId, Preference, Reference, Rule, Search, Sequence,
        Test, WantedFile, WantedPart,
    },
    base::{Code, Span, Spanned, path, unicode::lowercase},
    model::PartHandle,
    prelude::*,
};

/// A clip's image is found by its stem, since the path is the author's and the format may since have changed.
pub static IMAGE: Search = Search {
    admits: |file| file.kind == Kind::Image,
    takes_any_content: true,
    preferences: &[
        Preference::SOUND,
        Preference::essential(Test::SameExtension, "its extension is another"),
        Preference::new(Test::SameFolders, "its folders match less well"),
        Preference::NOT_STAGED,
        Preference::NEAREST,
        Preference::SHALLOWEST,
    ],
    free_choice: None,
    extensions: &[],
};

fn image(written: &str, span: Span, sequence: Option<Sequence>) -> Reference {
    static RULE: Rule = Rule {
        branch: Branch::TowardPixels,
        no_file: Some(Absence::new(Code::MissingMap, LinkRole::Is(Kind::Image), |reference, _| {
            let stem = lowercase(path::stem(&reference.name));
            format!(
                "No image is named {stem} with any extension, in any folder. The path is \"{}\".",
                reference.name
            )
        })),
        no_part: None,
        is_listed: true,
    };
    let file = Some(WantedFile { sequence, ..WantedFile::at(&IMAGE, written, path::without_extension) });
    Reference { name: written.into(), span, rule: &RULE, file, part: WantedPart::WHOLE_FILE }
}

/// Clips are an object's first parts.
pub(super) fn part_of_clip(position: usize) -> PartHandle {
    PartHandle::new(position)
}

impl Object {
    pub(super) fn list_parts(&self, outline: &mut Outline) {
        for (position, clip) in self.clips.iter().enumerate() {
            let part = outline.define(Kind::Clip, position, clip.index.to_string(), clip.span);
            part.is_adjusted = !clip.adjustments.is_empty();
            match &clip.path {
                Some(path) => outline.refer(image(&path.value, path.span, clip.sequence)),
                None => part.is_damaged = true,
            }
        }
        let mut surfaces = Vec::new();
        for (position, surface) in self.surfaces.iter().enumerate() {
            surfaces.push(outline.next_id());
            self.list_surface(outline, position, surface);
        }
        self.list_object_layers(outline, &surfaces);
    }

    /// Each refers to the surfaces that its polygons wear.
    fn list_object_layers(&self, outline: &mut Outline, surfaces: &[PartId]) {
        let mut polygons = self.geometry.mesh.polygons.iter().peekable();
        let mut last_wearers = vec![None; surfaces.len()];
        for (position, layer) in self.geometry.layers.iter().enumerate() {
            outline.define(Kind::ObjectLayer, position, layer.number_in_modeler().to_string(), layer.span);
            while let Some(polygon) = polygons.next_if(|polygon| polygon.mesh.index() == position) {
                let surface = polygon.material.index();
                if last_wearers[surface].replace(position) != Some(position) {
                    outline.refer(Reference::to_own_part(surfaces[surface], polygon.span()));
                }
            }
        }
    }

    /// A surface, and then each of its layers that has an image.
    fn list_surface(&self, outline: &mut Outline, position: usize, surface: &Surface) {
        outline.define(Kind::Surface, position, &surface.name, surface.span);
        let with_clip = |block: &Rc<Block>| Some((block.clone(), self.reference_to_clip(block.clip()?)?));
        let layers: Vec<_> = surface.stack.iter().filter_map(with_clip).collect();
        let first_layer = outline.next_id();
        for (nth, (block, _)) in layers.iter().enumerate() {
            outline.refer(Reference::to_own_part(first_layer.plus(nth), block.span));
        }
        let other_clips = surface.reflection_map().into_iter().chain(surface.node_clips.iter().copied());
        for reference in other_clips.filter_map(|index| self.reference_to_clip(index)) {
            outline.refer(reference);
        }
        for (block, reference) in layers {
            outline.define(Kind::Layer, position, layer_name(&block), block.span);
            outline.refer(reference);
        }
    }

    fn reference_to_clip(&self, index: Spanned<u32>) -> Option<Reference> {
        Some(Reference::to_own_part(part_of_clip(self.clip(index.value)?).into(), index.span))
    }
}

/// Addresses store it.
fn layer_name(block: &Block) -> String {
    let channel = block.channel_id().unwrap_or("?");
    match &block.source {
        Source::Image(image) => format!("{channel} {}", image.projection_name()),
        _ => channel.to_owned(),
    }
}
