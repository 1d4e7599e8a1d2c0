//! A workspace in terms of the open files.

use hashbrown::HashMap;

use super::format::{Lack, StoredFinding};
use crate::{
    base::{Key, Remark},
    catalog::target::{FileId, Target},
    prelude::*,
};

/// What a mark is on, as one text to look up.
pub(in crate::catalog) fn topic(target: Target, finding: Option<&StoredFinding>) -> Key {
    let place = format!("{} {}", target.file.position(), target.part.position());
    match finding {
        Some(StoredFinding { code, about }) => Key::of(&format!("{place} {code} {about}")),
        None => Key::of(&place),
    }
}

/// One remark for each [`topic`].
#[derive(Default)]
pub(in crate::catalog) struct Remarks {
    positions: HashMap<Key, usize>,
    remarks: Vec<Remark>,
}

impl Remarks {
    pub fn is_empty(&self) -> bool {
        self.remarks.is_empty()
    }

    pub fn get(&self, topic: &Key) -> Option<&Remark> {
        Some(&self.remarks[*self.positions.get(topic)?])
    }

    pub fn get_mut(&mut self, topic: &Key) -> Option<&mut Remark> {
        Some(&mut self.remarks[*self.positions.get(topic)?])
    }

    pub fn insert(&mut self, topic: Key, remark: Remark) {
        self.positions.insert(topic, self.remarks.len());
        self.remarks.push(remark);
    }

    /// The one on a file or part itself.
    pub fn on(&self, target: Target) -> Option<&Remark> {
        if self.is_empty() { None } else { self.get(&topic(target, None)) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::catalog) struct Substitute {
    pub lack: Lack,
    pub target: Target,
}

/// The choices whose files are open and fit, in the workspace's order.
#[derive(Default, PartialEq)]
pub(in crate::catalog) struct Choices {
    pub picks: Vec<(Key, FileId)>,
    pub substitutes: Vec<(Key, Substitute)>,
    /// An image, and the one whose palette it takes.
    pub palettes: Vec<(FileId, FileId)>,
}
