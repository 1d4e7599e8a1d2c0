use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use texeltrace::{
    Count, Finding, Overview, Severity, csv,
    words::{counted, grouped},
};

use crate::{
    input,
    terminal::{self, Out, say},
};

/// Rows of each table, unless `--all` is given.
const MOST_MAPS: usize = 10;
const MOST_CAUSES: usize = 30;

/// Resolve every chain, and report what is broken or missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  texeltrace check CONTENT/BT
  texeltrace check content.zip --json
  texeltrace check CONTENT/BT --csv missing-maps > ask-for.csv")]
pub struct Check {
    /// Files, folders and zips, which are read together
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// List every missing map and every finding
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print one table as CSV
    #[arg(long, value_name = "TABLE", conflicts_with = "json")]
    csv: Option<Table>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    MissingMaps,
    Findings,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let (mut catalog, files) = input::open(input::gather(&self.paths)?);
        let linked = catalog.link();
        let has_error = if self.json {
            let report = linked.report();
            terminal::print_json(&report)?;
            std::mem::ManuallyDrop::new(report).findings.iter().any(Finding::is_error)
        } else {
            let overview = linked.overview();
            terminal::print(|out| match self.csv {
                Some(Table::MissingMaps) => {
                    io::Write::write_all(out, csv::missing_maps(&overview.missing_maps).as_bytes())
                }
                Some(Table::Findings) => {
                    io::Write::write_all(out, csv::findings(&linked.findings()).as_bytes())
                }
                None => write_overview(out, &overview, self.all.then(|| linked.findings())),
            })?;
            overview.causes.iter().any(|cause| cause.severity == Severity::Error)
        };
        // The process is about to end, and freeing every name one by one is a tenth of its time.
        std::mem::forget((catalog, files));
        Ok(ExitCode::from(u8::from(has_error)))
    }
}

fn write_overview(out: &mut Out, overview: &Overview, all: Option<Vec<Finding>>) -> io::Result<()> {
    let counts = |counts: &[Count]| {
        counts
            .iter()
            .map(|count| format!("{} {}", count.name, grouped(count.count)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let write_rest = |out: &mut Out, total: usize, most: usize| match total.saturating_sub(most) {
        0 => Ok(()),
        rest => say!(out, "  and {} more; --all lists them", grouped(rest)),
    };
    say!(out, "{}", overview.verdict)?;
    say!(out, "")?;
    say!(out, "{}: {}", counted(overview.files, "file"), counts(&overview.kinds))?;
    if !overview.statuses.is_empty() {
        say!(out, "Chains: {}", counts(&overview.statuses))?;
    }
    if !overview.missing_maps.is_empty() {
        let most = if all.is_some() { usize::MAX } else { MOST_MAPS };
        say!(out, "")?;
        say!(out, "{:<32} {:>9} {:>9}", "Missing maps", "models", "materials")?;
        for map in overview.missing_maps.iter().take(most) {
            say!(out, "  {:<30} {:>9} {:>9}", map.name, grouped(map.models), grouped(map.materials))?;
        }
        write_rest(out, overview.missing_maps.len(), most)?;
    }
    if overview.causes.is_empty() {
        return Ok(());
    }
    say!(out, "")?;
    say!(out, "Findings")?;
    if let Some(findings) = all {
        return findings.iter().try_for_each(|finding| {
            say!(out, "  {} [{}] {finding}", finding.severity.name(), finding.code.name())
        });
    }
    for cause in overview.causes.iter().take(MOST_CAUSES) {
        let heading = if cause.subject.is_empty() {
            cause.title.clone()
        } else {
            format!("{}: {}", cause.title, cause.subject)
        };
        say!(
            out,
            "  {:<8} {heading} [{}], {} in {}",
            cause.severity.name(),
            cause.code.name(),
            grouped(cause.count),
            counted(cause.files, "file")
        )?;
        say!(out, "           {}", cause.example)?;
    }
    write_rest(out, overview.causes.len(), MOST_CAUSES)
}
