//! The files near a model that it may need, for commands that are given the model alone.
//!
//! Paths start inside one folder above them all, so the catalog ranks them as it does in `check`.

use std::{
    collections::HashSet,
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result};
use texeltrace::{Entry, Format, Key, Kind, limits, path::stem, words::grouped};

use super::{Source, folders, zips};
use crate::terminal;

/// In a LightWave project, the folder of objects and the folder of images.
const OBJECTS: &str = "objects";
const IMAGES: &str = "images";
/// How many folders above the model's own are looked at, where it is in no `Objects` folder.
const LEVELS_UP: usize = 2;
const SEPARATORS: [char; 3] = ['/', '\\', ':'];

/// The model, and then the files that could answer its names. A file in the `preferred` folder rules out those of
/// the same name elsewhere.
pub fn with_needs(model: &Path, preferred: Option<&Path>) -> Result<Vec<Source>> {
    let given = Source::given(model);
    let bytes = given.bytes()?;
    // A Division model names only libraries, which would be found without the images that they name in turn.
    let is_object = Format::of(&given.path, &bytes).kind == Kind::Object;
    let search = Search {
        entry: Entry::read(given.path, &bytes),
        model: located(model)?,
        preferred: preferred.map(canonical).transpose()?,
    };
    let named_paths: Vec<_> = if is_object { search.entry.named_paths().collect() } else { Vec::new() };
    let mut project = Project::around(search.model.parent().unwrap_or(&search.model), &named_paths);
    if named_paths.is_empty() {
        return Ok(vec![folders::found(&search.model, &project.root)]);
    }

    // Even with a namesake nearby, a file farther off may rank higher.
    if is_below_current_folder(model) {
        project.widen_to(canonical(Path::new("."))?);
    }
    search.in_project(&project)
}

fn is_below_current_folder(path: &Path) -> bool {
    path.components().all(|step| matches!(step, Component::CurDir | Component::Normal(_)))
}

/// Where a model's files may be.
struct Project {
    root: PathBuf,
    /// None lies within another.
    folders: Vec<PathBuf>,
}

impl Project {
    fn around(own_folder: &Path, named_paths: &[&str]) -> Self {
        let is_objects = |folder: &&Path| folder.file_name().is_some_and(|name| *key_of(name) == *OBJECTS);
        if let Some(root) = own_folder.ancestors().find(is_objects).and_then(Path::parent) {
            return Self { root: root.to_owned(), folders: vec![root.to_owned()] };
        }
        let segments = named_paths.iter().flat_map(|path| path.split(SEPARATORS));
        let names: HashSet<_> = segments.chain([IMAGES]).map(Key::of).collect();

        let mut project = Self { root: own_folder.to_owned(), folders: vec![own_folder.to_owned()] };
        for above in own_folder.ancestors().skip(1).take(LEVELS_UP) {
            for folder in subfolders_named(above, &names) {
                project.folders.retain(|earlier| !earlier.starts_with(&folder));
                project.folders.push(folder);
                above.clone_into(&mut project.root);
            }
        }
        project
    }

    /// Takes in all of a folder above the model.
    fn widen_to(&mut self, folder: PathBuf) {
        if self.folders.iter().any(|own| folder.starts_with(own)) {
            return;
        }
        self.root = common_ancestor(&self.root, &folder).to_owned();
        self.folders.retain(|own| !own.starts_with(&folder));
        self.folders.push(folder);
    }
}

fn subfolders_named(parent: &Path, names: &HashSet<Key>) -> Vec<PathBuf> {
    let Ok(entries) = parent.read_dir() else { return Vec::new() };
    let named = entries.flatten().filter(|entry| names.contains(&key_of(&entry.file_name())));
    named.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

struct Search {
    entry: Entry,
    model: PathBuf,
    preferred: Option<PathBuf>,
}

impl Search {
    fn in_project(&self, project: &Project) -> Result<Vec<Source>> {
        let root = match &self.preferred {
            Some(folder) => common_ancestor(&project.root, folder),
            None => &project.root,
        };
        let first_choices = self.within(self.preferred.as_slice(), root)?;
        let settled: HashSet<_> = first_choices.iter().map(stem_key).collect();
        let others = self.within(&project.folders, root)?;

        let mut sources = vec![folders::found(&self.model, root)];
        sources.extend(first_choices);
        sources.extend(others.into_iter().filter(|source| !settled.contains(&stem_key(source))));
        Ok(sources)
    }

    /// Goes by names, so that of all the files in a large folder only the zips are opened.
    fn within(&self, places: &[PathBuf], root: &Path) -> Result<Vec<Source>> {
        let is_wanted = |source: &Source| self.entry.may_need(&source.path) || has_zip_extension(source);
        let mut on_disk = Vec::new();
        for folder in places {
            let mut files = folders::walk(folder, root);
            on_disk.extend(files.by_ref().take(limits::FILES).filter(is_wanted));
            if files.next().is_some() {
                terminal::warn(format!(
                    "{} has more than {} files, which is the limit, so the rest were not searched.",
                    folder.display(),
                    grouped(limits::FILES)
                ));
            }
        }
        on_disk.retain(|source| source.on_disk() != Some(&self.model));
        let mut sources = zips::open_all(on_disk)?;
        sources.retain(|source| self.entry.may_need(&source.path));
        Ok(sources)
    }
}

fn has_zip_extension(source: &Source) -> bool {
    let extension = Path::new(source.path.text()).extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("exe")
}

fn key_of(name: &OsStr) -> Key {
    Key::of(&texeltrace::Name::from_bytes(name.as_encoded_bytes()))
}

fn stem_key(source: &Source) -> Key {
    Key::of(stem(&source.path))
}

fn canonical(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| path.display().to_string())
}

/// A file's full path. If the file is a link, it stays where its folder lists it.
fn located(file: &Path) -> Result<PathBuf> {
    let file = std::path::absolute(file)?;
    let folder = canonical(file.parent().unwrap_or(&file))?;
    Ok(folder.join(file.file_name().unwrap_or_default()))
}

fn common_ancestor<'a>(path: &'a Path, other: &Path) -> &'a Path {
    path.ancestors().find(|ancestor| other.starts_with(ancestor)).unwrap_or(path)
}
