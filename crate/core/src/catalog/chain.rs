//! Spelling a chain out, link by link.

use super::{
    edge::{Doubt, Edge, Miss},
    explain,
    finder::Finder,
    graph::Graph,
    guesses,
    link::{Candidate, Chain, Link, Outcome, Wanted},
    resolve,
    starts::{Placed, Start},
    status,
    suggest::Suggester,
    target::{FileId, Target},
};
use crate::{
    asset::{Branch, LinkRole, Role},
    base::{Code, limits, unicode::lowercase},
    prelude::*,
};

pub(crate) struct Speller<'a> {
    graph: &'a Graph,
    finder: Finder<'a>,
    suggester: Suggester<'a>,
    /// Each search for near names goes through every file.
    searches_left: usize,
}

impl<'a> Speller<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            finder: Finder::new(graph),
            suggester: Suggester::new(graph),
            searches_left: limits::LISTED_CHAINS,
        }
    }

    pub fn chain(&mut self, start: Start) -> Chain {
        let mut links = match start.placed {
            Some(placed) => self.down_to_layer(placed),
            None => vec![self.found(Target::whole(start.part.file))],
        };
        if !self.graph.kind(start.part).is_only_a_name() {
            links.push(self.found(start.part));
        }
        links.extend(start.branch.map(|branch| self.found(branch)));
        self.descend(start.last(), &mut links);
        Chain { status: status::status(self.graph, start.last()), links }
    }

    fn down_to_layer(&mut self, Placed { item, layer }: Placed) -> Vec<Link> {
        let graph = self.graph;
        let mut links = vec![self.found(Target::whole(item.file)), self.found(item)];
        for edge in graph.edges(item) {
            links.push(self.file_link(edge, layer.file).named_at(graph.path(item.file), edge.reference.span));
        }
        links.push(self.found(layer));
        links
    }

    fn descend(&mut self, from: Target, links: &mut Vec<Link>) {
        let graph = self.graph;
        for edge in graph.edges(from).filter(|edge| edge.branch() != Branch::Palette) {
            let named_here = |link: Link| link.named_at(graph.path(from.file), edge.reference.span);
            if let Some(file) = edge.file().filter(|&file| file != from.file) {
                links.push(named_here(self.file_link(edge, file)));
            }
            if edge.branch() == Branch::TowardPixels {
                links.extend(edge.file().and_then(|image| self.applied_palette(image)));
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
        if edge.is_substituted() {
            link.outcome = Outcome::Substituted;
            link.wanted = wanted(edge);
        }
        self.list_candidates(edge, file, &mut link);
        let names_an_image = edge.reference.names_an_image();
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

    fn applied_palette(&self, image: FileId) -> Option<Link> {
        let lender = self.found(Target::whole(self.graph.palette_of(image)?));
        let link = Link { role: LinkRole::Palette, outcome: Outcome::Substituted, ..lender };
        Some(link.noting(guesses::on_palette(self.graph, image)?))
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
        link.wanted = wanted(edge);
        if self.searches_left > 0 {
            self.searches_left -= 1;
            link.suggestions = self.suggester.for_link(edge);
        }
        Some(link)
    }
}

fn wanted(edge: Edge) -> Option<Wanted> {
    Some(Wanted { missing: edge.lack()?, name: lowercase(edge.reference.file_name()) })
}
