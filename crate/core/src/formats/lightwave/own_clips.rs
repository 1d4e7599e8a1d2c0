//! The clips that nodes hold themselves, which join the object's under indices of their own.

use hashbrown::HashMap;

use super::clip::Clip;
use crate::{base::Spanned, prelude::*};

pub struct OwnClips<'a> {
    clips: &'a mut Vec<Clip>,
    /// The plain ones, by their path.
    indices: HashMap<String, u32>,
    last_index: u32,
}

impl<'a> OwnClips<'a> {
    /// New indices follow `last_index`.
    pub fn new(clips: &'a mut Vec<Clip>, last_index: u32) -> Self {
        let mut indices = HashMap::new();
        for clip in clips.iter().filter(|clip| clip.is_plain()) {
            if let Some(path) = &clip.path {
                indices.insert(path.value.clone(), clip.index);
            }
        }
        Self { clips, indices, last_index }
    }

    /// The index of a clip like this one, at the bytes of its path. Nothing if it names no image, or no
    /// index is left.
    pub fn add(&mut self, clip: &Clip) -> Option<Spanned<u32>> {
        let path = clip.path.as_ref()?;
        let unused = self.last_index.checked_add(1)?;
        let index =
            if clip.is_plain() { *self.indices.entry_ref(&path.value).or_insert(unused) } else { unused };
        if index > self.last_index {
            self.last_index = index;
            self.clips.push(clip.numbered(index));
        }
        Some(path.span.holding(index))
    }
}
