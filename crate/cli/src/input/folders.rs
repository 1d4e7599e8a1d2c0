//! The files below a folder.

use std::path::Path;

use texeltrace::{Name, zip::is_mac_litter};
use walkdir::{DirEntry, WalkDir};

use super::source::{Origin, Source};

/// The files at any depth below `folder`, with paths that start inside `root`.
pub fn walk<'a>(folder: &'a Path, root: &'a Path) -> impl Iterator<Item = Source> + 'a {
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    entries.filter_map(|entry| source_of(entry, root)).filter(|source| !is_mac_litter(&source.path))
}

fn source_of(entry: walkdir::Result<DirEntry>, root: &Path) -> Option<Source> {
    match entry {
        Ok(entry) if entry.file_type().is_file() => Some(found(entry.path(), root)),
        Ok(_) => None,
        Err(error) => {
            let path = name_within(error.path()?, root);
            // A link back to a folder above holds nothing new, and so has no I/O error.
            let cause = error.into_io_error()?;
            Some(Source::new(path, Origin::Refused(cause.into())))
        }
    }
}

/// A file below `root`.
pub fn found(file: &Path, root: &Path) -> Source {
    Source::new(name_within(file, root), Origin::Found(file.to_owned()))
}

fn name_within(file: &Path, root: &Path) -> Name {
    let below = file.strip_prefix(root).unwrap_or(file);
    let segments: Vec<_> = below.iter().map(|segment| segment.as_encoded_bytes()).collect();
    Name::from_bytes(&segments.join(&b'/'))
}
