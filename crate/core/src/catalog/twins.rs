//! Parts that many files repeat, as nearly every library does its ramps.

use super::{graph::Graph, target::Target};
use crate::{base::sort, prelude::*};

/// Puts parts in order of name, and keeps the first of those that have the same name and content.
pub(super) fn keep_one_of_each(graph: &Graph, targets: &mut Vec<Target>) {
    let identity = |target: &Target| {
        let part = graph.part(*target);
        (&part.key, part.checksum)
    };
    sort::by_key(targets, identity);
    targets.dedup_by(|later, first| {
        let is_known = graph.part(*first).checksum.is_some();
        is_known && identity(later) == identity(first)
    });
}
