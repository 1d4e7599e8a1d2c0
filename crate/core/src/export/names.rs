//! Names for exporting everything at once.

use hashbrown::HashMap;

use crate::{
    asset::{Kind, Role},
    base::{Key, path::safe_segment},
    catalog::{Address, FileId, Linked, Target, explain},
    prelude::*,
};

/// What everything is exported as. It is written as the files' extension.
#[apply(keyword)]
#[derive(Default)]
pub enum ExportFormat {
    /// A picture of every image, slice, gauge and model.
    #[default]
    Png,
    /// Every model as binary glTF.
    Glb,
}

/// Something to export, and where it goes.
#[apply(plain_data)]
pub struct Export {
    /// What is exported.
    pub address: Address,
    /// A relative path that keeps the tree, stays inside it, and is unique even without regard to case.
    pub path: String,
}

impl Linked<'_> {
    /// All that has something to show in a format.
    pub fn exports(self, format: ExportFormat) -> Vec<Export> {
        let mut paths = UniquePaths::default();
        let mut exports = Vec::new();
        for (file, entry) in self.graph.files() {
            let has_picture = entry.format.kind == Kind::Gauge || self.graph.can_decode(file);
            let is_model = entry.kind().role() == Role::Model;
            if (is_model || (has_picture && format == ExportFormat::Png)) && entry.has_content() {
                let path = safe_path(&entry.path);
                paths.reserve_folders(&path);
                exports.extend(self.exports_of(file, path));
            }
        }
        // Only now are all the folders known, whose names no file may take.
        for export in &mut exports {
            export.path = paths.path_for(&export.path, format);
        }
        exports
    }

    /// Whether an address is that of a model, which can leave as glTF.
    pub fn is_model(self, address: &Address) -> bool {
        self.graph.locate(address).is_some_and(|target| self.graph.role(target) == Role::Model)
    }

    /// A sentence on each sound image that [`Self::exports`] leaves out, for want of a decoder.
    pub fn unexported(self, format: ExportFormat) -> Vec<String> {
        if format != ExportFormat::Png {
            return Vec::new();
        }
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

    fn path_for(&mut self, stem: &str, format: ExportFormat) -> String {
        let mut path = format!("{stem}.{format}");
        let wanted = Key::of(&path);
        while self.taken.contains_key(&Key::of(&path)) {
            let number = self.taken.entry(wanted.clone()).or_default();
            *number += 1;
            path = format!("{stem}~{number}.{format}");
        }
        self.taken.insert(Key::of(&path), 1);
        path
    }
}
