//! The bound on what all the open files hold together.

use super::entry::Entry;
use crate::{asset::Format, base::limits, prelude::*};

/// How much of [`limits::RECORDS`] is taken.
#[derive(Default)]
pub(super) struct Room {
    taken: usize,
    /// The formats and sizes of files that did not fit. To count a file's records takes as long as to read them,
    /// so the like of these are refused uncounted.
    misfits: Vec<(&'static Format, u64)>,
}

impl Room {
    /// Whether anything is ruled out.
    pub fn has_refused(&self) -> bool {
        !self.misfits.is_empty()
    }

    /// Each misfit halves the size that is still tried, so only a few files are ever read in vain.
    pub fn rules_out(&self, format: &Format, size: u64) -> bool {
        self.misfits.iter().any(|&(own_format, own_size)| own_format == format && size > own_size / 2)
    }

    /// Makes room for an entry, and returns whether there was any.
    pub fn take(&mut self, entry: &Entry) -> bool {
        if entry.was_read() && self.rules_out(entry.format, entry.size) {
            return false;
        }
        let fits = entry.records() <= limits::RECORDS - self.taken;
        if fits {
            self.taken += entry.records();
        } else if entry.outline.has_parts() {
            self.misfits.push((entry.format, entry.size));
        }
        fits
    }

    pub fn free(&mut self, entry: &Entry) {
        if entry.records() > 0 {
            self.taken -= entry.records();
            self.misfits.clear();
        }
    }
}
