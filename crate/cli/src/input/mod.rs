//! Files, folders and zips, as one set of paths.

mod duplicates;
mod files;
mod folders;
mod likeness;
pub mod nearby;
mod source;
mod storage;
mod zips;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use texeltrace::{limits, words::grouped};

pub use self::{
    files::{Files, insert_all, open},
    likeness::{Unread, have_same_bytes},
    source::Source,
};

/// Every file that the paths on a command line lead to, with zips opened, and each counted once.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Source>> {
    unpack(find(paths)?)
}

/// One file, and then the others, unpacked. If it is among them too, it has the path that it has there.
pub fn unpack_around(file: &Path, on_disk: Vec<Source>) -> Result<Vec<Source>> {
    let real = file.canonicalize().with_context(|| file.display().to_string())?;
    let is_the_file = |path: &Path| {
        path.file_name() == file.file_name() && path.canonicalize().is_ok_and(|path| path == real)
    };
    let mut sources = unpack(on_disk)?;
    let first = match sources.iter().position(|source| source.on_disk().is_some_and(is_the_file)) {
        Some(position) => sources.remove(position),
        None => Source::given(file),
    };
    sources.insert(0, first);
    Ok(sources)
}

/// The files on disk that the paths lead to.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for path in paths {
        let metadata = fs::metadata(path).with_context(|| path.display().to_string())?;
        if metadata.is_dir() {
            sources.extend(folders::walk(path, path).take(limits::FILES + 1));
        } else {
            sources.push(Source::given(path));
        }
        ensure_within_limit(sources.len())?;
    }
    Ok(sources)
}

/// Puts each zip's members in its place, and drops files that were found twice.
pub fn unpack(on_disk: Vec<Source>) -> Result<Vec<Source>> {
    let sources = zips::open_all(on_disk)?;
    Ok(duplicates::drop_identical(sources))
}

fn ensure_within_limit(files: usize) -> Result<()> {
    ensure!(
        files <= limits::FILES,
        "there are more than {} files, which is the limit",
        grouped(limits::FILES)
    );
    Ok(())
}
