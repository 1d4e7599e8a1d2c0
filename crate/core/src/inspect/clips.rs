//! What a part does to the image that it names: choosing a frame of it, and adjusting its colours.

use super::{error::Result, files::Files};
use crate::{
    asset::Branch,
    base::{Spanned, words::counted},
    catalog::{Edge, FileId, FrameFiles, Graph, Target},
    image::Adjustment,
    model::{Frames, Model},
    prelude::*,
};

/// A part's adjustments, with their bytes in its file.
pub(super) struct Adjustments {
    pub part: Target,
    pub list: Vec<Spanned<Adjustment>>,
}

impl Adjustments {
    /// Those on the way from a part to its image, if there are any.
    pub fn toward_pixels(files: Files, from: Target) -> Result<Option<Self>> {
        let Some(part) = adjuster(files.graph, from) else { return Ok(None) };
        let list = files.ask(part, |asset, part| asset.adjustments(part).to_vec())?;
        Ok(list.map(|list| Self { part, list }))
    }

    pub fn values(&self) -> Vec<Adjustment> {
        self.list.iter().map(|adjustment| adjustment.value).collect()
    }
}

/// The first part on the way from this one to its image that adjusts its colours.
pub(super) fn adjuster(graph: &Graph, from: Target) -> Option<Target> {
    graph.descent(from, Branch::TowardPixels).find(|&part| graph.part(part).is_adjusted)
}

/// The file that shows a frame, where the way from a part to its image names a sequence.
pub(super) fn file_of_frame(graph: &Graph, from: Target, frame: Option<i32>) -> Option<FileId> {
    let frame = frame?;
    let edges = graph.descent(from, Branch::TowardPixels).filter_map(|part| first_edge(graph, part));
    Some(FrameFiles::of(graph, edges.last()?)?.at(frame))
}

/// Gives a model the frames that its sequences have files for, and a note on those that end early.
pub(super) fn add_frames(graph: &Graph, file: FileId, model: &mut Model) {
    let mut short_ones = Vec::new();
    for &image in &model.images {
        let edge = first_edge(graph, Target { file, part: image.into() });
        let Some(found) = edge.and_then(|edge| FrameFiles::of(graph, edge)) else { continue };
        let own = Frames { first: found.sequence.first_frame, last: found.last_frame() };
        let all = model.controls.frames.get_or_insert(own);
        all.first = all.first.min(own.first);
        all.last = all.last.max(own.last);
        if found.sequence.is_cut_at(found.files.len()) {
            short_ones.push(found);
        }
    }
    if let Some(found) = short_ones.first() {
        let last = graph.path(found.at(i32::MAX));
        let sequences = counted(short_ones.len(), "sequence");
        model
            .notes
            .push(format!("The frames of {sequences} stop early, as at {last}; the last one is held."));
    }
}

fn first_edge(graph: &Graph, part: Target) -> Option<Edge<'_>> {
    graph.edges_on(part, Branch::TowardPixels).next()
}
