//! The files near a model that it may need, for commands that are given the model alone.
//!
//! Paths start inside one folder above them all, so the catalog ranks them as it does in `check`.

mod content;
mod listings;
mod project;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result};
use texeltrace::{Entry, Format, Key, Kind, Name, NamedFiles, limits, path::stem, words::grouped};

use self::{listings::Listings, project::Project};
use super::{Source, folders, zips};
use crate::terminal;

/// What parts the folders of a path from any system.
const SEPARATORS: [char; 3] = ['/', '\\', ':'];

/// Whether what a file names is looked for near it. That is not so for a Division model, whose libraries would be
/// found without the images that they name in turn.
pub fn is_searched_around(file: &Path) -> bool {
    file.is_file() && matches!(kind_of(&Source::given(file)), Kind::Object | Kind::Scene)
}

/// The model, and then the files that could answer its names. A file in the `preferred` folder rules out those of
/// the same name elsewhere.
pub fn with_needs(model: &Path, preferred: Option<&Path>) -> Result<Vec<Source>> {
    let given = Source::given(model);
    if !is_searched_around(model) {
        given.read_head().with_context(|| given.path.to_string())?;
        return Ok(vec![given]);
    }
    let entry = Entry::read(given.path.clone(), &given.bytes()?);
    let is_scene = entry.kind() == Kind::Scene;
    let mut search = Search::around(located(model)?, entry, preferred)?;
    // Even with a namesake nearby, a file farther off may rank higher.
    if is_below_current_folder(model) && search.has_names() {
        search.project.take_in(canonical(Path::new("."))?);
    }
    if is_scene {
        search.take_in_content_directory();
        search.take_in_objects()?;
        search.take_in_content_directory();
    }
    search.finish()
}

fn is_below_current_folder(path: &Path) -> bool {
    path.components().all(|step| matches!(step, Component::CurDir | Component::Normal(_)))
}

/// A file whose names are looked for.
struct Asker {
    /// Where it is, unless that is in a zip.
    file: Option<PathBuf>,
    entry: Entry,
}

struct Search {
    model: PathBuf,
    /// The model, and then the objects that it may load.
    askers: Vec<Asker>,
    project: Project,
    preferred: Option<PathBuf>,
    listings: Listings,
}

impl Search {
    fn around(model: PathBuf, entry: Entry, preferred: Option<&Path>) -> Result<Self> {
        let mut listings = Listings::default();
        let paths = Vec::from_iter(entry.named_paths());
        let mut project = Project::around(folder_of(&model), &paths, &mut listings);
        let preferred = preferred.map(canonical).transpose()?;
        if let Some(folder) = &preferred {
            project.raise_root_above(folder);
        }
        let asker = Asker { file: Some(model.clone()), entry };
        Ok(Self { model, askers: vec![asker], project, preferred, listings })
    }

    fn has_names(&self) -> bool {
        self.askers[0].entry.named_paths().next().is_some()
    }

    /// Adds the files that the askers' paths lead to from any folder above the scene.
    fn take_in_content_directory(&mut self) {
        let paths = self.askers.iter().flat_map(|asker| asker.entry.named_paths());
        let mut folders = content::folders_named(folder_of(&self.model), paths, &mut self.listings);
        folders.retain(|folder| !self.project.holds(folder));
        let named = NamedFiles::of(self.askers.iter().map(|asker| &asker.entry));
        for file in folders.iter().flat_map(|folder| content::files_in(folder, &named)) {
            self.project.take_in(file);
        }
    }

    /// Makes askers of a scene's objects, and adds the places where their images may be.
    fn take_in_objects(&mut self) -> Result<()> {
        let found = self.named_files()?;
        self.askers.extend(found.iter().filter_map(read_object));

        let mut paths_by_folder: BTreeMap<&Path, Vec<&str>> = BTreeMap::new();
        for Asker { file, entry } in &self.askers[1..] {
            if let Some(file) = file {
                paths_by_folder.entry(folder_of(file)).or_default().extend(entry.named_paths());
            }
        }
        paths_by_folder.retain(|_, paths| !paths.is_empty());
        for (folder, paths) in paths_by_folder {
            self.project.join(Project::around(folder, &paths, &mut self.listings));
        }
        Ok(())
    }

    /// The model and all that was found. Those that have been read already keep their entries.
    fn finish(self) -> Result<Vec<Source>> {
        let mut sources = vec![folders::found(&self.model, &self.project.root)];
        if self.has_names() {
            sources.extend(self.named_files()?);
        }
        let askers = self.askers.into_iter();
        let mut entries: HashMap<_, _> =
            askers.filter_map(|asker| Some((asker.file?, asker.entry))).collect();
        for source in &mut sources {
            let entry = source.on_disk().and_then(|file| entries.remove(file));
            source.known = entry.map(|entry| Box::new(entry.moved_to(source.path.clone())));
        }
        Ok(sources)
    }

    fn named_files(&self) -> Result<Vec<Source>> {
        let named = NamedFiles::of(self.askers.iter().map(|asker| &asker.entry));
        let mut sources = self.within(&self.preferred, &named)?;
        let settled: HashSet<_> = sources.iter().map(stem_key).collect();
        let others = self.within(&self.project.places, &named)?;
        sources.extend(others.into_iter().filter(|source| !settled.contains(&stem_key(source))));
        Ok(sources)
    }

    /// Goes by names, so that of all the files in a large folder only the zips are opened.
    fn within<'a>(
        &self,
        places: impl IntoIterator<Item = &'a PathBuf>,
        named: &NamedFiles,
    ) -> Result<Vec<Source>> {
        let is_wanted = |source: &Source| named.may_have(&source.path) || has_zip_extension(source);
        let mut on_disk = Vec::new();
        for place in places {
            let mut files = folders::walk(place, &self.project.root);
            on_disk.extend(files.by_ref().take(limits::FILES).filter(is_wanted));
            if files.next().is_some() {
                terminal::warn(format!(
                    "{} has more than {} files, which is the limit, so the rest were not searched.",
                    place.display(),
                    grouped(limits::FILES)
                ));
            }
        }
        on_disk.retain(|source| source.on_disk() != Some(&self.model));
        let mut sources = zips::open_all(on_disk)?;
        sources.retain(|source| named.may_have(&source.path));
        Ok(sources)
    }
}

/// One that cannot be read is reported when the catalog comes to it.
fn read_object(source: &Source) -> Option<Asker> {
    if kind_of(source) != Kind::Object {
        return None;
    }
    let entry = Entry::read(source.path.clone(), &source.read_all().ok()?.bytes);
    Some(Asker { file: source.on_disk().map(Path::to_owned), entry })
}

fn kind_of(source: &Source) -> Kind {
    source.read_head().map_or(Kind::Other, |head| Format::of(&source.path, &head.bytes).kind)
}

fn has_zip_extension(source: &Source) -> bool {
    let extension = Path::new(source.path.text()).extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("exe")
}

fn name_of(name: &OsStr) -> Name {
    Name::from_bytes(name.as_encoded_bytes())
}

fn stem_key(source: &Source) -> Key {
    Key::of(stem(&source.path))
}

fn canonical(path: &Path) -> Result<PathBuf> {
    path.canonicalize().with_context(|| path.display().to_string())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A file's full path. If the file is a link, it stays where its folder lists it.
fn located(file: &Path) -> Result<PathBuf> {
    let file = std::path::absolute(file)?;
    Ok(canonical(folder_of(&file))?.join(file.file_name().unwrap_or_default()))
}
