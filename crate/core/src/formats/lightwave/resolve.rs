//! Joins up what refers to what in an object, once every chunk is known.

use core::mem;

use hashbrown::{HashMap, HashSet};

use super::{
    clip::{self, Clip},
    form::Form,
    inherit::inherit,
    nodes::NodeImage,
    object::Object,
    own_clips::OwnClips,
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
        self.evaluate_nodes(log);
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

    /// Turns node graphs and Modo's items into surfaces' values and blocks, and their images into clips.
    fn evaluate_nodes(&mut self, log: &Log) {
        let items = mem::take(&mut self.items);
        let modo_tags = if self.form == Form::Lxob { self.undefined_tags() } else { Vec::new() };
        if modo_tags.is_empty() && !self.surfaces.iter().any(|surface| surface.has_nodes) {
            return;
        }
        let last_index = self.highest_clip_index();
        let mut clips = OwnClips::new(&mut self.clips, last_index);
        for surface in &mut self.surfaces {
            if let Some(graph) = surface.graph.take() {
                graph.evaluate(surface, &mut clips, log);
            }
            gather_node_clips(surface, &mut clips);
        }
        if let Some(tree) = items.tree(&mut clips) {
            let room = limits::SURFACES - self.surfaces.len();
            self.surfaces.extend(modo_tags.iter().take(room).map(|tag| tree.surface(tag, log)));
        }
    }

    /// The names that polygons give and no surface has, in the order that they are met.
    fn undefined_tags(&self) -> Vec<String> {
        let mut known: HashSet<&str> = self.surfaces.iter().map(|surface| &*surface.name).collect();
        let runs = self.geometry.surface_tags.chunk_by(|a, b| a == b);
        let names = runs.filter_map(|run| self.tags.get(usize::from(run[0])));
        names.filter(|name| known.insert(name)).cloned().collect()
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
        let mut first = 0;
        for run in tags.chunk_by(|a, b| a == b) {
            let tag = usize::from(run[0]).min(untagged);
            let surface = *by_tag[tag].get_or_insert_with(|| surface_of(tag));
            self.geometry.assign_surface(first..first + run.len(), surface);
            first += run.len();
        }
    }
}

/// Gives a surface the clips that its nodes name, apart from those that it is drawn with.
fn gather_node_clips(surface: &mut Surface, clips: &mut OwnClips) {
    let drawn = surface.block_clips().chain(surface.reflection_map());
    let mut seen: HashSet<_> = drawn.map(|index| index.value).collect();
    for image in mem::take(&mut surface.node_images) {
        let index = match image {
            NodeImage::Clip(index) => Some(index),
            NodeImage::Path(path) => clips.add(&Clip::still(0, path)),
        };
        surface.node_clips.extend(index.filter(|index| seen.insert(index.value)));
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
