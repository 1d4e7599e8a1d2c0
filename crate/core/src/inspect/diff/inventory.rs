//! The list of an archive's files.

use crate::{
    base::{Code, Name, limits},
    catalog::{Entry, Linked},
    prelude::*,
};

/// What is known of a file before it is read.
pub struct ListedFile {
    /// With `/` between folders.
    pub path: Name,
    /// A sentence on why it cannot be read, where that is known already. It may then be a folder or a zip.
    pub fault: Option<String>,
}

/// One archive's files.
pub struct Inventory {
    /// In any order.
    pub files: Vec<ListedFile>,
    /// Whether a folder around all the files may be mere packaging, as it is in many a zip.
    pub may_be_wrapped: bool,
}

impl Inventory {
    /// The files of a catalog, which does not know how they were packed.
    pub fn of(catalog: Linked) -> Self {
        let listed = |entry: &Entry| ListedFile { path: entry.path.clone(), fault: fault_of(entry) };
        Self { files: catalog.graph.files().map(|(_, entry)| listed(entry)).collect(), may_be_wrapped: true }
    }

    /// The folders in which its paths may start, outermost first. Each but the first, empty one ends in `/`.
    pub(super) fn possible_roots(&self) -> Vec<&str> {
        let mut roots = vec![""];
        let Some(first) = self.files.first().filter(|_| self.may_be_wrapped) else { return roots };
        let folders = first.path.match_indices('/').map(|(slash, _)| &first.path[..=slash]);
        let holds_all = |folder: &&str| self.files.iter().all(|file| file.path.starts_with(folder));
        roots.extend(folders.take(limits::WRAPPING_FOLDERS).take_while(holds_all));
        roots
    }

    /// Every path, as seen from one of those folders.
    pub(super) fn paths_within(&self, root: &str) -> Vec<Name> {
        self.files.iter().map(|file| within(&file.path, root)).collect()
    }
}

/// A file that is past a limit of the catalog's can still be compared byte by byte.
fn fault_of(entry: &Entry) -> Option<String> {
    let refusal = entry.first_error().filter(|error| !entry.was_read() && error.code != Code::Limit)?;
    Some(refusal.message.clone())
}

fn within(path: &Name, root: &str) -> Name {
    if root.is_empty() {
        return path.clone();
    }
    let depth = root.matches('/').count();
    let bytes = path.bytes().splitn(depth + 1, |&byte| byte == b'/').last().unwrap_or_default();
    Name::with_text(bytes, &path[root.len()..])
}
