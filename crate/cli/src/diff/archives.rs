//! The reading that a diff needs.

use std::{collections::HashMap, mem, path::PathBuf, slice};

use anyhow::{Result, bail};
use texeltrace::{
    Both, Catalog, Compared, Comparison, Diff, Endings, Inventory, Likeness, ListedFile, Name, Pairing,
    compare, parallel,
};

use crate::{
    input::{self, Source, Unread},
    terminal::Progress,
};

/// Two archives' files, by the paths that a diff knows them by.
pub struct Archives {
    sources: Both<Vec<Source>>,
    pairing: Pairing,
}

impl Archives {
    pub fn list(paths: Both<PathBuf>) -> Result<Self> {
        let mut listings =
            parallel::map(vec![&paths.old, &paths.new], |path| input::gather(slice::from_ref(path)));
        let mut sources = Both { old: listings.remove(0)?, new: listings.remove(0)? };
        match sources.as_ref().map(|sources| is_lone_file(sources)) {
            // Two files are compared whatever their names.
            Both { old: true, new: true } => sources.old[0].path = sources.new[0].path.clone(),
            Both { old: true, new: false } => bail!("{} is not a folder or a zip", paths.old.display()),
            Both { old: false, new: true } => bail!("{} is not a folder or a zip", paths.new.display()),
            Both { old: false, new: false } => {}
        }
        let pairing = Pairing::of(Both {
            old: inventory(&sources.old, paths.old.is_file()),
            new: inventory(&sources.new, paths.new.is_file()),
        });
        rename(&mut sources.old, pairing.paths().old);
        rename(&mut sources.new, pairing.paths().new);
        Ok(Self { sources, pairing })
    }

    pub fn diff(mut self) -> Diff {
        let likenesses = self.likenesses();
        let mut comparisons = self.comparisons(&likenesses);
        let needs_catalog = self.may_change_chains(&likenesses);
        let mut follow_chains = || {
            if !needs_catalog {
                return Both::default();
            }
            endings(mem::take(&mut self.sources), &self.pairing, &likenesses)
        };
        let mut diff = Diff::of(&self.pairing, &likenesses, &mut follow_chains);
        for file in &mut diff.details {
            match comparisons.remove(&file.paths.new) {
                Some(Ok(comparison)) => file.comparison = Some(comparison),
                Some(Err(unread)) => file.problem = Some(unread.to_string()),
                None => {}
            }
        }
        diff
    }

    fn files(&self, pair: Both<usize>) -> Both<&Source> {
        Both { old: &self.sources.old[pair.old], new: &self.sources.new[pair.new] }
    }

    fn likenesses(&self) -> Vec<Likeness> {
        let progress = Progress::new("Comparing", self.pairing.pairs().len());
        parallel::map(self.pairing.pairs().to_vec(), |pair| {
            progress.advance();
            match input::have_same_bytes(self.files(pair)) {
                Ok(true) => Likeness::Same,
                Ok(false) => Likeness::Changed,
                Err(unread) => Likeness::Unknown(unread.to_string()),
            }
        })
    }

    /// If all that differs is pixels or files of unknown kinds, no catalog is needed.
    fn may_change_chains(&self, likenesses: &[Likeness]) -> bool {
        let lone = self.pairing.lone();
        if !lone.old.is_empty() || !lone.new.is_empty() {
            return true;
        }
        let empty = Catalog::default();
        let pairs = self.pairing.pairs().iter().zip(likenesses);
        pairs.filter(|(_, likeness)| **likeness != Likeness::Same).any(|(&pair, _)| {
            let entries = self.files(pair).map(|source| source.entry(&empty));
            !entries.old.is_interchangeable_with(&entries.new)
        })
    }

    /// How each changed file differs, by its new path.
    fn comparisons(&self, likenesses: &[Likeness]) -> HashMap<String, Result<Comparison, Unread>> {
        let pairs = self.pairing.pairs().iter().zip(likenesses);
        let changed = pairs.filter(|(_, likeness)| **likeness == Likeness::Changed);
        let changed: Vec<_> = changed.map(|(&pair, _)| self.files(pair)).collect();
        let progress = Progress::new("Describing", changed.len());
        let comparisons = parallel::map(changed, |files| {
            progress.advance();
            (files.new.path.to_string(), comparison(files))
        });
        comparisons.into_iter().collect()
    }
}

fn is_lone_file(sources: &[Source]) -> bool {
    matches!(sources, [only] if only.is_given())
}

fn inventory(sources: &[Source], is_zip: bool) -> Inventory {
    let listed = |source: &Source| ListedFile {
        path: source.path.clone(),
        fault: source.known_fault().map(|fault| format!("It could not be read: {fault}.")),
    };
    Inventory { files: sources.iter().map(listed).collect(), may_be_wrapped: is_zip }
}

fn rename(sources: &mut [Source], paths: &[Name]) {
    for (source, path) in sources.iter_mut().zip(paths) {
        source.path.clone_from(path);
    }
}

fn comparison(files: Both<&Source>) -> Result<Comparison, Unread> {
    let old = files.old.read_all().map_err(Unread::Old)?;
    let new = files.new.read_all().map_err(Unread::New)?;
    let old = Compared { path: &files.old.path, bytes: &old.bytes };
    let new = Compared { path: &files.new.path, bytes: &new.bytes };
    Ok(compare(old, new, &|file| texeltrace_codecs::decode(file).ok()))
}

/// One catalog is made of the new archive and then turned into the old, so what they share is read only once.
fn endings(sources: Both<Vec<Source>>, pairing: &Pairing, likenesses: &[Likeness]) -> Both<Endings> {
    let mut is_shared = sources.as_ref().map(|sources| vec![false; sources.len()]);
    for (&pair, likeness) in pairing.pairs().iter().zip(likenesses) {
        let paths = pairing.paths_of(pair);
        if *likeness == Likeness::Same && paths.old == paths.new {
            is_shared.old[pair.old] = true;
            is_shared.new[pair.new] = true;
        }
    }

    let (mut catalog, _) = input::open(sources.new);
    let new = Endings::of(catalog.link(), "");
    for path in unshared(pairing.paths().new, &is_shared.new) {
        catalog.remove(path);
    }
    input::insert_all(&mut catalog, unshared(sources.old, &is_shared.old));
    Both { old: Endings::of(catalog.link(), ""), new }
}

fn unshared<File>(files: impl IntoIterator<Item = File>, is_shared: &[bool]) -> Vec<File> {
    files.into_iter().zip(is_shared).filter(|(_, is_shared)| !**is_shared).map(|(file, _)| file).collect()
}
