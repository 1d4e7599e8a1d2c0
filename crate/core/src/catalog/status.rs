//! How a chain ends.

use super::{
    edge::{Doubt, Edge, Miss},
    graph::Graph,
    target::{FileId, Target},
};
use crate::{
    asset::{Branch, Role},
    base::Code,
    prelude::*,
};

/// How the chain from a material or surface ends. Later is worse.
#[apply(keyword)]
pub enum Status {
    /// It names no texture.
    Untextured,
    /// It reaches an image.
    Textured,
    /// The map is missing, and it reaches the image that the user chose in its place.
    Substituted,
    /// No file has the map's name.
    MissingMap,
    /// The library has no such texture.
    MissingTexture,
    /// The library has no such material.
    MissingMaterial,
    /// No file has the library's name.
    MissingLibrary,
    /// A file on the way is damaged, or in a format that cannot be read.
    Unreadable,
}

impl Status {
    /// Every status, best first.
    pub const ALL: [Self; 8] = {
        use Status::*;
        [
            Textured,
            Untextured,
            Substituted,
            MissingMap,
            MissingTexture,
            MissingMaterial,
            MissingLibrary,
            Unreadable,
        ]
    };

    /// The status as reports write it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the chain gives all that it should.
    pub fn is_whole(self) -> bool {
        self <= Self::Textured
    }

    fn of_chain_broken_by(code: Code) -> Self {
        match code {
            Code::MissingMap => Self::MissingMap,
            Code::MissingTexture => Self::MissingTexture,
            Code::MissingMaterial => Self::MissingMaterial,
            Code::MissingLibrary => Self::MissingLibrary,
            _ => Self::Unreadable,
        }
    }
}

/// How a part's chain ends, or the worst of a file's. Nothing for what is not on the way to an image.
pub(crate) fn status(graph: &Graph, target: Target) -> Option<Status> {
    if target.is_whole_file() {
        return worst_in(graph, target.file);
    }
    match graph.role(target) {
        Role::Mention | Role::SharedMaterial | Role::OwnMaterial | Role::Step => Some(ending(graph, target)),
        Role::Model | Role::Pixels | Role::Aside => None,
    }
}

fn worst_in(graph: &Graph, file: FileId) -> Option<Status> {
    let is_model = graph.entry(file).kind().role() == Role::Model;
    let ending_of = |part: Target| match graph.role(part) {
        Role::Mention | Role::SharedMaterial | Role::OwnMaterial => Some(ending(graph, part)),
        // A model needs every image that it names, even one that none of its materials is known to use.
        Role::Step if is_model => Some(ending(graph, part)).filter(|status| !status.is_whole()),
        _ => None,
    };
    graph.targets_in(file).filter_map(ending_of).max()
}

pub(super) fn ending(graph: &Graph, target: Target) -> Status {
    if graph.part(target).is_damaged {
        return Status::Unreadable;
    }
    if graph.role(target) == Role::Pixels {
        return Status::Textured;
    }
    let ending_of = |edge: Edge| match (fault(graph, edge), edge.target()) {
        (Some(code), _) => Status::of_chain_broken_by(code),
        (None, Some(_)) if edge.is_substituted() => Status::Substituted,
        (None, Some(next)) => ending(graph, next),
        (None, None) => Status::Untextured,
    };
    graph.edges_on(target, Branch::TowardPixels).map(ending_of).max().unwrap_or(Status::Untextured)
}

/// The code of what keeps a reference from giving what it names.
pub(crate) fn fault(graph: &Graph, edge: Edge) -> Option<Code> {
    let is_unreadable = match edge.resolution {
        Ok(found) => {
            let is_last = found.target.is_whole_file() || graph.role(found.target) == Role::Pixels;
            edge.branch() == Branch::TowardPixels && is_last && !graph.can_draw(found.target.file)
        }
        // The part may have been in what was lost.
        Err(Miss::NoPart(file)) => !graph.entry(file).is_sound(),
        Err(Miss::NoFile) => false,
    };
    if is_unreadable { Some(Code::UnreadableTarget) } else { Some(edge.absence()?.code) }
}

/// Whether any reference that leads on from a part passes `test`.
pub(super) fn leads_to(graph: &Graph, from: Target, test: &dyn Fn(Edge) -> bool) -> bool {
    graph.edges(from).any(|edge| {
        let next_part = edge.target().filter(|next| !next.is_whole_file());
        test(edge) || next_part.is_some_and(|next| leads_to(graph, next, test))
    })
}

/// Whether a part's chain goes through a file that only stands in for another.
pub(super) fn has_stand_in(graph: &Graph, from: Target) -> bool {
    leads_to(graph, from, &|edge| matches!(edge.doubt(), Some(Doubt::StandIn(_))))
}
