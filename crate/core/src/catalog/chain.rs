//! Spelling a chain out, link by link.

use super::{
    edge::{Doubt, Edge, Miss},
    explain,
    finder::Finder,
    graph::Graph,
    link::{Candidate, Chain, Link, Outcome},
    resolve, status, suggest,
    target::{FileId, Target},
};
use crate::{
    asset::{Branch, LinkRole, Role, WantedPart},
    base::{Code, limits},
    prelude::*,
};

/// Where one chain starts.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub part: Target,
    /// Which way it goes, from a part that has a chain for each of its references.
    branch: Option<Target>,
}

impl Start {
    pub fn last(self) -> Target {
        self.branch.unwrap_or(self.part)
    }
}

/// Whether anything is wrong with a part, or on any way that leads on from it.
fn is_broken(graph: &Graph, part: Target) -> bool {
    let is_amiss = |edge: Edge| status::fault(graph, edge).is_some() || edge.doubt().is_some();
    let has_bad_ending = status::status(graph, part).is_some_and(|status| !status.is_whole());
    has_bad_ending || graph.part(part).is_damaged || status::leads_to(graph, part, &is_amiss)
}

/// The chains of a part, or those that a file's parts start.
pub(crate) fn starts(graph: &Graph, target: Target) -> Vec<Start> {
    if !target.is_whole_file() {
        return starts_at(graph, target);
    }
    let has_chain = |&part: &Target| graph.kind(part).starts_chains() && graph.edges(part).next().is_some();
    graph.targets_in(target.file).filter(has_chain).flat_map(|part| starts_at(graph, part)).collect()
}

fn starts_at(graph: &Graph, part: Target) -> Vec<Start> {
    if graph.role(part) == Role::OwnMaterial && graph.edges(part).next().is_some() {
        graph.edges(part).map(|edge| Start { part, branch: edge.target() }).collect()
    } else {
        vec![Start { part, branch: None }]
    }
}

/// Keeps `most` items, those whose part is broken first, and returns how many it dropped.
pub(crate) fn keep_broken_first<T: Copy>(
    graph: &Graph,
    items: &mut Vec<T>,
    most: usize,
    part_of: fn(T) -> Target,
) -> usize {
    let excess = items.len().saturating_sub(most);
    if excess > 0 {
        let sound: Vec<_> = items.extract_if(.., |item| !is_broken(graph, part_of(*item))).collect();
        items.extend(sound);
        items.truncate(most);
    }
    excess
}

pub(crate) struct Speller<'a> {
    graph: &'a Graph,
    finder: Finder<'a>,
    /// Each search for near names goes through every file.
    searches_left: usize,
}

impl<'a> Speller<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, finder: Finder::new(graph), searches_left: limits::LISTED_CHAINS }
    }

    pub fn chain(&mut self, start: Start) -> Chain {
        let mut links = vec![self.found(Target::whole(start.part.file))];
        if !self.graph.kind(start.part).is_only_a_name() {
            links.push(self.found(start.part));
        }
        links.extend(start.branch.map(|branch| self.found(branch)));
        self.descend(start.last(), &mut links);
        Chain { status: status::status(self.graph, start.last()), links }
    }

    fn descend(&mut self, from: Target, links: &mut Vec<Link>) {
        let graph = self.graph;
        for edge in graph.edges(from).filter(|edge| edge.branch() != Branch::Palette) {
            let named_here = |link: Link| link.named_at(graph.path(from.file), edge.reference.span);
            if let Some(file) = edge.file().filter(|&file| file != from.file) {
                links.push(named_here(self.file_link(edge, file)));
            }
            match edge.target() {
                None => links.extend(self.missing(edge).map(named_here)),
                Some(next) if next.is_whole_file() => {}
                Some(next) => {
                    // The name of an image says nothing of its parts, so those keep their own bytes.
                    let is_named = graph.role(next) != Role::Pixels;
                    links.push(if is_named { named_here(self.found(next)) } else { self.found(next) });
                    self.descend(next, links);
                }
            }
        }
    }

    fn found(&self, target: Target) -> Link {
        let part = self.graph.part(target);
        let mut link = Link::new(LinkRole::Is(part.kind), self.graph.title(target), Outcome::Found);
        link.target = Some(self.graph.address(target));
        if !target.is_whole_file() {
            link = link.named_at(self.graph.path(target.file), part.span);
        }
        if part.is_damaged {
            link.outcome = Outcome::Unreadable;
            link = link.noting("Its definition is damaged or not understood.");
        }
        link
    }

    fn file_link(&mut self, edge: Edge, file: FileId) -> Link {
        let mut link = self.found(Target::whole(file));
        self.list_candidates(edge, file, &mut link);
        let names_an_image =
            edge.branch() == Branch::TowardPixels && !matches!(edge.reference.part, WantedPart::Named(..));
        if names_an_image && !self.graph.can_draw(file) {
            link.outcome = Outcome::Unreadable;
            return link.noting(explain::why_unreadable(self.graph, file));
        }
        if let Some(Doubt::StandIn(_)) = edge.doubt() {
            link.outcome = Outcome::StandIn;
        }
        match explain::why_doubtful(self.graph, edge) {
            Some(doubt) => link.noting(doubt),
            None if names_an_image => link.noting(format!("Named as \"{}\".", edge.reference.name)),
            None => link,
        }
    }

    fn list_candidates(&mut self, edge: Edge, winner: FileId, link: &mut Link) {
        let graph = self.graph;
        let Some(request) = resolve::request(graph, edge.from.file, edge.reference) else { return };
        let (losers, total) = self.finder.losers(request, winner, limits::LISTED_CANDIDATES - 1);
        if losers.is_empty() {
            return;
        }
        let candidate =
            |file, reason: &str| Candidate { path: graph.path(file).to_owned(), reason: reason.to_owned() };
        link.outcome = Outcome::Chosen;
        link.choice = request.wanted.choice().to_owned();
        link.candidates.push(candidate(winner, ""));
        link.candidates.extend(losers.iter().map(|loser| candidate(loser.file, loser.reason)));
        link.more_candidates = total - losers.len();
    }

    fn missing(&mut self, edge: Edge) -> Option<Link> {
        let role = edge.absence()?.role;
        let name = match (edge.resolution, role) {
            (Err(Miss::NoFile), _) => edge.reference.file_name().to_owned(),
            (_, LinkRole::Is(kind)) if kind.is_numbered() => format!("{kind} {}", edge.reference.part_name()),
            _ => edge.reference.part_name().to_owned(),
        };
        let is_unreadable = status::fault(self.graph, edge) == Some(Code::UnreadableTarget);
        let outcome = if is_unreadable { Outcome::Unreadable } else { Outcome::Missing };
        let mut link = Link::new(role, name, outcome).noting(explain::why_broken(self.graph, edge));
        if self.searches_left > 0 {
            self.searches_left -= 1;
            link.suggestions = suggest::near_names(self.graph, edge);
        }
        Some(link)
    }
}
