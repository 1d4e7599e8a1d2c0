//! The names by which surfaces know a scene's items.

use hashbrown::HashMap;

use crate::prelude::*;

/// Items of one sort, each with a number of the caller's. Letter case makes no difference.
#[derive(Default)]
pub struct ItemNames {
    numbers: HashMap<String, usize>,
    /// How many items have had each name.
    counts: HashMap<String, usize>,
}

impl ItemNames {
    /// Namesakes are told apart as `name (1)`, `name (2)` and so on. The bare name is the first one's.
    pub fn add(&mut self, name: &str, number: usize) {
        let name = name.to_ascii_lowercase();
        let count = self.counts.entry_ref(&name).or_insert(0);
        *count += 1;
        self.numbers.entry(format!("{name} ({count})")).or_insert(number);
        self.numbers.entry(name).or_insert(number);
    }

    /// Old objects name one another by their paths.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = name.to_ascii_lowercase();
        let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.replace(".lwo", "");
        self.numbers.get(&name).or(self.numbers.get(&stem)).copied()
    }
}
