//! One line of a list.

use super::{
    address::Address,
    graph::Graph,
    guesses, notice,
    status::{self, Status},
    target::Target,
};
use crate::{
    asset::Kind,
    base::{Remark, Severity},
    prelude::*,
};

/// One line of a list, or one tile of a sheet.
#[apply(plain_data)]
pub struct Row {
    /// What it opens. For a folder, its path.
    pub address: Address,
    /// What it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Where it is, or what is wrong with it.
    pub note: String,
    /// The file's format.
    pub format: String,
    /// How its chain ends, or the worst of its chains.
    pub status: Option<Status>,
    /// The gravest of its own errors and warnings.
    pub severity: Option<Severity>,
    /// The user's mark on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
    /// Whether it shows a substitute or a palette of the user's choosing, and so is partly a guess.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_substituted: bool,
    /// How many folders it is shown within.
    pub depth: usize,
    /// Set where the row is a folder.
    pub folder: Option<Folder>,
}

/// A folder in the tree of files.
#[apply(plain_data)]
#[derive(Copy)]
pub struct Folder {
    /// The files below it.
    pub files: usize,
    /// Whether they are listed.
    pub is_open: bool,
}

impl Row {
    pub(crate) fn of(graph: &Graph, target: Target) -> Self {
        let entry = graph.entry(target.file);
        let status = status::status(graph, target);
        let folder = &entry.path[..entry.path.len() - entry.path.file_name().len()];
        let place = if target.is_whole_file() { folder.trim_end_matches('/') } else { &entry.path };
        // A part's broken chain already says what its findings would. A whole one may still lack its ramp.
        let shows_severity = target.is_whole_file() || status.is_none_or(Status::is_whole);
        Self {
            address: graph.address(target),
            kind: graph.kind(target),
            name: graph.title(target),
            note: place.to_owned(),
            format: entry.format_name.to_owned(),
            status,
            severity: shows_severity.then(|| gravest(graph, target)).flatten(),
            remark: graph.remarks.on(target).cloned(),
            is_substituted: !guesses::in_view_of(graph, target).is_empty(),
            depth: 0,
            folder: None,
        }
    }

    pub(super) fn of_folder(path: &str, depth: usize, folder: Folder) -> Self {
        Self {
            address: Address::new(path, ""),
            kind: Default::default(),
            name: path.rsplit('/').next().unwrap_or(path).to_owned(),
            note: String::new(),
            format: String::new(),
            status: None,
            severity: None,
            remark: None,
            is_substituted: false,
            depth,
            folder: Some(folder),
        }
    }

    pub(crate) fn noting(self, note: String) -> Self {
        Self { note, ..self }
    }
}

fn gravest(graph: &Graph, target: Target) -> Option<Severity> {
    let mut notices = Vec::new();
    if target.is_whole_file() {
        graph.targets_in(target.file).for_each(|part| notice::of_part(graph, part, &mut notices));
    } else {
        notice::of_part(graph, target, &mut notices);
    }
    let severities = notices.iter().map(|notice| notice.code.severity());
    severities.filter(|&severity| severity != Severity::Info).min()
}
