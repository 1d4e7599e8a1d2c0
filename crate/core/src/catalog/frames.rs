//! The frames of an image sequence. The first is found like any image, and the others lie beside it, spelled alike.

use super::{edge::Edge, graph::Graph, target::FileId};
use crate::{asset::Sequence, base::path, prelude::*};

/// The files of a sequence, as far as they follow one another without a gap.
pub(crate) struct FrameFiles {
    pub sequence: Sequence,
    /// There is at least one.
    pub files: Vec<FileId>,
}

impl FrameFiles {
    /// Nothing unless the edge names a sequence whose first frame is there.
    pub fn of(graph: &Graph, edge: Edge) -> Option<Self> {
        let sequence = sequence_of(edge)?;
        let mut files = vec![edge.file()?];
        files.extend(after_first(graph, edge).take(sequence.most_frames() - 1));
        Some(Self { sequence, files })
    }

    pub fn last_frame(&self) -> i32 {
        self.sequence.first_frame + self.files.len() as i32 - 1
    }

    /// Beyond its ends, a sequence holds still.
    pub fn at(&self, frame: i32) -> FileId {
        let first = self.sequence.first_frame;
        self.files[(frame.clamp(first, self.last_frame()) - first) as usize]
    }
}

/// The files that are numbered on from the one that an edge found, wherever its sequence is meant to end.
pub(super) fn after_first(graph: &Graph, edge: Edge) -> impl Iterator<Item = FileId> {
    let mut name = NumberedPath::of(graph, edge);
    core::iter::from_fn(move || graph.file_at(&name.as_mut()?.next()))
}

/// A substitute stands for every frame.
fn sequence_of(edge: Edge) -> Option<Sequence> {
    edge.reference.file.as_ref()?.sequence.filter(|_| !edge.is_substituted())
}

struct NumberedPath<'a> {
    before: &'a str,
    number: u64,
    digits: usize,
    after: &'a str,
}

impl<'a> NumberedPath<'a> {
    fn of(graph: &'a Graph, edge: Edge) -> Option<Self> {
        let sequence = sequence_of(edge)?;
        let path = graph.path(edge.file()?);
        let folder_length = path.len() - path::file_name(path).len();
        let (before, rest) = path.split_at_checked(folder_length + sequence.prefix_length)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number: u32 = rest[..digits].parse().ok()?;
        Some(Self { before, number: number.into(), digits, after: &rest[digits..] })
    }

    fn next(&mut self) -> String {
        self.number += 1;
        let Self { before, number, digits, after } = *self;
        format!("{before}{number:0digits$}{after}")
    }
}
