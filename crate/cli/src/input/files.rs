//! From sources to a catalog, and back to their bytes.

use std::{
    collections::HashMap,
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
pub fn open(sources: Vec<Source>) -> (Catalog, Files) {
    let progress = Progress::new("Reading", sources.len());
    let read = |source: &Source, catalog: &Catalog| {
        progress.advance();
        source.entry(catalog)
    };
    let mut catalog = Catalog::new(texeltrace_codecs::FORMATS);
    let entries = read_ahead(&sources, |source| read(source, &catalog));

    let mut files = HashMap::with_capacity(sources.len());
    for (mut source, entry) in sources.into_iter().zip(entries) {
        let entry = entry.or(source.known.take().map(|known| *known));
        let entry = entry.unwrap_or_else(|| read(&source, &catalog));
        let path = catalog.insert(entry);
        files.insert(path.to_owned(), source);
    }
    (catalog, Files(files))
}

/// Reads until there is enough to fill a catalog. Which files that leaves for later depends on the threads, but
/// which ones the catalog takes depends only on their order.
fn read_ahead(sources: &[Source], read: impl Fn(&Source) -> Entry + Sync) -> Vec<Option<Entry>> {
    let records = AtomicUsize::new(0);
    let read_if_room = |source: &Source| {
        if source.known.is_some() || records.load(Ordering::Relaxed) > limits::RECORDS {
            return None;
        }
        let entry = read(source);
        records.fetch_add(entry.records(), Ordering::Relaxed);
        Some(entry)
    };
    parallel::map(sources.iter().collect(), read_if_room)
}
