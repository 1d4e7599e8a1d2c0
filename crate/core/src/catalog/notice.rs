//! A finding before it is put into words. An archive has thousands, of which few are ever shown.

use super::{
    edge::{Doubt, Edge},
    explain,
    graph::Graph,
    marks::Marks,
    status,
    target::{FileId, Target},
    workspace::{bound, format::StoredFinding},
};
use crate::{
    asset::{Kind, Repeats},
    base::{Code, Finding, Key, Remark, sort},
    prelude::*,
};

#[derive(Clone, Copy)]
pub(super) struct Notice {
    pub code: Code,
    pub target: Target,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A position among the findings of the file's reader.
    Reader(usize),
    /// A position among the part's references.
    Reference(usize),
    /// This file is preferred to the target.
    Rival(FileId),
    Repeat,
    Unused,
}

impl Notice {
    fn edge(self, graph: &Graph) -> Option<Edge<'_>> {
        let Origin::Reference(position) = self.origin else { return None };
        graph.edges(self.target).nth(position)
    }

    /// What sets it apart from others of its code. Those with one subject have one cause.
    pub fn subject(self, graph: &Graph) -> String {
        let Some(edge) = self.edge(graph) else { return String::new() };
        match (self.code, edge.file(), edge.absence()) {
            (Code::UnreadableTarget, Some(file), _) => graph.path(file).to_owned(),
            (_, _, Some(absence)) => (absence.subject)(edge.reference),
            _ => String::new(),
        }
    }

    /// What it is known by within its part, however its file is rearranged and whatever other files are open.
    pub fn identity(self, graph: &Graph) -> StoredFinding {
        let about = match self.origin {
            Origin::Reader(position) => &graph.entry(self.target.file).findings[position].message,
            _ => self.edge(graph).map_or("", |edge| &edge.reference.name),
        };
        StoredFinding { code: self.code.name().to_owned(), about: about.to_owned() }
    }

    pub fn topic(self, graph: &Graph) -> Key {
        bound::topic(self.target, Some(&self.identity(graph)))
    }

    pub fn remark(self, graph: &Graph) -> Option<&Remark> {
        if graph.remarks.is_empty() { None } else { graph.remarks.get(&self.topic(graph)) }
    }

    pub fn finding(self, graph: &Graph) -> Finding {
        Finding { remark: self.remark(graph).cloned().map(Box::new), ..self.unmarked(graph) }
    }

    fn unmarked(self, graph: &Graph) -> Finding {
        let entry = graph.entry(self.target.file);
        let part = graph.part(self.target);
        let edge = self.edge(graph);
        let message = match self.origin {
            Origin::Reader(position) => return entry.findings[position].clone(),
            Origin::Reference(_) => edge.map(|edge| describe_edge(graph, edge)).unwrap_or_default(),
            Origin::Rival(rival) => {
                format!("{} has the same name and comes first, unless this one is nearer.", graph.path(rival))
            }
            Origin::Repeat => describe_repeat(graph, self.target),
            Origin::Unused => {
                let (_, describe) = part.kind.when_unused();
                describe(&graph.title(self.target))
            }
        };
        let span = edge.map_or(part.span, |edge| edge.reference.span);
        Finding::new(self.code, &entry.path, span, part.line, message)
    }
}

fn describe_edge(graph: &Graph, edge: Edge) -> String {
    match status::fault(graph, edge) {
        Some(_) => explain::why_broken(graph, edge),
        None => explain::why_doubtful(graph, edge).unwrap_or_default(),
    }
}

fn describe_repeat(graph: &Graph, target: Target) -> String {
    let part = graph.part(target);
    let used = if part.kind.repeats() == Repeats::LastCounts { "last" } else { "first" };
    format!("The {} \"{}\" is defined again; the {used} is used.", part.kind, part.name)
}

/// What one part, or a file apart from its parts, gives cause for without regard to other files' needs.
pub(super) fn of_part(graph: &Graph, target: Target, notices: &mut Vec<Notice>) {
    let mut add = |code: Code, origin: Origin| notices.push(Notice { code, target, origin });
    if target.is_whole_file() {
        for (position, finding) in graph.entry(target.file).findings.iter().enumerate() {
            add(finding.code, Origin::Reader(position));
        }
    }
    for (position, edge) in graph.edges(target).enumerate() {
        let doubt = match edge.doubt() {
            Some(Doubt::StandIn(_)) => Some(Code::Substituted),
            Some(Doubt::ShortName) => Some(Code::ShortName),
            Some(Doubt::Substitute) | None => edge.code_of_substituted(),
        };
        if let Some(code) = status::fault(graph, edge).or(doubt) {
            add(code, Origin::Reference(position));
        }
    }
    if is_repeat(graph, target) {
        add(Code::DuplicateName, Origin::Repeat);
    }
}

fn is_repeat(graph: &Graph, target: Target) -> bool {
    let entry = graph.entry(target.file);
    let part = graph.part(target);
    let mut earlier = entry.earlier_namesakes(target.part).iter();
    match part.kind.repeats() {
        Repeats::AreOrdinary => false,
        Repeats::FirstSpellingCounts => earlier.any(|&other| entry.outline.part(other).name == part.name),
        Repeats::FirstCounts | Repeats::LastCounts => earlier.next().is_some(),
    }
}

/// Gathers notices with the whole catalog in view.
pub(super) struct Review<'a> {
    graph: &'a Graph,
    used: Marks,
    open_kinds: Vec<Kind>,
}

impl<'a> Review<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut open_kinds = Vec::new();
        for (_, entry) in graph.files() {
            if !open_kinds.contains(&entry.kind()) {
                open_kinds.push(entry.kind());
            }
        }
        Self { graph, used: Marks::used(graph), open_kinds }
    }

    /// Every notice, in path order.
    pub fn all(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        for (file, _) in self.graph.files() {
            self.of_file(file, &mut notices);
        }
        notices
    }

    pub fn of_file(&self, file: FileId, notices: &mut Vec<Notice>) {
        let graph = self.graph;
        let whole = Target::whole(file);
        for target in graph.targets_in(file) {
            of_part(graph, target, notices);
        }
        if let Some(rival) = graph.node(file).rival {
            notices.push(Notice { code: Code::Shadowed, target: whole, origin: Origin::Rival(rival) });
            if !self.used.has(whole) {
                return;
            }
        }
        for target in graph.targets_in(file).filter(|&target| self.is_unused(target)) {
            let (code, _) = graph.kind(target).when_unused();
            notices.push(Notice { code, target, origin: Origin::Unused });
            if target == whole {
                return;
            }
        }
    }

    fn is_unused(&self, target: Target) -> bool {
        let meant_for = self.graph.part(target).meant_for;
        !self.used.has(target)
            && meant_for.iter().any(|kind| self.open_kinds.contains(kind))
            && self.graph.entry(target.file).has_content()
    }
}

/// Every finding, gravest first and then in path order.
pub(super) fn all_findings(graph: &Graph) -> Vec<Finding> {
    let mut notices = Review::new(graph).all();
    sort::by_key(&mut notices, |notice| notice.code.severity());
    notices.into_iter().map(|notice| notice.finding(graph)).collect()
}

/// The gravest `most` findings of a file, or of one part and the file that holds it, and how many others it has.
pub(crate) fn findings_of(graph: &Graph, target: Target, most: usize) -> (Vec<Finding>, usize) {
    let mut notices = Vec::new();
    Review::new(graph).of_file(target.file, &mut notices);
    if !target.is_whole_file() {
        notices.retain(|notice| notice.target.is_whole_file() || notice.target == target);
    }
    sort::by_key(&mut notices, |notice| notice.code);
    let findings = notices.iter().take(most).map(|notice| notice.finding(graph));
    (findings.collect(), notices.len().saturating_sub(most))
}
