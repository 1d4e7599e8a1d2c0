//! Files, folders and zips, as one set of paths.

mod duplicates;
mod files;
mod folders;
pub mod nearby;
mod source;
mod storage;
mod zips;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use texeltrace::{limits, words::grouped};

pub use self::{
    files::{Files, open},
    source::{Contents, Source},
};

/// Every file that the paths on a command line lead to, with zips opened, and each counted once.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Source>> {
    unpack(find(paths)?)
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
