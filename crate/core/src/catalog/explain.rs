//! Sentences on why a reference gives nothing, or perhaps not what was meant.

use super::{
    edge::{Doubt, Edge, Miss},
    entry::Condition,
    graph::Graph,
    target::FileId,
};
use crate::prelude::*;

/// Why a file that is present gives nothing to draw.
pub(crate) fn why_unreadable(graph: &Graph, file: FileId) -> String {
    let entry = graph.entry(file);
    let path = &entry.path;
    let Some(error) = entry.first_error() else {
        return format!("{path} is present, but its format ({}) cannot be read here.", entry.format_name);
    };
    let state = match entry.condition {
        Condition::Encrypted | Condition::Unread => "was not read",
        _ => "damaged",
    };
    format!("{path} is present but {state}. {}", error.message)
}

/// What was searched for, and where.
pub(crate) fn why_broken(graph: &Graph, edge: Edge) -> String {
    let searched = match edge.resolution {
        Ok(found) => return why_unreadable(graph, found.target.file),
        Err(Miss::NoPart(file)) if !graph.entry(file).is_sound() => {
            return format!("\"{}\" was not found. {}", edge.reference.name, why_unreadable(graph, file));
        }
        Err(Miss::NoPart(file)) => graph.path(file),
        Err(Miss::NoFile) => "",
    };
    edge.absence().map(|absence| (absence.explain)(edge.reference, searched)).unwrap_or_default()
}

pub(crate) fn why_doubtful(graph: &Graph, edge: Edge) -> Option<String> {
    let path = graph.path(edge.file()?);
    let name = &edge.reference.name;
    Some(match edge.doubt()? {
        Doubt::StandIn(preference) => {
            format!("{path} stands in for \"{name}\", although {}.", preference.shortfall)
        }
        Doubt::Substitute => {
            let substitute = graph.address(edge.target()?).in_words();
            format!("\"{name}\" is missing. What shows is only a substitute: {substitute}.")
        }
        Doubt::ShortName => {
            format!("{path} is taken for \"{name}\" by its DOS short name: no other file fits.")
        }
    })
}
