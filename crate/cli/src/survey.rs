use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use texeltrace::{Evidence, words::grouped};

use crate::{
    input,
    terminal::{self, Progress, say},
};

/// Test the guesses about Division's formats against original files
///
/// The output holds counts, tags and sizes, but no name, path or pixel, so it can be shared when the files cannot.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  texeltrace survey CONTENT/BT > survey.txt")]
pub struct Survey {
    /// Files, folders and zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Survey {
    pub fn run(self) -> Result<ExitCode> {
        let (sources, mut evidence) = (input::gather(&self.paths)?, Evidence::default());
        let progress = Progress::new("Reading", sources.len());
        for source in &sources {
            match source.read_needed() {
                Ok((_, file)) => evidence.add(&source.path, &file),
                Err(reason) => terminal::warn(format!("{}: {reason}", source.path)),
            }
            progress.advance(1);
        }
        drop(progress);
        let observations = evidence.observations();
        if self.json {
            return terminal::print_json(&observations).map(|()| ExitCode::SUCCESS);
        }
        terminal::print(|out| {
            say!(out, "Texeltrace {} survey of {} files", env!("CARGO_PKG_VERSION"), grouped(sources.len()))?;
            for on_one_guess in observations.chunk_by(|a, b| a.guess == b.guess) {
                say!(out, "")?;
                say!(out, "{}", on_one_guess[0].guess)?;
                on_one_guess.iter().try_for_each(|observation| {
                    say!(out, "{:>9}  {}", grouped(observation.count), observation.seen)
                })?;
            }
            Ok(())
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
