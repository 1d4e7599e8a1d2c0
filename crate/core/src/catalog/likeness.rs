//! What a file or part is likeliest to be compared with: its copy, its source, or its next version.

use core::cmp::Reverse;

use super::{graph::Graph, target::Target};
use crate::{
    asset::Role,
    base::{path, sort},
    prelude::*,
};

/// How much one thing is like another, weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    is_same_kind: bool,
    is_same_part_name: bool,
    is_same_file_name: bool,
    is_same_stem: bool,
    is_same_format: bool,
    /// The letters that their files' names start with.
    shared_letters: usize,
    /// The folders that their paths end with, as those of two copies of an archive do.
    shared_folders: usize,
    is_same_size: bool,
}

impl Likeness {
    fn of(graph: &Graph, one: Target, other: Target) -> Self {
        let ours = graph.entry(one.file);
        let theirs = graph.entry(other.file);
        let own_name = path::file_name(&ours.path);
        let other_name = path::file_name(&theirs.path);
        let letters = own_name.bytes().zip(other_name.bytes());
        let folders = path::folders(&ours.path).rev().zip(path::folders(&theirs.path).rev());
        Self {
            is_same_kind: graph.kind(one) == graph.kind(other),
            is_same_part_name: graph.part(one).key == graph.part(other).key,
            is_same_file_name: own_name.eq_ignore_ascii_case(other_name),
            is_same_stem: ours.stem() == theirs.stem(),
            is_same_format: ours.format == theirs.format,
            shared_letters: letters.take_while(|(own, other)| own.eq_ignore_ascii_case(other)).count(),
            shared_folders: folders.take_while(|(own, other)| own.eq_ignore_ascii_case(other)).count(),
            is_same_size: ours.size == theirs.size,
        }
    }
}

/// Every other file, the parts of the subject's own kind, and for a picture every other, likeliest first.
pub(super) fn nearest_first(graph: &Graph, subject: Target) -> Vec<Target> {
    let is_picture = |target: Target| {
        let is_sheet = target.is_whole_file() && graph.entry(target.file).outline.has_parts();
        !is_sheet && matches!(graph.role(target), Role::Pixels | Role::SharedMaterial)
    };
    let is_offered = |&other: &Target| {
        if other.is_whole_file() {
            return other.file != subject.file;
        }
        let is_comparable =
            graph.kind(other) == graph.kind(subject) || (is_picture(subject) && is_picture(other));
        other != subject && is_comparable
    };
    let mut others: Vec<Target> = graph.targets().filter(is_offered).collect();
    sort::by_key(&mut others, |&other| Reverse(Likeness::of(graph, subject, other)));
    others
}
