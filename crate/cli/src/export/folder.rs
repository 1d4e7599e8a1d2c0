//! Every picture or every model, to a folder.

use std::{collections::HashSet, path::Path, process::ExitCode};

use anyhow::{Result, ensure};
use file_id::get_file_id;
use texeltrace::{
    Cache, Export as Item, ExportFormat, Inspector, Linked, Look, parallel,
    words::{counted, grouped},
};

use super::{
    Export,
    encoding::{Encoded, Encoding},
    output::{self, Inputs, Obstacle, Replace, Written},
};
use crate::{
    input::{self, Files, Source},
    terminal::{self, Progress, say},
};

pub fn export(call: &Export, format: ExportFormat) -> Result<ExitCode> {
    let root = &call.out;
    ensure!(root.is_dir() || !root.exists(), "--out {}: it exists and is not a folder", root.display());
    let on_disk = input::find(&call.paths)?;
    let inputs = Inputs::of(&on_disk);
    let (mut catalog, files) = input::open(input::unpack(on_disk)?);
    call.workspace.apply(&mut catalog)?;
    let linked = catalog.link();
    let replace = if call.force { Replace::OthersAndEarlierExports } else { Replace::Nothing };
    let job = Job { linked, files: &files, inputs: &inputs, root, replace, format, look: call.look() };

    let items = job.items();
    let progress = Progress::new("Exporting", items.len());
    let outcomes = parallel::map(items, |item| {
        let outcome = job.export(&item);
        progress.advance();
        outcome
    });
    drop(progress);

    job.warn_of_everything(&outcomes);
    let words = Words::of(format);
    let tally = Tally::of(&outcomes);
    terminal::print(|out| say!(out, "{}", tally.summary(root, &words)))?;
    ensure!(tally.blocked == 0, "{} could not be written", counted(tally.blocked, words.noun));
    ensure!(tally.written > 0, "there is no {} that can be {}", words.sources, words.verb);
    Ok(ExitCode::SUCCESS)
}

struct Job<'a> {
    linked: Linked<'a>,
    files: &'a Files,
    inputs: &'a Inputs,
    root: &'a Path,
    replace: Replace,
    format: ExportFormat,
    look: Look,
}

/// How to speak of what is exported.
struct Words {
    noun: &'static str,
    sources: &'static str,
    verb: &'static str,
}

impl Words {
    fn of(format: ExportFormat) -> Self {
        match format {
            ExportFormat::Png => {
                Self { noun: "picture", sources: "image, slice, gauge or model", verb: "drawn" }
            }
            ExportFormat::Glb => Self { noun: "model", sources: "model", verb: "converted" },
        }
    }
}

/// What came of one file. No failure stops the others.
struct Outcome {
    state: State,
    /// What the user should know of it.
    notes: Vec<String>,
}

enum State {
    Written(Written),
    /// Its source is damaged or empty.
    NotMade,
    /// Something is in the way of its file.
    Blocked,
}

impl Job<'_> {
    /// What there is to export. A PNG that stands where this export writes is not drawn in its turn.
    fn items(&self) -> Vec<Item> {
        let mut items = self.linked.exports(self.format);
        let targets = items.iter().map(|item| self.root.join(&item.path));
        let existing: HashSet<_> =
            targets.filter(|target| !target.is_symlink()).flat_map(get_file_id).collect();
        let is_a_target = |item: &Item| {
            let source = self.files.get(&item.address.path);
            let Some(file) = source.and_then(Source::on_disk) else { return false };
            let is_png = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
            is_png && get_file_id(file).is_ok_and(|identity| existing.contains(&identity))
        };
        items.retain(|item| !is_a_target(item));
        items
    }

    fn export(&self, item: &Item) -> Outcome {
        let cache = Cache::default();
        let inspector = Inspector::new(self.linked, self.files, &cache);
        let Encoded { bytes, notes } =
            match Encoding::from(self.format).encode(inspector, &item.address, &self.look) {
                Ok(encoded) => encoded,
                Err(error) => return Outcome { state: State::NotMade, notes: vec![error.to_string()] },
            };
        match self.write(Path::new(&item.path), &bytes) {
            Ok(written) => Outcome { state: State::Written(written), notes },
            Err(obstacle) => {
                let note = format!("{}: {obstacle}", self.root.join(&item.path).display());
                Outcome { state: State::Blocked, notes: vec![note] }
            }
        }
    }

    fn write(&self, relative: &Path, bytes: &[u8]) -> Result<Written, Obstacle> {
        output::make_folders(self.root, relative)?;
        output::write(&self.root.join(relative), bytes, self.inputs, self.replace)
    }

    /// Says each thing once, though every slice of a file repeats its notes.
    fn warn_of_everything(&self, outcomes: &[Outcome]) {
        let damage = self.linked.damage().map(ToString::to_string);
        let notes = outcomes.iter().flat_map(|outcome| outcome.notes.clone());
        let mut said = HashSet::new();
        for sentence in damage.chain(self.linked.unexported(self.format)).chain(notes) {
            if said.insert(sentence.clone()) {
                terminal::warn(sentence);
            }
        }
    }
}

#[derive(Default)]
struct Tally {
    written: usize,
    /// Those of the written that an earlier run had left.
    unchanged: usize,
    not_made: usize,
    blocked: usize,
}

impl Tally {
    fn of(outcomes: &[Outcome]) -> Self {
        let mut tally = Self::default();
        for outcome in outcomes {
            match &outcome.state {
                State::Written(written) => {
                    tally.written += 1;
                    tally.unchanged += usize::from(*written == Written::Already);
                }
                State::NotMade => tally.not_made += 1,
                State::Blocked => tally.blocked += 1,
            }
        }
        tally
    }

    fn summary(&self, root: &Path, words: &Words) -> String {
        let mut summary = format!("Wrote {} to {}", counted(self.written, words.noun), root.display());
        if self.unchanged > 0 {
            summary += &format!(" ({} unchanged)", grouped(self.unchanged));
        }
        if self.not_made > 0 {
            summary += &format!("; {} could not be {}", grouped(self.not_made), words.verb);
        }
        summary
    }
}
