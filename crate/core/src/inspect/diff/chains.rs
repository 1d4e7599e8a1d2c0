//! The chains that end differently in two archives.

use super::{both::Both, names::matching};
use crate::{
    base::{Name, path, sort},
    catalog::{
        Address, Linked,
        endings::{Ending, endings},
    },
    prelude::*,
};

/// How every chain of one archive ends.
#[derive(Default)]
pub struct Endings(Vec<Ending>);

impl Endings {
    /// `root` is the folder of the catalog in which the archive's paths start.
    pub fn of(catalog: Linked, root: &str) -> Self {
        Self(endings(catalog.graph, root))
    }

    fn references(&self) -> Vec<Name> {
        self.0.iter().map(|ending| Name::from(&ending.reference)).collect()
    }
}

/// What became of a chain.
#[apply(keyword)]
pub enum Shift {
    /// It was whole, and is not.
    Broke,
    /// It was not whole, and is.
    Mended,
    /// It is whole in both or in neither, but ends in another way.
    Altered,
}

/// A chain that both archives have, and that ends differently in each.
#[apply(plain_data)]
pub struct ChangedChain {
    /// `library:material`, or else `path:name`: a model's own material or surface, or a name in a scene, a MOD or a
    /// gauge.
    pub reference: String,
    /// How it ends in the old archive: a [`crate::Status`], or for a name, `found` or the code of its finding.
    pub from: &'static str,
    /// How it ends in the new.
    pub to: &'static str,
    /// Whether that is better or worse.
    pub shift: Shift,
    /// The part that it starts at.
    pub starts: Both<Address>,
}

impl ChangedChain {
    fn of(Both { old, new }: Both<&Ending>) -> Option<Self> {
        if old.status == new.status {
            return None;
        }
        let shift = match (old.is_whole, new.is_whole) {
            (true, false) => Shift::Broke,
            (false, true) => Shift::Mended,
            _ => Shift::Altered,
        };
        let starts = Both { old, new }.map(|ending| ending.start.clone());
        Some(Self { reference: new.reference.clone(), from: old.status, to: new.status, shift, starts })
    }
}

/// Those that broke come first.
pub(super) fn changed_chains(endings: &Both<Endings>) -> Vec<ChangedChain> {
    let references = endings.as_ref().map(Endings::references);
    let mut chains = Vec::new();
    for pair in matching(references.as_ref().map(Vec::as_slice)).pairs {
        let old = &endings.old.0[pair.old];
        let new = &endings.new.0[pair.new];
        chains.extend(ChangedChain::of(Both { old, new }));
    }
    sort::by_key(&mut chains, |chain| (chain.shift, path::sort_key(&chain.reference)));
    chains
}
