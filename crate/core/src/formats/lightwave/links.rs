//! What an object defines, and the images that it names.

use super::{
    Object,
    block::{self, Source},
};
use crate::{
    asset::{
        Kind,
        outline::{Outline, Wants},
    },
    base::Spanned,
    prelude::*,
};

impl Object {
    /// Clips come first, so that the clip at position `n` is part `n + 1`.
    pub(super) fn list_parts(&self, outline: &mut Outline) {
        for (position, clip) in self.clips.iter().enumerate() {
            outline.define(Kind::Clip, position, &clip.index.to_string(), clip.span).damaged =
                clip.path.is_none();
            if let Some(path) = &clip.path {
                outline.refer(Wants::Picture, &path.value, path.span);
            }
        }
        let refer_to_clip = |outline: &mut Outline, index: Spanned<u32>| {
            if let Some(position) = self.clip(index.value) {
                outline.refer(Wants::Own(position + 1), "", index.span);
            }
        };
        for (position, surface) in self.surfaces.iter().enumerate() {
            outline.define(Kind::Surface, position, &surface.name, surface.span);
            let has_clip =
                |block: &block::Block| block.clip().is_some_and(|index| self.clip(index.value).is_some());
            let layers = || surface.stack.iter().filter(|block| has_clip(block));
            for (nth, block) in layers().enumerate() {
                outline.refer(Wants::Own(outline.parts.len() + nth), "", block.span);
            }
            for index in surface.reflection_map().into_iter().chain(surface.node_clips.iter().copied()) {
                refer_to_clip(outline, index);
            }
            for block in layers() {
                let (Source::Image(image), Some(index)) = (&block.source, block.clip()) else { continue };
                let channel = block.channel.map_or("?", |channel| channel.id());
                outline.define(
                    Kind::Layer,
                    position,
                    &format!("{channel} {}", image.projection_name()),
                    block.span,
                );
                refer_to_clip(outline, index);
            }
        }
    }
}
