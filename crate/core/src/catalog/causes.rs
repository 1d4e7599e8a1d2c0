//! Findings, folded by cause.

use core::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    graph::Graph,
    notice::{Notice, Review},
};
use crate::{
    base::{Code, Finding, Severity, sort},
    prelude::*,
};

/// Findings with one cause.
#[apply(plain_data)]
pub struct Cause {
    /// Their code.
    pub code: Code,
    /// How much they matter.
    pub severity: Severity,
    /// The code's heading.
    pub title: String,
    /// What sets them apart from others of the code, such as a library's name; often empty.
    pub subject: String,
    /// How many findings.
    pub count: usize,
    /// In how many files.
    pub files: usize,
    /// How many of them the user has marked, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<usize>,
    /// The first of them.
    pub example: Finding,
}

/// Gravest first, and within one code, the most frequent.
pub(super) fn causes(graph: &Graph) -> Vec<Cause> {
    let mut positions = HashMap::<(Code, String), usize>::new();
    let mut groups = Vec::<Vec<Notice>>::new();
    for notice in Review::new(graph).all() {
        let position = *positions.entry((notice.code, notice.subject(graph))).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(notice);
    }
    sort::by_key(&mut groups, |notices| (notices[0].code, Reverse(notices.len())));
    groups.iter().map(|notices| cause_of(graph, notices)).collect()
}

fn cause_of(graph: &Graph, notices: &[Notice]) -> Cause {
    let first = notices[0];
    let marked = notices.iter().filter(|notice| notice.remark(graph).is_some()).count();
    Cause {
        code: first.code,
        severity: first.code.severity(),
        title: first.code.title().to_owned(),
        subject: first.subject(graph),
        count: notices.len(),
        files: notices.chunk_by(|a, b| a.target.file == b.target.file).count(),
        marked: (marked > 0).then_some(marked),
        example: first.finding(graph),
    }
}
