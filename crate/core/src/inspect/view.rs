//! All that the page shows of one file or part, apart from its pixels.

use super::{body::Body, chains, files::Files, look::Look, usage::Usage};
use crate::{
    asset::Fact,
    base::{Finding, Span, limits, words::grouped},
    catalog::{Chain, Row, Target, notice, starts, users},
    prelude::*,
};

/// The users that a view names. It counts them all, and a list reaches the rest.
const MOST_USERS: usize = 12;

/// One file or part.
#[apply(plain_data)]
pub struct View {
    /// What it is.
    pub row: Row,
    /// The size of its file in bytes.
    pub size: f64,
    /// The bytes that define it.
    pub span: Span,
    /// How to show it.
    pub body: Body,
    /// Its properties.
    pub facts: Vec<Fact>,
    /// The chains that start at it.
    pub chains: Vec<Chain>,
    /// How many chains [`limits::LISTED_CHAINS`] left out. Broken ones are kept first.
    pub more_chains: usize,
    /// Its findings, gravest first.
    pub findings: Vec<Finding>,
    /// How many findings [`limits::LISTED_FINDINGS`] left out.
    pub more_findings: usize,
    /// The nearest few of the parts whose chains pass through it.
    pub users: Vec<Row>,
    /// All of those, counted by kind.
    pub usage: Usage,
}

impl View {
    pub(super) fn of(files: Files, target: Target, look: &Look) -> Self {
        let graph = files.graph;
        let described = files.meant_by(target);
        let users = users::users(graph, described);
        let mut starts = starts::of(graph, target);
        let more_chains =
            starts::keep_broken_first(graph, &mut starts, limits::LISTED_CHAINS, starts::Start::last);
        let (findings, more_findings) = notice::findings_of(graph, target, limits::LISTED_FINDINGS);
        Self {
            row: Row::of(graph, target),
            size: graph.entry(target.file).size as f64,
            span: graph.part(target).span,
            body: Body::of(files, target, look).unwrap_or_else(|error| Body::nothing(error.to_string())),
            facts: first_facts(files, described, look),
            chains: chains::spell(files, &starts),
            more_chains,
            findings,
            more_findings,
            usage: Usage::of(graph, &users),
            users: users.into_iter().take(MOST_USERS).map(|user| Row::of(graph, user)).collect(),
        }
    }
}

/// The facts that a view has room for, and one that counts the rest.
fn first_facts(files: Files, target: Target, look: &Look) -> Vec<Fact> {
    // The body says why a file cannot be opened.
    let Ok(opened) = files.open(target.file) else { return Vec::new() };
    let mut facts = opened.document.facts_at(files.graph.part(target), look.shaping.frame);
    let excess = facts.len().saturating_sub(limits::LISTED_FACTS);
    if excess > 0 {
        facts.truncate(limits::LISTED_FACTS);
        facts.push(Fact::new("Not listed", format!("{} more, which the file's bytes show", grouped(excess))));
    }
    let path = files.graph.path(target.file);
    facts.into_iter().map(|fact| fact.in_file(path)).collect()
}
