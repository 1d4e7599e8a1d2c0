//! Where a model's files may be, going by how LightWave's projects are laid out.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use texeltrace::Key;

use super::{SEPARATORS, listings::Listings, name_of};

/// The folders of a project that hold models.
const OF_MODELS: [&str; 2] = ["objects", "scenes"];
const IMAGES: &str = "images";
/// How many folders above the model's own are looked at, where it is in neither of those.
pub const LEVELS_UP: usize = 2;

pub struct Project {
    /// A folder above all the places.
    pub root: PathBuf,
    /// Folders, which are searched at any depth, and single files. None lies within another.
    pub places: BTreeSet<PathBuf>,
}

impl Project {
    pub fn around(own_folder: &Path, named_paths: &[&str], listings: &mut Listings) -> Self {
        let of_models = own_folder.ancestors().find(|folder| holds_models(folder));
        if let Some(root) = of_models.and_then(Path::parent) {
            return Self::all_of(root);
        }
        let segments = named_paths.iter().flat_map(|path| path.split(SEPARATORS));
        let names: HashSet<_> = segments.chain([IMAGES]).map(Key::of).collect();

        let mut project = Self::all_of(own_folder);
        for above in own_folder.ancestors().skip(1).take(LEVELS_UP) {
            for folder in listings.subfolders_named(above, &names) {
                project.take_in(folder);
                project.raise_root_above(above);
            }
        }
        project
    }

    fn all_of(folder: &Path) -> Self {
        Self { root: folder.to_owned(), places: BTreeSet::from([folder.to_owned()]) }
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.places.contains(above))
    }

    pub fn take_in(&mut self, place: PathBuf) {
        if self.holds(&place) {
            return;
        }
        self.raise_root_above(&place);
        // Paths sort by their segments, so all that lies within a folder comes right after it.
        let after = self.places.range(place.clone()..);
        let within: Vec<_> = after.take_while(|own| own.starts_with(&place)).cloned().collect();
        for own in &within {
            self.places.remove(own);
        }
        self.places.insert(place);
    }

    pub fn join(&mut self, other: Self) {
        other.places.into_iter().for_each(|place| self.take_in(place));
    }

    pub fn raise_root_above(&mut self, path: &Path) {
        if let Some(common) = self.root.ancestors().find(|ancestor| path.starts_with(ancestor)) {
            self.root = common.to_owned();
        }
    }
}

fn holds_models(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| OF_MODELS.contains(&&*Key::of(&name_of(name))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_takes_the_place_of_any_number_of_files_within_it() {
        let mut project = Project::all_of(Path::new("/art/set"));
        for nth in 0..50_000 {
            project.take_in(format!("/art/props/{nth}.lwo").into());
        }
        for place in ["/art/props.old/a.lwo", "/art/props", "/art/set/b.lwo"] {
            project.take_in(place.into());
        }
        let expected = ["/art/props", "/art/props.old/a.lwo", "/art/set"].map(PathBuf::from);
        assert_eq!(project.places, BTreeSet::from(expected));
        assert_eq!(project.root, Path::new("/art"));
    }
}
