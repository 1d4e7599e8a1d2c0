use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use texeltrace::{Evidence, Observation, words::grouped};

use crate::{
    input,
    terminal::{self, Out, Progress, say},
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
        let sources = input::gather(&self.paths)?;
        let progress = Progress::new("Reading", sources.len());
        let mut evidence = Evidence::default();
        for source in &sources {
            match source.read_needed() {
                Ok(contents) => evidence.add(&source.path, &contents.bytes),
                Err(fault) => terminal::warn(format!("{}: {fault}", source.path)),
            }
            progress.advance();
        }
        drop(progress);

        let observations = evidence.observations();
        if self.json {
            terminal::print_json(&observations)?;
        } else {
            terminal::print(|out| write_survey(out, sources.len(), &observations))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_survey(out: &mut Out, files: usize, observations: &[Observation]) -> io::Result<()> {
    say!(out, "Texeltrace {} survey of {} files", env!("CARGO_PKG_VERSION"), grouped(files))?;
    for on_one_guess in observations.chunk_by(|a, b| a.guess == b.guess) {
        say!(out, "")?;
        say!(out, "{}", on_one_guess[0].guess)?;
        for observation in on_one_guess {
            say!(out, "{:>9}  {}", grouped(observation.count), observation.seen)?;
        }
    }
    Ok(())
}
