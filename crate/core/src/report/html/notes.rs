//! The sender's questions, other marks and choices.

use super::{
    page::{Page, Section},
    pictures::Subject,
};
use crate::{
    base::{Mark, limits, sort, words::counted},
    catalog::{Decision, DecisionKind, Graph, Standing, Target},
    prelude::*,
};

pub(super) const QUESTIONS: Section =
    Section { id: "questions", title: "Questions", explanation: "The sender marked these to ask about." };

pub(super) const OTHERS: Section = Section {
    id: "notes",
    title: "Notes and choices",
    explanation: "What the sender has looked at, and what is shown in place of what. No file was changed.",
};

/// The entries of a workspace that bear on the files in the report.
pub(super) struct Notes {
    pub questions: Vec<Decision>,
    /// Those with a note come first.
    pub others: Vec<Decision>,
    /// How many do not bear on them. They may be about another archive altogether.
    pub idle: usize,
}

impl Notes {
    pub fn among(graph: &Graph, decisions: Vec<Decision>) -> Self {
        let mut notes = Self { questions: Vec::new(), others: Vec::new(), idle: 0 };
        for decision in decisions {
            let is_in_focus =
                target_of(graph, &decision).is_some_and(|target| graph.is_in_focus(target.file));
            if decision.standing != Standing::InForce || !is_in_focus {
                notes.idle += 1;
            } else if decision.remark.as_ref().is_some_and(|remark| remark.mark == Mark::Ask) {
                notes.questions.push(decision);
            } else {
                notes.others.push(decision);
            }
        }
        sort::by(&mut notes.others, |a, b| is_bare_mark(a).cmp(&is_bare_mark(b)));
        notes
    }
}

fn is_bare_mark(decision: &Decision) -> bool {
    decision.remark.as_ref().is_some_and(|remark| remark.note.is_empty())
}

fn target_of(graph: &Graph, decision: &Decision) -> Option<Target> {
    graph.locate(decision.address.as_ref()?)
}

pub(super) fn write_questions(page: &mut Page, questions: &[Decision]) {
    if questions.is_empty() {
        return;
    }
    page.begin(&QUESTIONS);
    for (position, question) in questions.iter().enumerate().take(limits::REPORT_NOTES) {
        page.html.markup("\n<article><div>");
        write_subject_and_note(page, question);
        page.html.markup("</div><div class=\"pictures\">");
        if position < limits::REPORT_DETAILED_FILES
            && let Some(target) = target_of(page.graph, question)
        {
            write_picture(page, target);
        }
        page.html.markup("</div></article>");
    }
    page.cut_short(&QUESTIONS, questions.len().saturating_sub(limits::REPORT_NOTES));
}

/// A part that has no picture of its own is shown in its file's.
fn write_picture(page: &mut Page, target: Target) {
    let graph = page.graph;
    let subject = if graph.kind(target).has_tile() {
        Subject::plain(target)
    } else {
        Subject::within(graph, target.file, Some(target))
    };
    page.pictures.add(&mut page.html, subject, &graph.title(subject.target));
}

pub(super) fn write_others(page: &mut Page, others: &[Decision]) {
    if others.is_empty() {
        return;
    }
    page.begin(&OTHERS);
    page.html.markup("<dl class=\"ruled\">");
    for decision in others.iter().take(limits::REPORT_NOTES) {
        page.html.fill("\n<dt>{}</dt><dd>", &[label(decision)]);
        write_subject_and_note(page, decision);
        page.html.markup("</dd>");
    }
    page.html.markup("</dl>");
    page.cut_short(&OTHERS, others.len().saturating_sub(limits::REPORT_NOTES));
}

fn label(decision: &Decision) -> &'static str {
    match (&decision.remark, decision.kind) {
        (Some(remark), _) => remark.mark.words(),
        (None, DecisionKind::Pick) => "preferred",
        (None, kind) => kind.into(),
    }
}

fn write_subject_and_note(page: &mut Page, decision: &Decision) {
    let html = &mut page.html;
    html.fill("<p><bdi>{}</bdi></p>", &[&decision.text]);
    let note = decision.remark.as_ref().map_or("", |remark| &remark.note);
    let end = note.char_indices().nth(limits::REPORT_NOTE_LETTERS).map_or(note.len(), |(end, _)| end);
    let (shown, rest) = note.split_at(end);
    if !shown.is_empty() {
        html.quote(shown);
    }
    if !rest.is_empty() {
        html.fill(
            "<p class=\"quiet\">The note goes on for {}.</p>",
            &[&counted(rest.chars().count(), "letter")],
        );
    }
}
