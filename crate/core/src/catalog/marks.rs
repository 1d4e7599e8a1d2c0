//! A set of files and parts, for walks over the graph.

use super::{frames, graph::Graph, target::Target};
use crate::prelude::*;

/// One flag for each part of each file.
pub(super) struct Marks {
    /// By file: where its flags start.
    starts: Vec<usize>,
    flags: Vec<bool>,
}

impl Marks {
    pub fn none(graph: &Graph) -> Self {
        let mut starts = vec![0; graph.nodes.len()];
        let mut total = 0;
        for &file in &graph.in_path_order {
            starts[file.position()] = total;
            total += graph.entry(file).outline.parts().len();
        }
        Self { starts, flags: vec![false; total] }
    }

    /// Everything that a reference stands for, and the files that hold such a part for another.
    pub fn used(graph: &Graph) -> Self {
        let mut used = Self::none(graph);
        for &file in &graph.in_path_order {
            for found in graph.node(file).resolutions.iter().flatten() {
                used.mark(found.target);
                if found.target.file != file {
                    used.mark(Target::whole(found.target.file));
                }
            }
        }
        for &(_, lender) in &graph.choices.palettes {
            used.mark(Target::whole(lender));
        }
        used.mark_later_frames(graph);
        used
    }

    /// Many parts may name one sequence, which is walked once.
    fn mark_later_frames(&mut self, graph: &Graph) {
        let mut walked = Self::none(graph);
        let files = graph.in_path_order.iter().filter(|&&file| graph.entry(file).outline.names_a_sequence());
        for edge in files.flat_map(|&file| graph.edges_in(file)) {
            for frame in frames::after_first(graph, edge).map(Target::whole) {
                if !walked.mark(frame) {
                    break;
                }
                self.mark(frame);
            }
        }
    }

    /// Sets a flag, and returns whether it was clear.
    pub fn mark(&mut self, target: Target) -> bool {
        let position = self.position(target);
        !core::mem::replace(&mut self.flags[position], true)
    }

    pub fn has(&self, target: Target) -> bool {
        self.flags[self.position(target)]
    }

    fn position(&self, target: Target) -> usize {
        self.starts[target.file.position()] + target.part.position()
    }
}
