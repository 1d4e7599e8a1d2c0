//! The `texeltrace` command: files in, reports and PNGs out.

#![forbid(unsafe_code)]

mod check;
mod diff;
mod export;
mod input;
mod inspect;
mod pick;
mod probe;
mod report_file;
mod shaping;
mod survey;
mod terminal;
mod workspace;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Inspect BattleTech Tesla (Division) and LightWave assets, and trace any pixel to its bytes
#[derive(Parser)]
#[command(
    name = "texeltrace",
    version,
    after_help = "\
Examples:
  texeltrace check CONTENT/BT
  texeltrace diff OLD/BT new.zip
  texeltrace inspect BLHSKIN.BMF
  texeltrace export BLKHWK.BSL --slice 2 --out skin.png
  texeltrace probe robot.lwo --surface chrome --at=0,1,-0.5

Exit status: 0 done; 1 `check` found an error, or `diff` a difference; 2 a wrong call, nothing that can be read, or a file that could not be written."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Inspect(inspect::Inspect),
    Check(check::Check),
    Diff(diff::Diff),
    Export(export::Export),
    Probe(Box<probe::Probe>),
    Survey(survey::Survey),
    /// Print a script that completes this command in a shell
    #[command(
        after_help = "Example:\n  texeltrace completions bash > ~/.local/share/bash-completion/completions/texeltrace"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Inspect(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Probe(command) => command.run(),
        Command::Survey(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "texeltrace", &mut script);
            terminal::print_bytes(&script).map(|()| ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| {
        terminal::warn(format!("{error:#}"));
        ExitCode::from(2)
    })
}
