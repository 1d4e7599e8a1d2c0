//! Joins up what refers to what in an object, once every chunk is known.

use core::mem;

use hashbrown::{HashMap, HashSet};

use super::{
    clip::{self, Clip},
    inherit::inherit,
    nodes::NodeImage,
    object::Object,
    parents,
    surface::Surface,
};
use crate::{
    base::{Code, Span, Spanned, limits, words::grouped},
    model::MaterialId,
    prelude::*,
    read::Log,
};

const NO_SURFACE: &str = "(no surface)";
const OVER_THE_LIMIT: &str = "(over the limit)";

impl Object {
    pub(super) fn resolve(&mut self, log: &Log) {
        self.gather_node_clips();
        self.index_clips(log);
        clip::follow_references(&mut self.clips, &self.clip_positions, log);

        let mut by_name: HashMap<String, usize> = HashMap::new();
        for (position, surface) in self.surfaces.iter().enumerate() {
            by_name.entry_ref(&surface.name).or_insert(position);
        }
        inherit(&mut self.surfaces, &by_name, log);
        self.check_clip_indices(log);
        self.assign_surfaces(by_name, log);
        parents::resolve(&mut self.geometry.layers, log);
    }

    /// Gives each surface the clips that its nodes use.
    fn gather_node_clips(&mut self) {
        if self.surfaces.iter().all(|surface| surface.node_images.is_empty()) {
            return;
        }
        let last_index = self.highest_clip_index();
        let mut clips = ClipsByPath::new(&mut self.clips, last_index);
        for surface in &mut self.surfaces {
            let mut seen = HashSet::new();
            for image in mem::take(&mut surface.node_images) {
                let index = match image {
                    NodeImage::Clip(index) => index,
                    NodeImage::Path(path) => clips.find_or_add(path),
                };
                if seen.insert(index.value) {
                    surface.node_clips.push(index);
                }
            }
        }
    }

    /// Of those that are defined or used, so that no dangling index comes to mean a node's own clip.
    fn highest_clip_index(&self) -> u32 {
        let mut highest = self.clips.iter().map(|clip| clip.index).max().unwrap_or(0);
        for surface in &self.surfaces {
            let of_nodes = surface.node_images.iter().filter_map(NodeImage::clip);
            let used = surface.block_clips().chain(of_nodes).chain(surface.reflection_image);
            highest = used.map(|index| index.value).fold(highest, u32::max);
        }
        highest
    }

    fn index_clips(&mut self, log: &Log) {
        if let Some(excess) = self.clips.get(limits::SURFACES) {
            let _ = log.within(excess.span, self.clips.len(), limits::SURFACES, "clips in the object");
            self.clips.truncate(limits::SURFACES);
        }
        for (position, clip) in self.clips.iter().enumerate() {
            self.clip_positions.insert(clip.index, position);
        }
    }

    fn check_clip_indices(&self, log: &Log) {
        for surface in &self.surfaces {
            for Spanned { value: index, span } in
                surface.block_clips().chain(surface.node_clips.iter().copied())
            {
                // 0 usually means no image.
                if index != 0 && self.clip(index).is_none() {
                    let name = &surface.name;
                    let message =
                        format!("A layer of \"{name}\" uses clip {index}, which the object does not define.");
                    log.report(Code::DanglingIndex, span, message);
                }
            }
        }
    }

    /// Turns each polygon's tag into one of the surfaces.
    fn assign_surfaces(&mut self, mut by_name: HashMap<String, usize>, log: &Log) {
        let untagged = self.tags.len().min(u16::MAX.into());
        let mut surface_of = |tag: usize| {
            let name = if tag == untagged { NO_SURFACE } else { &self.tags[tag] };
            let position =
                by_name.entry_ref(name).or_insert_with(|| add_plain(&mut self.surfaces, name, log));
            MaterialId::new(*position)
        };
        let mut by_tag = vec![None; untagged + 1];
        let tags = mem::take(&mut self.geometry.surface_tags);
        for (polygon, tag) in self.geometry.mesh.polygons.iter_mut().zip(tags) {
            let tag = usize::from(tag).min(untagged);
            polygon.material = *by_tag[tag].get_or_insert_with(|| surface_of(tag));
        }
    }
}

/// The position of a new surface for a name that only polygons give. Past the limit, all share one more.
fn add_plain(surfaces: &mut Vec<Surface>, name: &str, log: &Log) -> usize {
    if surfaces.len() < limits::SURFACES {
        surfaces.push(Surface::plain(name));
    } else {
        let limit = grouped(limits::SURFACES);
        let message = format!(
            "There are more than {limit} surfaces in the object, which is the limit. \
             The polygons of \"{name}\" are shown as \"{OVER_THE_LIMIT}\"."
        );
        log.report(Code::Limit, Span::default(), message);
        surfaces.resize_with(limits::SURFACES + 1, || Surface::plain(OVER_THE_LIMIT));
    }
    surfaces.len() - 1
}

/// An object's clips, which a node's own clip joins unless one of them has its path.
struct ClipsByPath<'a> {
    clips: &'a mut Vec<Clip>,
    indices: HashMap<String, u32>,
    last_index: u32,
}

impl<'a> ClipsByPath<'a> {
    fn new(clips: &'a mut Vec<Clip>, last_index: u32) -> Self {
        let mut indices = HashMap::new();
        for clip in clips.iter().filter(|clip| clip.is_plain()) {
            if let Some(path) = &clip.path {
                indices.insert(path.value.clone(), clip.index);
            }
        }
        Self { clips, indices, last_index }
    }

    fn find_or_add(&mut self, path: Spanned<String>) -> Spanned<u32> {
        let span = path.span;
        if let Some(&index) = self.indices.get(&path.value) {
            return span.holding(index);
        }
        self.last_index = self.last_index.saturating_add(1);
        self.indices.insert(path.value.clone(), self.last_index);
        self.clips.push(Clip::still(self.last_index, path));
        span.holding(self.last_index)
    }
}
