//! One picture or model, to the file that `--out` names.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use texeltrace::{Address, Body, Cache, Inspector, Look, Outcome, Severity, View, words::counted};

use super::{
    Export,
    encoding::{Encoded, Encoding},
    output::{self, Inputs, Replace},
};
use crate::{
    input::{self, Source, nearby},
    terminal,
};

pub fn export(call: &Export, encoding: Encoding) -> Result<ExitCode> {
    let Gathered { sources, inputs, subject } = gather(call)?;
    let (mut catalog, files) = input::open(sources);
    call.workspace.apply(&mut catalog)?;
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
    let look = call.look();
    let problems = if linked.is_model(&address) {
        ensure!(call.slice.is_none(), "--slice is for images, and {} is a model", address.path);
        Vec::new()
    } else {
        let view = inspector.view(&address, &look)?;
        ensure_flat_look(&view, &address, &look)?;
        problems(&view, call.material.is_some())
    };

    let Encoded { bytes, notes } = encoding.encode(inspector, &address, &look)?;
    output::write(&call.out, &bytes, &inputs, Replace::Others)
        .with_context(|| call.out.display().to_string())?;

    let further = notes.iter().filter(|note| !problems.contains(note));
    problems.iter().chain(further).for_each(terminal::warn);
    Ok(ExitCode::SUCCESS)
}

struct Gathered {
    sources: Vec<Source>,
    inputs: Inputs,
    /// The file to export: the first path, or the only file there is.
    subject: Option<Address>,
}

fn gather(call: &Export) -> Result<Gathered> {
    if let [model, further @ ..] = &call.paths[..]
        && nearby::is_searched_around(model)
    {
        return gather_around(model, further);
    }

    let on_disk = input::find(&call.paths)?;
    let inputs = Inputs::of(&on_disk);
    let sources = input::unpack(on_disk)?;
    let first =
        sources.first().with_context(|| format!("there are no files in {}", call.paths[0].display()))?;
    let is_first_path = first.is_given() && first.on_disk() == Some(&call.paths[0]);
    let subject = (is_first_path || sources.len() == 1).then(|| address(first));
    Ok(Gathered { sources, inputs, subject })
}

/// The model keeps its place among the other files, since that settles which of two namesakes it means.
fn gather_around(model: &Path, further: &[PathBuf]) -> Result<Gathered> {
    if further.is_empty() {
        let sources = nearby::with_needs(model, None)?;
        return Ok(Gathered { inputs: Inputs::of(&sources), subject: Some(address(&sources[0])), sources });
    }
    let on_disk = input::find(further)?;
    let inputs = Inputs::of(on_disk.iter().chain([&Source::given(model)]));
    let sources = input::unpack_around(model, on_disk)?;
    Ok(Gathered { inputs, subject: Some(address(&sources[0])), sources })
}

fn address(source: &Source) -> Address {
    Address::new(&source.path, "")
}

/// Refuses what only a model can do, which would else be ignored in silence.
fn ensure_flat_look(view: &View, address: &Address, look: &Look) -> Result<()> {
    ensure!(look.size.is_none(), "--size is for models, and {} keeps its own", address.path);
    match &view.body {
        Body::Gauge { levels, .. } => {
            ensure!(look.level < levels.len(), "{} has {}", address.path, counted(levels.len(), "level"));
        }
        _ => ensure!(look.level == 0, "only a gauge or a model has levels"),
    }
    Ok(())
}

/// The errors and warnings about what was drawn, and where a material's chain breaks.
fn problems(view: &View, is_material: bool) -> Vec<String> {
    let grave = view.findings.iter().filter(|finding| finding.severity != Severity::Info);
    let mut problems: Vec<_> = grave.map(ToString::to_string).collect();
    if is_material {
        let links = view.chains.iter().flat_map(|chain| &chain.links);
        let broken = links
            .filter(|link| !matches!(link.outcome, Outcome::Found | Outcome::Chosen | Outcome::Substituted));
        problems.extend(broken.map(|link| link.note.clone()));
    }
    problems
}
