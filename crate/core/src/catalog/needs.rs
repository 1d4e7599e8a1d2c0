//! Which files a view draws on, and so which a link must carry.

use super::{Address, Linked, Target, notices::Marks, resolve::Miss};
use crate::{asset::Kind, prelude::*};

impl Linked<'_> {
    /// The paths of the files that a view of `address` draws on, its own first.
    pub fn needs(self, address: &Address) -> Vec<String> {
        let Some(start) = self.locate(address) else { return Vec::new() };
        let kind = |file: usize| self.entry(file).format.kind;
        // An object is drawn whole, whichever surface is selected, and so is a gauge.
        let is_drawn_whole = matches!(kind(start.file), Kind::Object | Kind::Gauge);
        let mut pending = vec![if is_drawn_whole { Target::whole(start.file) } else { start }];
        let (mut visited, mut files) = (Marks::new(self), Vec::new());
        while let Some(target) = pending.pop() {
            if !visited.mark(target) {
                continue;
            }
            files.push(target.file);
            if target.part == 0 {
                let parts = self.entry(target.file).outline.parts.len();
                pending.extend((1..parts).map(|part| Target { part, ..target }));
            }
            if target == start || target.part == 0 {
                let is_coloured = matches!(kind(target.file), Kind::Gauge | Kind::Table);
                files.extend(is_coloured.then(|| self.palette_for(target.file)).flatten());
            }
            for (_, resolution) in self.references(target) {
                match resolution {
                    Ok(next) => pending.push(next),
                    // Without the file that was searched, the chain would break at another link.
                    Err(Miss::Part(file)) => files.push(file),
                    Err(Miss::File) => {}
                }
            }
        }
        let mut listed = Marks::new(self);
        files.retain(|&file| listed.mark(Target::whole(file)));
        files.into_iter().map(|file| self.entry(file).path.clone()).collect()
    }
}
