mod archives;
mod text;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use texeltrace::Both;

use self::archives::Archives;
use crate::terminal;

/// Changes that are listed for each file, unless `--all` is given.
const MOST_CHANGES: usize = 8;

/// Compare two archives: files added, removed and changed, and chains that broke or mended
///
/// Paths start inside each folder or zip, and match in any letter case.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  texeltrace diff OLD/BT NEW/BT
  texeltrace diff CONTENT/BT update.zip --json

Exit status: 0 the same; 1 they differ; 2 a wrong call, or a file that could not be compared.")]
pub struct Diff {
    /// A folder or a zip, or one file
    old: PathBuf,
    /// What it is compared with
    new: PathBuf,
    /// List every field that differs in a changed file
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub fn run(self) -> Result<ExitCode> {
        let diff = Archives::list(Both { old: self.old, new: self.new })?.diff();
        if self.json {
            terminal::print_json(&diff)?;
        } else {
            let most_changes = if self.all { usize::MAX } else { MOST_CHANGES };
            terminal::print(|out| text::write_diff(out, &diff, most_changes))?;
        }
        let status = if diff.unreadable.is_empty() { u8::from(!diff.is_same()) } else { 2 };
        Ok(ExitCode::from(status))
    }
}
