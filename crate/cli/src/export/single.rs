//! One picture, to the file that `--out` names.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use texeltrace::{Address, Body, Cache, Inspector, Look, Outcome, Severity, View, words::counted};

use super::{
    Export,
    output::{self, Inputs, Replace},
    png,
};
use crate::{
    input::{self, Source},
    terminal,
};

pub enum Encoding {
    Png,
    Svg,
}

pub fn export(call: &Export, sources: Vec<Source>, inputs: &Inputs, encoding: Encoding) -> Result<ExitCode> {
    ensure!(!sources.is_empty(), "there are no files in {}", call.paths[0].display());
    let subject = subject(call, &sources);
    let (mut catalog, files) = input::open(sources);
    let linked = catalog.link();
    let address = match &call.material {
        Some(material) => linked.material(material).with_context(|| {
            format!("no library among the inputs defines \"{material}\"; write it as LIBRARY:NAME")
        })?,
        None => subject
            .context("there are many files: name one first, give --material, or make --out a folder")?,
    };

    let cache = Cache::default();
    let inspector = Inspector::new(linked, &files, &cache);
    let reading = call.slice.unwrap_or_default();
    let look = Look { reading, level: call.level, ..Look::default() };
    let view = inspector.view(&address, &look)?;
    ensure_level(&view, &address, call.level)?;

    let bytes = match encoding {
        Encoding::Png => png(inspector, &address, &look)?,
        Encoding::Svg => inspector.drawing(&address, &look)?.svg().into_bytes(),
    };
    output::write(&call.out, &bytes, inputs, Replace::Others)
        .with_context(|| call.out.display().to_string())?;

    let mut notes = problems(&view, call.material.is_some());
    for note in inspector.export_notes(&address, &look) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes.iter().for_each(terminal::warn);
    Ok(ExitCode::SUCCESS)
}

/// The file to draw: the first path, or the only file there is.
fn subject(call: &Export, sources: &[Source]) -> Option<Address> {
    let first = sources.first()?;
    let is_first_path = first.is_given() && first.on_disk() == Some(&call.paths[0]);
    (is_first_path || sources.len() == 1).then(|| Address::new(&first.path, ""))
}

fn ensure_level(view: &View, address: &Address, level: usize) -> Result<()> {
    match &view.body {
        Body::Gauge { levels, .. } => {
            ensure!(level < levels.len(), "{} has {}", address.path, counted(levels.len(), "level"));
        }
        _ => ensure!(level == 0, "only a gauge has levels"),
    }
    Ok(())
}

/// The errors and warnings about what was drawn, and where a material's chain breaks.
fn problems(view: &View, is_material: bool) -> Vec<String> {
    let grave = view.findings.iter().filter(|finding| finding.severity != Severity::Info);
    let mut problems: Vec<_> = grave.map(ToString::to_string).collect();
    if is_material {
        let links = view.chains.iter().flat_map(|chain| &chain.links);
        let broken = links.filter(|link| !matches!(link.outcome, Outcome::Found | Outcome::Chosen));
        problems.extend(broken.map(|link| link.note.clone()));
    }
    problems
}
