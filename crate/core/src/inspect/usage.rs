//! How much a file or part is used.

use core::fmt;

use hashbrown::HashSet;

use crate::{
    asset::Kind,
    base::words::{counted, listed},
    catalog::{Count, Graph, Target},
    prelude::*,
};

/// The users of something, by what they are counted as. It is written as `2 textures, 1 model`.
#[apply(worded)]
pub struct Usage(pub Vec<Count<&'static str>>);

impl Usage {
    pub(super) fn of(graph: &Graph, users: &[Target]) -> Self {
        let counts =
            Kind::USERS.into_iter().map(|(kind, name)| Count { name, count: count_of(kind, graph, users) });
        Self(counts.filter(|count| count.count > 0).collect())
    }
}

fn count_of(kind: Kind, graph: &Graph, users: &[Target]) -> usize {
    let of_kind = users.iter().filter(|&&user| graph.kind(user) == kind);
    if kind.uses_for_its_file() {
        of_kind.map(|user| user.file).collect::<HashSet<_>>().len()
    } else {
        of_kind.count()
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listed(self.0.iter().map(|users| counted(users.count, users.name))))
    }
}
