//! Names for exporting every picture at once.

use hashbrown::HashMap;

use crate::{
    asset::Kind,
    base::{Key, path::safe_segment},
    catalog::{Address, FileId, Linked, Target, explain},
    prelude::*,
};

/// A picture, and where it goes.
#[apply(plain_data)]
pub struct Export {
    /// What to take the picture of.
    pub address: Address,
    /// A relative path that keeps the tree, stays inside it, and is unique even without regard to case.
    pub path: String,
}

impl Linked<'_> {
    /// Every image, slice and gauge that has something to show.
    pub fn exports(self) -> Vec<Export> {
        let mut paths = UniquePaths::default();
        let mut exports = Vec::new();
        for (file, entry) in self.graph.files() {
            let has_picture = entry.format.kind == Kind::Gauge || self.graph.can_decode(file);
            if has_picture && entry.has_content() {
                let path = safe_path(&entry.path);
                paths.reserve_folders(&path);
                exports.extend(self.exports_of(file, path));
            }
        }
        // Only now are all the folders known, whose names no file may take.
        for export in &mut exports {
            export.path = paths.png_for(&export.path);
        }
        exports
    }

    /// A sentence on each sound image that [`Self::exports`] leaves out, for want of a decoder.
    pub fn unexported(self) -> Vec<String> {
        let sound_images =
            self.graph.files().filter(|(_, entry)| entry.format.kind == Kind::Image && entry.is_sound());
        let left_out = sound_images.filter(|&(file, _)| !self.graph.can_decode(file));
        left_out.map(|(file, _)| explain::why_unreadable(self.graph, file)).collect()
    }

    /// A file's slices, or else the file itself, with paths that lack their extension.
    fn exports_of(self, file: FileId, path: String) -> Vec<Export> {
        let of_slice = |slice: Target| Export {
            address: self.graph.address(slice),
            path: format!("{path}.slice-{}", self.graph.part(slice).name),
        };
        let slices: Vec<_> = self.graph.parts_of(file, Kind::Slice).map(of_slice).collect();
        if slices.is_empty() {
            vec![Export { address: self.graph.address(Target::whole(file)), path }]
        } else {
            slices
        }
    }
}

fn safe_path(path: &str) -> String {
    let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).map(safe_segment).collect();
    segments.join("/")
}

/// Gives out paths that no file system takes for one another.
#[derive(Default)]
struct UniquePaths {
    /// Each path in use, with the last number that was tried for another that wanted it.
    taken: HashMap<Key, usize>,
}

impl UniquePaths {
    fn reserve_folders(&mut self, path: &str) {
        for (end, _) in path.match_indices('/') {
            self.taken.insert(Key::of(&path[..end]), 1);
        }
    }

    fn png_for(&mut self, stem: &str) -> String {
        let mut path = format!("{stem}.png");
        let wanted = Key::of(&path);
        while self.taken.contains_key(&Key::of(&path)) {
            let number = self.taken.entry(wanted.clone()).or_default();
            *number += 1;
            path = format!("{stem}~{number}.png");
        }
        self.taken.insert(Key::of(&path), 1);
        path
    }
}
