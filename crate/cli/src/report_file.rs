//! `check --html`: the file that the report goes to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use file_id::get_file_id;
use texeltrace::{Linked, html};

use crate::{
    export::output::{self, Inputs, Replace},
    input::{Files, Source},
};

/// Only a page's name is taken, so that `--html *.BMF` cannot cost the first of those files.
pub fn path(word: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(word);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "html" || extension == "htm" { Ok(path) } else { Err("the name must end in .html") }
}

pub struct ReportFile<'a> {
    path: &'a Path,
    inputs: Inputs,
}

impl<'a> ReportFile<'a> {
    /// Takes an earlier report at `path` out of `on_disk`, where it is only for lying in an input folder.
    pub fn among(path: &'a Path, on_disk: &mut Vec<Source>, workspace: Option<&Path>) -> Self {
        if is_earlier_report(path) {
            on_disk.retain(|source| !is_found_at(source, path));
        }
        let workspace = workspace.map(Source::given);
        Self { path, inputs: Inputs::of(on_disk.iter().chain(&workspace)) }
    }

    pub fn write(&self, catalog: Linked, files: &Files) -> Result<()> {
        let page = html::report(catalog, files);
        output::write(self.path, page.as_bytes(), &self.inputs, Replace::Others)
            .with_context(|| self.path.display().to_string())?;
        Ok(())
    }
}

fn is_earlier_report(path: &Path) -> bool {
    path.is_file() && Source::given(path).read_head().is_ok_and(|head| html::is_report(&head.bytes))
}

fn is_found_at(source: &Source, path: &Path) -> bool {
    let Some(file) = source.on_disk().filter(|_| !source.is_given()) else { return false };
    file.file_name() == path.file_name() && get_file_id(file).ok() == get_file_id(path).ok()
}
