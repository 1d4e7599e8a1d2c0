//! Which name in one list stands for which in another.

use alloc::borrow::Cow;

use super::both::Both;
use crate::{
    base::{Key, Name},
    inspect::compare::align,
    prelude::*,
};

/// Two lists of names, by their positions.
pub(super) struct Matching {
    pub pairs: Vec<Both<usize>>,
    /// Those that the other list lacks.
    pub lone: Both<Vec<usize>>,
}

/// Names that are spelt alike pair up first, so that `a.tga` and `A.TGA` in one folder each find their own.
pub(super) fn matching(names: Both<&[Name]>) -> Matching {
    let lone = names.map(|names| (0..names.len()).collect());
    let mut matching = Matching { pairs: Vec::new(), lone };
    matching.pair_by(names, |name| name.bytes().into());
    matching.pair_by(names, |name| Key::of(name).as_bytes().to_vec().into());
    matching
}

type Identity = fn(&Name) -> Cow<[u8]>;

fn identities<'a>(names: &'a [Name], positions: &[usize], identity: Identity) -> Vec<Cow<'a, [u8]>> {
    positions.iter().map(|&position| identity(&names[position])).collect()
}

impl Matching {
    /// Pairs up those of the lone names that have the same identity.
    fn pair_by(&mut self, names: Both<&[Name]>, identity: Identity) {
        let lone = core::mem::take(&mut self.lone);
        let old = identities(names.old, &lone.old, identity);
        let new = identities(names.new, &lone.new, identity);
        let items = Both { old: &old, new: &new }.map(|all| all.iter().map(Cow::as_ref).collect::<Vec<_>>());
        for pair in align::pairs(&items.old, &items.new) {
            match pair {
                [Some(old), Some(new)] => self.pairs.push(Both { old: lone.old[old], new: lone.new[new] }),
                [Some(old), None] => self.lone.old.push(lone.old[old]),
                [None, Some(new)] => self.lone.new.push(lone.new[new]),
                [None, None] => {}
            }
        }
    }
}
