//! `--workspace`: the marks and choices that the page saves.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use texeltrace::{Catalog, DecisionKind, Standing, Workspace, limits, words::grouped};

use crate::terminal;

#[derive(clap::Args)]
pub struct WorkspaceArg {
    /// Marks, notes, substitutes, picks and palettes, as the page saves them. The file is only read
    #[arg(long, value_name = "FILE")]
    workspace: Option<PathBuf>,
}

impl WorkspaceArg {
    pub fn file(&self) -> Option<&Path> {
        self.workspace.as_deref()
    }

    /// An empty one, if none is given.
    pub fn read(&self) -> Result<Workspace> {
        match &self.workspace {
            Some(file) => read(file).with_context(|| file.display().to_string()),
            None => Ok(Workspace::default()),
        }
    }

    /// For a command that draws, and so does not list the workspace.
    pub fn apply(&self, catalog: &mut Catalog) -> Result<()> {
        catalog.set_workspace(self.read()?);
        let mut choices = catalog.link().decisions().entries;
        choices.retain(|entry| entry.kind != DecisionKind::Mark);
        for choice in choices.iter().filter(|choice| choice.standing == Standing::Superseded) {
            terminal::warn(format!("--workspace: the real file is used, and not {}", choice.text));
        }
        let unmatched = choices.iter().filter(|choice| choice.standing == Standing::Unmatched).count();
        if unmatched > 0 {
            terminal::warn(format!(
                "--workspace: no input matches {} of its choices; give the whole archive as a further path to use them",
                grouped(unmatched)
            ));
        }
        Ok(())
    }
}

fn read(file: &Path) -> Result<Workspace> {
    let mut bytes = Vec::new();
    File::open(file)?.take(limits::WORKSPACE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Workspace::read(&bytes)?)
}
