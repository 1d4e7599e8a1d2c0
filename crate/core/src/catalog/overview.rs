//! The state of a whole archive.

use strum::VariantArray;

use super::{
    causes::Cause,
    entry::Condition,
    graph::Graph,
    missing::{self, MissingMap},
    missing_objects::{self, MissingObject},
    status::{self, Status},
    target::Target,
    verdict::{FileCounts, MaterialCounts, Verdict},
};
use crate::{asset::Kind, prelude::*};

/// How many there are of a kind of file, or of chains with a status.
#[apply(plain_data)]
pub struct Count<T> {
    /// What is counted.
    pub name: T,
    /// How many.
    pub count: usize,
}

/// What works, what is broken and what is missing.
#[apply(plain_data)]
pub struct Overview {
    /// How many files, not counting folders or zips.
    pub files: usize,
    /// How many of them are in a format that is read.
    pub understood: usize,
    /// The state of things, which is written as one sentence.
    pub verdict: Verdict,
    /// Files by kind.
    pub kinds: Vec<Count<Kind>>,
    /// Materials and LightWave surfaces by how their chains end.
    pub statuses: Vec<Count<Status>>,
    /// Most useful first.
    pub missing_maps: Vec<MissingMap>,
    /// Most wanted first.
    pub missing_objects: Vec<MissingObject>,
    /// Gravest first.
    pub causes: Vec<Cause>,
}

pub(super) fn overview(graph: &Graph, materials: &[Target], causes: Vec<Cause>) -> Overview {
    let kinds: Vec<Kind> = graph.files().map(|(_, entry)| entry.kind()).collect();
    let endings: Vec<Status> = materials.iter().map(|&material| status::ending(graph, material)).collect();
    let missing_maps = missing::ranked(graph, materials);
    let missing_objects = missing_objects::ranked(graph);
    let verdict = Verdict {
        materials: count_materials(graph, materials, &endings),
        missing_maps: missing_maps.len(),
        substituted_maps: missing_maps.iter().filter(|map| map.substitute.is_some()).count(),
        missing_objects: missing_objects.len(),
        substituted_objects: missing_objects.iter().filter(|object| object.substitute.is_some()).count(),
        files: count_files(graph),
    };
    Overview {
        files: graph.file_count(),
        understood: graph.file_count() - verdict.files.not_understood,
        verdict,
        kinds: counts(VariantArray::VARIANTS, &kinds),
        statuses: counts(&Status::ALL, &endings),
        missing_maps,
        missing_objects,
        causes,
    }
}

/// How often each of `names` occurs, leaving out those that never do.
fn counts<T: Copy + PartialEq>(names: &[T], occurrences: &[T]) -> Vec<Count<T>> {
    let count_of =
        |&name: &T| Count { name, count: occurrences.iter().filter(|&&other| other == name).count() };
    names.iter().map(count_of).filter(|count| count.count > 0).collect()
}

fn count_materials(graph: &Graph, materials: &[Target], endings: &[Status]) -> MaterialCounts {
    let mut counts = MaterialCounts::default();
    for (&material, &ending) in materials.iter().zip(endings) {
        match ending {
            Status::Textured | Status::Untextured => {
                counts.whole += 1;
                counts.with_stand_ins += usize::from(status::has_stand_in(graph, material));
            }
            Status::Substituted => counts.substituted += 1,
            Status::MissingMap => counts.waiting += 1,
            _ => counts.broken += 1,
        }
    }
    counts
}

fn count_files(graph: &Graph) -> FileCounts {
    let mut counts = FileCounts::default();
    for (file, entry) in graph.files() {
        match entry.condition {
            Condition::Sound if graph.is_understood(file) => counts.sound += 1,
            Condition::Sound => counts.not_understood += 1,
            Condition::Damaged | Condition::Ruined => counts.damaged += 1,
            Condition::Encrypted => counts.encrypted += 1,
            Condition::Unread => counts.unread += 1,
        }
    }
    counts
}
