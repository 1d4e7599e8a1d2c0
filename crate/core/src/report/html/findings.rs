//! Everything that the check found, counted by its sort.

use super::page::{Page, Section, is_private};
use crate::{
    base::{Severity, words::grouped},
    catalog::Cause,
};

const FINDINGS: Section = Section {
    id: "findings",
    title: "All that the check found",
    explanation: "For the record, with an example of each error and warning. Nothing more is asked of you here.",
};

/// `causes` are in the order of their codes.
pub(super) fn write(page: &mut Page, causes: &[Cause]) {
    if causes.is_empty() {
        return;
    }
    page.begin(&FINDINGS);
    page.html.markup("<dl class=\"ruled\">");
    for alike in causes.chunk_by(|a, b| a.code == b.code) {
        write_sort(page, alike);
    }
    page.html.markup("</dl>");
}

fn write_sort(page: &mut Page, alike: &[Cause]) {
    let Cause { severity, title, example, .. } = &alike[0];
    let count = grouped(alike.iter().map(|cause| cause.count).sum());
    let template = "\n<dt class=\"{}\">{}</dt><dd><b>{}</b>: {}";
    page.html.fill(template, &[severity.name(), severity.name(), title, &count]);

    let graph = page.graph;
    let may_be_named = graph.file_at(&example.file).is_some_and(|file| !is_private(graph, file));
    if *severity != Severity::Info && may_be_named {
        page.html.fill("<p class=\"quiet\"><code>{}</code>: {}</p>", &[&example.file, &example.message]);
    }
    page.html.markup("</dd>");
}
