//! How every chain ends, in words that outlast the catalog. A substitute is the user's, and mends no archive.

use super::{
    address::Address,
    edge::Edge,
    graph::Graph,
    materials,
    status::{self, Status},
    target::{FileId, Target},
};
use crate::{
    asset::{Branch, Role},
    base::{Code, sort},
    prelude::*,
};

/// The status of a name that leads where it should, but not toward an image.
const FOUND: &str = "found";

/// How the chain from one material, surface, or name of a file ends.
pub(crate) struct Ending {
    /// `library:material`, or else `path:name`.
    pub reference: String,
    /// A [`Status`], a finding's code, or `found`.
    pub status: &'static str,
    pub is_whole: bool,
    /// The part that the chain starts at.
    pub start: Address,
}

/// Every material and surface, and every name in a scene, a MOD or a gauge. Paths start after `root`.
pub(crate) fn endings(graph: &Graph, root: &str) -> Vec<Ending> {
    let walk = Walk { graph, root };
    let materials = materials::counted(graph).into_iter();
    let mut endings: Vec<Ending> = materials.map(|material| walk.of_material(material)).collect();
    for (file, _) in graph.files() {
        endings.append(&mut walk.of_names_in(file));
    }
    endings
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    graph: &'a Graph,
    root: &'a str,
}

impl Walk<'_> {
    fn without_root(self, path: &str) -> &str {
        path.strip_prefix(self.root).unwrap_or(path)
    }

    fn address(self, part: Target) -> Address {
        let mut address = self.graph.address(part);
        if !self.root.is_empty() {
            address.path = self.without_root(&address.path).to_owned();
        }
        address
    }

    fn of_material(self, material: Target) -> Ending {
        let mut reference = materials::qualified_name(self.graph, material);
        if self.graph.role(material) == Role::OwnMaterial {
            reference = self.without_root(&reference).to_owned();
        }
        let status = match status::ending(self.graph, material) {
            Status::Substituted => Status::MissingMap,
            status => status,
        };
        Ending {
            reference,
            status: status.name(),
            is_whole: status.is_whole(),
            start: self.address(material),
        }
    }

    /// A name that is repeated counts once, at its worst.
    fn of_names_in(self, file: FileId) -> Vec<Ending> {
        let mut endings: Vec<Ending> =
            self.graph.edges_in(file).filter_map(|edge| self.of_name(edge)).collect();
        sort::by(&mut endings, |a, b| a.reference.cmp(&b.reference).then(a.is_whole.cmp(&b.is_whole)));
        endings.dedup_by(|later, first| later.reference == first.reference);
        endings
    }

    fn of_name(self, edge: Edge) -> Option<Ending> {
        // A name on the way to an image decides a material's ending already.
        if !edge.reference.rule.is_listed || edge.branch() == Branch::TowardPixels {
            return None;
        }
        let fault = edge.code_of_substituted().or_else(|| status::fault(self.graph, edge));
        let start = self.address(edge.from);
        Some(Ending {
            reference: [&start.path, ":", edge.reference.file_name()].concat(),
            status: fault.map_or(FOUND, Code::name),
            is_whole: fault.is_none(),
            start,
        })
    }
}
