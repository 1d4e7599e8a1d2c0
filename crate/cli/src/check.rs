use std::{io, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use texeltrace::{
    Address, Cause, Count, Decision, Decisions, Finding, Linked, MissingMap, MissingObject, Overview,
    Severity, Standing, Suggestion, csv,
    words::{counted, grouped},
};

use crate::{
    input,
    report_file::{self, ReportFile},
    terminal::{self, Out, say},
    workspace::WorkspaceArg,
};

/// Rows of each table, unless `--all` is given.
const MOST_MAPS: usize = 10;
const MOST_OBJECTS: usize = 10;
const MOST_CAUSES: usize = 30;
const MOST_DECISIONS: usize = 30;

/// Resolve every chain, and report what is broken or missing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  texeltrace check CONTENT/BT
  texeltrace check content.zip --json
  texeltrace check CONTENT/BT --html report.html
  texeltrace check CONTENT/BT --csv missing-maps > ask-for.csv
  texeltrace check CONTENT/BT --workspace texeltrace-workspace.json")]
pub struct Check {
    /// Files, folders and zips, which are read together
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// List every missing map, every missing object, every finding and every note
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print one table as CSV
    #[arg(long, value_name = "TABLE", conflicts_with = "json")]
    csv: Option<Table>,
    /// Also write a page to send: what to look for and why, with thumbnails and notes
    #[arg(long, value_name = "FILE", value_parser = report_file::path)]
    html: Option<PathBuf>,
    #[command(flatten)]
    workspace: WorkspaceArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    MissingMaps,
    MissingObjects,
    Findings,
    /// The marks and choices of `--workspace`
    Notes,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let workspace = self.workspace.read()?;
        let mut on_disk = input::find(&self.paths)?;
        let html =
            self.html.as_ref().map(|path| ReportFile::among(path, &mut on_disk, self.workspace.file()));
        let (mut catalog, files) = input::open(input::unpack(on_disk)?);
        catalog.set_workspace(workspace);
        let linked = catalog.link();

        let status = if self.json { print_json(linked)? } else { self.print(linked)? };
        if let Some(html) = html {
            html.write(linked, &files)?;
        }
        Ok(status)
    }

    fn print(&self, linked: Linked) -> Result<ExitCode> {
        let overview = linked.overview();
        let decisions = linked.decisions();
        match self.csv {
            Some(table) => terminal::print_bytes(table.csv(linked, &overview, &decisions).as_bytes())?,
            None if self.all => terminal::print(|out| {
                write_everything(out, &overview, &linked.findings())?;
                write_decisions(out, &decisions, usize::MAX)
            })?,
            None => terminal::print(|out| {
                write_digest(out, &overview)?;
                write_decisions(out, &decisions, MOST_DECISIONS)
            })?,
        }
        let has_error = overview.causes.iter().any(|cause| cause.severity == Severity::Error);
        exit_status(overview.understood, has_error)
    }
}

impl Table {
    fn csv(self, linked: Linked, overview: &Overview, decisions: &Decisions) -> String {
        match self {
            Self::MissingMaps => csv::missing_maps(&overview.missing_maps),
            Self::MissingObjects => csv::missing_objects(&overview.missing_objects),
            Self::Findings => csv::findings(&linked.findings()),
            Self::Notes => csv::decisions(&decisions.entries),
        }
    }
}

fn print_json(linked: Linked) -> Result<ExitCode> {
    let report = linked.report();
    terminal::print_json(&report)?;
    exit_status(report.understood, report.findings.iter().any(Finding::is_error))
}

fn exit_status(understood: usize, has_error: bool) -> Result<ExitCode> {
    ensure!(understood > 0, "nothing was checked: there is no file in a format that Texeltrace reads");
    Ok(ExitCode::from(u8::from(has_error)))
}

fn write_digest(out: &mut Out, overview: &Overview) -> io::Result<()> {
    write_totals(out, overview)?;
    write_missing_maps(out, &overview.missing_maps, MOST_MAPS)?;
    write_missing_objects(out, &overview.missing_objects, MOST_OBJECTS)?;
    if !overview.causes.is_empty() {
        write_heading(out, "Findings")?;
    }
    for cause in overview.causes.iter().take(MOST_CAUSES) {
        write_cause(out, cause)?;
    }
    write_rest(out, overview.causes.len(), MOST_CAUSES)
}

fn write_everything(out: &mut Out, overview: &Overview, findings: &[Finding]) -> io::Result<()> {
    write_totals(out, overview)?;
    write_missing_maps(out, &overview.missing_maps, usize::MAX)?;
    write_missing_objects(out, &overview.missing_objects, usize::MAX)?;
    if !findings.is_empty() {
        write_heading(out, "Findings")?;
    }
    for finding in findings {
        let mark = finding.remark.as_ref().map(|remark| format!(" ({})", remark.mark.words()));
        say!(
            out,
            "  {} [{}] {finding}{}",
            finding.severity.name(),
            finding.code.name(),
            mark.unwrap_or_default()
        )?;
    }
    Ok(())
}

fn write_totals(out: &mut Out, overview: &Overview) -> io::Result<()> {
    say!(out, "{}", overview.verdict)?;
    if overview.files > 0 {
        write_heading(out, &format!("{}: {}", counted(overview.files, "file"), listed(&overview.kinds)))?;
    }
    if !overview.statuses.is_empty() {
        say!(out, "Chains: {}", listed(&overview.statuses))?;
    }
    Ok(())
}

fn listed(counts: &[Count<impl std::fmt::Display>]) -> String {
    let items: Vec<_> =
        counts.iter().map(|count| format!("{} {}", count.name, grouped(count.count))).collect();
    items.join(", ")
}

fn write_missing_maps(out: &mut Out, maps: &[MissingMap], most: usize) -> io::Result<()> {
    if !maps.is_empty() {
        write_heading(out, &format!("{:<32} {:>9} {:>9}", "Missing maps", "models", "materials"))?;
    }
    for map in maps.iter().take(most) {
        say!(out, "  {:<30} {:>9} {:>9}", map.name, grouped(map.models), grouped(map.materials))?;
        write_guesses(out, map.substitute.as_ref(), &map.suggestions)?;
    }
    write_rest(out, maps.len(), most)
}

fn write_missing_objects(out: &mut Out, objects: &[MissingObject], most: usize) -> io::Result<()> {
    if !objects.is_empty() {
        write_heading(out, &format!("{:<32} {:>9}", "Missing objects", "scenes"))?;
    }
    for object in objects.iter().take(most) {
        say!(out, "  {:<30} {:>9}", object.name, grouped(object.scenes))?;
        write_guesses(out, object.substitute.as_ref(), &object.suggestions)?;
    }
    write_rest(out, objects.len(), most)
}

fn write_guesses(out: &mut Out, substitute: Option<&Address>, near: &[Suggestion]) -> io::Result<()> {
    if let Some(substitute) = substitute {
        return say!(out, "    substituted by {}", substitute.in_words());
    }
    let paths: Vec<&str> = near.iter().map(|suggestion| &*suggestion.address.path).collect();
    if paths.is_empty() { Ok(()) } else { say!(out, "    unused, with a near name: {}", paths.join(", ")) }
}

fn write_decisions(out: &mut Out, decisions: &Decisions, most: usize) -> io::Result<()> {
    if !decisions.entries.is_empty() {
        write_heading(out, &format!("Workspace: {}", decisions.summary))?;
    }
    let mut entries = Vec::from_iter(&decisions.entries);
    entries.sort_by_key(|entry| entry.standing == Standing::InForce);
    for entry in entries.into_iter().take(most) {
        write_decision(out, entry)?;
    }
    write_rest(out, decisions.entries.len(), most)
}

fn write_decision(out: &mut Out, Decision { kind, standing, text, remark, .. }: &Decision) -> io::Result<()> {
    let label = remark.as_ref().map_or(kind.into(), |remark| remark.mark.words());
    let idleness = match standing {
        Standing::InForce => "",
        Standing::Superseded => " (not used: the real file is here)",
        Standing::Overruled => " (not used: an earlier choice is)",
        Standing::Unmatched => " (matches nothing)",
    };
    say!(out, "  {label:<12} {text}{idleness}")?;
    for line in remark.iter().flat_map(|remark| remark.note.lines()) {
        say!(out, "{:15}> {line}", "")?;
    }
    Ok(())
}

fn write_cause(out: &mut Out, cause: &Cause) -> io::Result<()> {
    let subject = if cause.subject.is_empty() { String::new() } else { format!(": {}", cause.subject) };
    let marked = cause.marked.map(|marked| format!(", {} marked", grouped(marked))).unwrap_or_default();
    let extent = format!("{} in {}{marked}", grouped(cause.count), counted(cause.files, "file"));
    say!(out, "  {:<8} {}{subject} [{}], {extent}", cause.severity.name(), cause.title, cause.code.name())?;
    say!(out, "           {}", cause.example)
}

fn write_heading(out: &mut Out, heading: &str) -> io::Result<()> {
    say!(out, "")?;
    say!(out, "{heading}")
}

fn write_rest(out: &mut Out, total: usize, shown: usize) -> io::Result<()> {
    if total > shown {
        say!(out, "  and {} more; --all lists them", grouped(total - shown))?;
    }
    Ok(())
}
