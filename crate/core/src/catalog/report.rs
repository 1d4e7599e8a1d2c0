//! Every chain and every finding, for scripts.

use super::{
    graph::Graph,
    materials,
    missing::MissingMap,
    missing_objects::MissingObject,
    notice,
    overview::{self, Count},
    status::{self, Status},
    target::Target,
    verdict::Verdict,
    workspace::decisions::{self, Decisions},
};
use crate::{
    asset::{Kind, Role},
    base::{Finding, Remark},
    prelude::*,
};

/// How one `library:material` resolves.
#[apply(plain_data)]
pub struct ChainSummary {
    /// `library:material`, or for a model's own material or surface, `path:name`.
    pub reference: String,
    /// How the chain ends.
    pub status: Status,
    /// The name of the map, if the chain gets that far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// The path of the image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The slice type, for a BSL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<usize>,
    /// The user's mark on the material.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
}

/// A name in a gauge, a MOD, a LightWave clip or a scene, and what it stands for.
#[apply(plain_data)]
pub struct OtherLink {
    /// The file that holds the name.
    pub file: String,
    /// What holds it: `lines`, `setting`, `clip` or `item`.
    pub kind: Kind,
    /// The name.
    pub name: String,
    /// The path of the file that answers, if any does.
    pub target: Option<String>,
    /// Whether that file is only the user's substitute for the one that is named.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_substituted: bool,
}

/// Everything that `texeltrace check` knows.
#[apply(plain_data)]
pub struct Report {
    /// How many files, not counting folders or zips.
    pub files: usize,
    /// How many of them are in a format that is read.
    pub understood: usize,
    /// The state of things in a sentence.
    pub verdict: Verdict,
    /// Files by kind.
    pub kinds: Vec<Count<Kind>>,
    /// Materials and LightWave surfaces by how their chains end.
    pub statuses: Vec<Count<Status>>,
    /// One for each distinct `library:material`, defined or only named.
    pub chains: Vec<ChainSummary>,
    /// One for each LightWave surface.
    pub surfaces: Vec<ChainSummary>,
    /// Gauge, MOD, clip and scene links.
    pub links: Vec<OtherLink>,
    /// Most useful first.
    pub missing_maps: Vec<MissingMap>,
    /// Most wanted first.
    pub missing_objects: Vec<MissingObject>,
    /// Gravest first, then in path order.
    pub findings: Vec<Finding>,
    /// The user's marks and choices, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace: Option<Decisions>,
}

pub(super) fn report(graph: &Graph) -> Report {
    let materials = materials::counted(graph);
    let overview = overview::overview(graph, &materials, Vec::new());
    let (surfaces, shared): (Vec<Target>, Vec<Target>) =
        materials.iter().partition(|&&material| graph.role(material) == Role::OwnMaterial);
    Report {
        files: overview.files,
        understood: overview.understood,
        verdict: overview.verdict,
        kinds: overview.kinds,
        statuses: overview.statuses,
        chains: shared.into_iter().map(|material| summary(graph, material)).collect(),
        surfaces: surfaces.into_iter().map(|material| summary(graph, material)).collect(),
        links: other_links(graph),
        missing_maps: overview.missing_maps,
        missing_objects: overview.missing_objects,
        findings: notice::all_findings(graph),
        workspace: (!graph.workspace.is_empty()).then(|| decisions::decisions(graph)),
    }
}

fn summary(graph: &Graph, material: Target) -> ChainSummary {
    let mut references = graph.way_to_pixels(material).map(|edge| edge.reference);
    let map = references.find(|reference| reference.names_an_image());
    let pixels = graph.pixels_of(material);
    let slice = pixels.filter(|pixels| !pixels.is_whole_file());
    ChainSummary {
        reference: materials::qualified_name(graph, material),
        status: status::ending(graph, material),
        map: map.map(|reference| reference.name.to_string()),
        image: pixels.map(|pixels| graph.path(pixels.file).to_owned()),
        slice: slice.map(|slice| graph.part(slice).index),
        remark: graph.remarks.on(material).cloned(),
    }
}

fn other_links(graph: &Graph) -> Vec<OtherLink> {
    let edges = graph.files().flat_map(|(file, _)| graph.edges_in(file));
    let listed = edges.filter(|edge| edge.reference.rule.is_listed);
    let links = listed.map(|edge| OtherLink {
        file: graph.path(edge.from.file).to_owned(),
        kind: graph.kind(edge.from),
        name: edge.reference.name.to_string(),
        target: edge.target().map(|target| graph.path(target.file).to_owned()),
        is_substituted: edge.is_substituted(),
    });
    links.collect()
}
