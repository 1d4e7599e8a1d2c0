//! From sources to a catalog, and back to their bytes.

use std::collections::HashMap;

use rayon::prelude::*;
use texeltrace::{Catalog, Image, Store, StoreError};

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
}

/// Reads files on every core, and catalogues them in the order given.
pub fn open(sources: Vec<Source>) -> (Catalog, Files) {
    let progress = Progress::new("Reading", sources.len());
    let entries: Vec<_> = sources.par_iter().map(Source::entry).inspect(|_| progress.advance()).collect();

    let mut catalog = Catalog::new(texeltrace_codecs::FORMATS);
    let mut files = HashMap::with_capacity(sources.len());
    for (source, entry) in sources.into_iter().zip(entries) {
        let path = catalog.insert(entry);
        files.insert(path.to_owned(), source);
    }
    (catalog, Files(files))
}
