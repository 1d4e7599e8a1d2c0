//! From sources to a catalog, and back to their bytes.

use std::{
    collections::HashMap,
    mem::ManuallyDrop,
    sync::atomic::{AtomicUsize, Ordering},
};

use texeltrace::{Catalog, Entry, Image, Store, StoreError, limits, parallel};

use super::Source;
use crate::terminal::Progress;

/// A catalog's files, by their paths in it.
pub struct Files(HashMap<String, Source>);

impl Files {
    pub fn get(&self, path: &str) -> Option<&Source> {
        self.0.get(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Store for Files {
    fn read(&self, path: &str) -> Result<Vec<u8>, StoreError> {
        let source = self.get(path).ok_or("it is not open")?;
        let contents = source.read_all()?;
        Ok(contents.bytes)
    }

    fn decode(&self, file: &[u8]) -> Result<Image, StoreError> {
        Ok(texeltrace_codecs::decode(file)?)
    }

    fn encode_png(&self, image: &Image) -> Result<Vec<u8>, StoreError> {
        Ok(texeltrace_codecs::encode_png(image.width, image.height, &image.pixels)?)
    }
}

/// Reads files on every core, and catalogues them in the order given.
///
/// A command has one catalog, and ends with it. To free that piece by piece would only keep the user waiting.
pub fn open(sources: Vec<Source>) -> (ManuallyDrop<Catalog>, Files) {
    let mut catalog = Catalog::new(texeltrace_codecs::FORMATS);
    let files = insert_all(&mut catalog, sources);
    (ManuallyDrop::new(catalog), files)
}

/// As [`open`], into a catalog that may have files already.
pub fn insert_all(catalog: &mut Catalog, sources: Vec<Source>) -> Files {
    let progress = Progress::new("Reading", sources.len());
    let read = |source: &Source, catalog: &Catalog| {
        progress.advance();
        source.entry(catalog)
    };
    let unknown = sources.iter().filter(|source| source.known.is_none()).collect();
    let mut read_early = read_ahead(unknown, |source| read(source, catalog)).into_iter();

    let mut files = HashMap::with_capacity(sources.len());
    for mut source in sources {
        let entry = match source.known.take() {
            Some(known) => *known,
            None => read_early.next().flatten().unwrap_or_else(|| read(&source, catalog)),
        };
        let path = catalog.insert(entry);
        files.insert(path.to_owned(), source);
    }
    Files(files)
}

/// Reads until there is enough to fill a catalog. Which files that leaves for later depends on the threads, but
/// which ones the catalog takes depends only on their order.
fn read_ahead(sources: Vec<&Source>, read: impl Fn(&Source) -> Entry + Sync) -> Vec<Option<Entry>> {
    let records = AtomicUsize::new(0);
    let read_if_room = |source: &Source| {
        if records.load(Ordering::Relaxed) > limits::RECORDS {
            return None;
        }
        let entry = read(source);
        records.fetch_add(entry.records(), Ordering::Relaxed);
        Some(entry)
    };
    parallel::map(sources, read_if_room)
}
