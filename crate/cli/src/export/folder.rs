//! Every picture, to a folder.

use std::{collections::HashSet, path::Path, process::ExitCode};

use anyhow::{Result, ensure};
use file_id::get_file_id;
use rayon::prelude::*;
use texeltrace::{
    Cache, Export as Picture, Inspector, Linked, Look,
    words::{counted, grouped},
};

use super::{
    Export,
    output::{self, Inputs, Obstacle, Replace, Written},
    png,
};
use crate::{
    input::{self, Files, Source},
    terminal::{self, Progress, say},
};

pub fn export(call: &Export, sources: Vec<Source>, inputs: &Inputs) -> Result<ExitCode> {
    let root = &call.out;
    ensure!(root.is_dir() || !root.exists(), "--out {}: it exists and is not a folder", root.display());
    let (mut catalog, files) = input::open(sources);
    let linked = catalog.link();
    let replace = if call.force { Replace::OthersAndEarlierExports } else { Replace::Nothing };
    let job = Job { linked, files: &files, inputs, root, replace };

    let pictures = job.pictures();
    let progress = Progress::new("Exporting", pictures.len());
    let outcomes: Vec<_> =
        pictures.par_iter().map(|picture| job.export(picture)).inspect(|_| progress.advance()).collect();
    drop(progress);

    warn_of_everything(linked, &outcomes);
    let tally = Tally::of(&outcomes);
    terminal::print(|out| say!(out, "{}", tally.summary(root)))?;
    ensure!(tally.blocked == 0, "{} could not be written", counted(tally.blocked, "picture"));
    ensure!(tally.written > 0, "there is no image, slice or gauge that can be drawn");
    Ok(ExitCode::SUCCESS)
}

struct Job<'a> {
    linked: Linked<'a>,
    files: &'a Files,
    inputs: &'a Inputs,
    root: &'a Path,
    replace: Replace,
}

/// What came of one picture. No failure stops the others.
struct Outcome {
    state: State,
    /// What the user should know of it.
    notes: Vec<String>,
}

enum State {
    Written(Written),
    /// Its source is damaged.
    NotDrawn,
    /// Something is in the way of its file.
    Blocked,
}

impl Job<'_> {
    /// What there is to draw. A PNG that stands where this export writes is not drawn in its turn.
    fn pictures(&self) -> Vec<Picture> {
        let mut pictures = self.linked.exports();
        let targets = pictures.iter().map(|picture| self.root.join(&picture.path));
        let existing: HashSet<_> =
            targets.filter(|target| !target.is_symlink()).flat_map(get_file_id).collect();
        let is_a_target = |picture: &Picture| {
            let source = self.files.get(&picture.address.path);
            let Some(file) = source.and_then(Source::on_disk) else { return false };
            let is_png = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
            is_png && get_file_id(file).is_ok_and(|identity| existing.contains(&identity))
        };
        pictures.retain(|picture| !is_a_target(picture));
        pictures
    }

    fn export(&self, picture: &Picture) -> Outcome {
        let cache = Cache::default();
        let inspector = Inspector::new(self.linked, self.files, &cache);
        let look = Look::default();
        let bytes = match png(inspector, &picture.address, &look) {
            Ok(bytes) => bytes,
            Err(error) => return Outcome { state: State::NotDrawn, notes: vec![error.to_string()] },
        };
        match self.write(Path::new(&picture.path), &bytes) {
            Ok(written) => {
                let notes = inspector.export_notes(&picture.address, &look);
                Outcome { state: State::Written(written), notes }
            }
            Err(obstacle) => {
                let note = format!("{}: {obstacle}", self.root.join(&picture.path).display());
                Outcome { state: State::Blocked, notes: vec![note] }
            }
        }
    }

    fn write(&self, relative: &Path, bytes: &[u8]) -> Result<Written, Obstacle> {
        output::make_folders(self.root, relative)?;
        output::write(&self.root.join(relative), bytes, self.inputs, self.replace)
    }
}

/// Says each thing once, though every slice of a file repeats its notes.
fn warn_of_everything(linked: Linked, outcomes: &[Outcome]) {
    let damage = linked.damage().map(ToString::to_string);
    let notes = outcomes.iter().flat_map(|outcome| outcome.notes.clone());
    let mut said = HashSet::new();
    for sentence in damage.chain(linked.unexported()).chain(notes) {
        if said.insert(sentence.clone()) {
            terminal::warn(sentence);
        }
    }
}

#[derive(Default)]
struct Tally {
    written: usize,
    /// Those of the written that an earlier run had left.
    unchanged: usize,
    not_drawn: usize,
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
                State::NotDrawn => tally.not_drawn += 1,
                State::Blocked => tally.blocked += 1,
            }
        }
        tally
    }

    fn summary(&self, root: &Path) -> String {
        let mut summary = format!("Wrote {} to {}", counted(self.written, "picture"), root.display());
        if self.unchanged > 0 {
            summary += &format!(" ({} unchanged)", grouped(self.unchanged));
        }
        if self.not_drawn > 0 {
            summary += &format!("; {} could not be drawn", grouped(self.not_drawn));
        }
        summary
    }
}
