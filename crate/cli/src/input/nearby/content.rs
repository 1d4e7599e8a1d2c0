//! A scene's paths start at a content directory that it does not store, so each folder above it is tried as that.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use texeltrace::{Key, NamedFiles};

use super::{SEPARATORS, listings::Listings, name_of, project::LEVELS_UP};

/// The nearest folders above a scene, and those that the paths' folders lead to from any folder above it. A path
/// may start above the content directory or be in another letter case, so only the folders' names count.
pub fn folders_named<'a>(
    own_folder: &Path,
    paths: impl Iterator<Item = &'a str>,
    listings: &mut Listings,
) -> Vec<PathBuf> {
    let names: HashSet<_> = paths.flat_map(|path| path.rsplit(SEPARATORS).skip(1)).map(Key::of).collect();
    let mut found: BTreeSet<_> = own_folder.ancestors().take(1 + LEVELS_UP).map(Path::to_owned).collect();
    if names.is_empty() {
        return found.into_iter().collect();
    }
    let mut pending: Vec<_> = own_folder.ancestors().map(Path::to_owned).collect();
    // A link may lead back to a folder that has been reached.
    let mut reached = HashSet::new();
    while let Some(parent) = pending.pop() {
        for folder in listings.subfolders_named(&parent, &names) {
            if folder.canonicalize().is_ok_and(|real| reached.insert(real)) {
                found.insert(folder.clone());
                pending.push(folder);
            }
        }
    }
    found.into_iter().collect()
}

/// Those that are named among the files of a folder itself.
pub fn files_in(folder: &Path, named: &NamedFiles) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let wanted = entries.flatten().filter(|entry| named.may_have(&name_of(&entry.file_name())));
    wanted.map(|entry| entry.path()).filter(|path| path.is_file()).collect()
}
