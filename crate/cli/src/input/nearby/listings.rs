//! What folders hold. Each is listed once, however many objects' paths lead through it.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use texeltrace::Key;

use super::name_of;

type Listing = HashMap<Key, Vec<PathBuf>>;

#[derive(Default)]
pub struct Listings(HashMap<PathBuf, Listing>);

impl Listings {
    /// In the order of their paths.
    pub fn subfolders_named(&mut self, parent: &Path, names: &HashSet<Key>) -> Vec<PathBuf> {
        let listing = self.0.entry(parent.to_owned()).or_insert_with(|| list(parent));
        let named = names.iter().filter_map(|name| listing.get(name)).flatten();
        let mut folders: Vec<_> = named.filter(|path| path.is_dir()).cloned().collect();
        folders.sort();
        folders
    }
}

/// Its folders, and the links that may lead to some. One that cannot be listed has none.
fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if !entry.file_type().is_ok_and(|kind| kind.is_file()) {
            listing.entry(Key::of(&name_of(&entry.file_name()))).or_default().push(entry.path());
        }
    }
    listing
}
