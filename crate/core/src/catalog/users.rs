//! Walking chains upward.

use super::{Linked, Target, notices::Marks};
use crate::{base::order, prelude::*};

impl Linked<'_> {
    /// The parts with a reference to something in one of these files that passes `test`.
    pub(crate) fn direct_users(self, files: &[usize], test: &dyn Fn(Target) -> bool) -> Vec<Target> {
        // Only the file itself, or one that asks for its name, can refer to it.
        let mut may_refer = vec![false; self.0.entries.len()];
        for same in files.chunk_by(|a, b| a == b) {
            may_refer[same[0]] = true;
            let names = self.entry(same[0]).names().filter_map(|name| self.0.names.get(&name));
            names.flat_map(|name| &name.askers).for_each(|&asker| may_refer[asker] = true);
        }
        let mut users = Vec::new();
        for &file in self.0.order.iter().filter(|&&file| may_refer[file]) {
            let entry = self.entry(file);
            let references = entry.outline.references.iter().zip(&entry.resolved);
            let leading_there = references.filter(|(_, resolution)| resolution.is_ok_and(test));
            users.extend(leading_there.map(|(reference, _)| Target { file, part: reference.from }));
        }
        users
    }

    /// Every part whose chain passes through `target`, or through any part of it if it is a file. Nearest first.
    pub(crate) fn users(self, target: Target) -> Vec<Target> {
        let (mut reached, mut users, mut files) = (Marks::new(self), Vec::new(), vec![target.file]);
        let parts = self.entry(target.file).outline.parts.len();
        for part in if target.part == 0 { 0..parts } else { target.part..target.part + 1 } {
            reached.mark(Target { file: target.file, part });
        }
        while !files.is_empty() {
            let mut step = self.direct_users(&files, &|next| reached.has(next));
            step.retain(|&user| reached.mark(user));
            files = step.iter().map(|user| user.file).collect();
            users.extend(order::sorted(step, |a, b| self.part(*a).kind.cmp(&self.part(*b).kind)));
        }
        users
    }
}
