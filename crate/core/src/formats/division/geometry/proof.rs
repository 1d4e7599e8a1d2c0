//! Settling what each candidate is. What a tag is proved to mean holds for the whole file, so all the candidates
//! of one tag are weighed together.

use hashbrown::HashMap;

use super::{
    layout::Layout,
    likely,
    meaning::Doubt,
    proved::{Primitive, Topology},
    search::{Candidate, Found},
};
use crate::prelude::*;

/// A primitive, or why there is none, for each candidate.
pub fn prove(file: &[u8], found: &Found) -> Vec<Result<Primitive, Doubt>> {
    let usages: Vec<_> = found.candidates.iter().map(|candidate| Usage::of(file, candidate)).collect();
    let mut tags = Tags::default();
    for (candidate, &usage) in found.candidates.iter().zip(&usages) {
        tags.weigh_vertices(file, candidate, usage);
    }
    for candidate in &found.candidates {
        tags.weigh_container(candidate);
    }
    found.candidates.iter().zip(usages).map(|(candidate, usage)| tags.settle(candidate, usage)).collect()
}

/// What a mesh's indices say of its pool.
#[derive(Clone, Copy)]
struct Usage {
    /// One more than the highest index.
    needed: usize,
    /// How many different indices there are.
    used: usize,
}

impl Usage {
    fn of(file: &[u8], candidate: &Candidate) -> Option<Self> {
        if candidate.lists.is_empty() {
            return None;
        }
        let mut is_used = vec![false; candidate.pool.capacity()];
        for index in candidate.lists.iter().flat_map(|(_, list)| list.indices(file)) {
            is_used[index] = true;
        }
        let highest = is_used.iter().rposition(|&is_used| is_used)?;
        Some(Self { needed: highest + 1, used: is_used.iter().filter(|&&is_used| is_used).count() })
    }

    /// Vertices that are read too small are too many, and so leave many unused.
    fn covers_most_of(self, count: usize) -> bool {
        4 * self.used >= 3 * count
    }
}

/// Whether neither the values nor the indices refute a layout.
fn is_possible(candidate: &Candidate, usage: Option<Usage>, layout: Layout) -> bool {
    let count = candidate.pool.vertex_count(layout);
    candidate.pool.fitting.contains(&layout) && usage.is_none_or(|usage| usage.needed <= count)
}

/// What speaks for one layout, among the pools of one tag.
#[derive(Clone, Copy, Default)]
struct Case {
    /// The pools that do not refute it.
    possible: usize,
    /// Whether some pool's highest index gives it.
    is_counted: bool,
    /// Whether some pool's normals or colours show it.
    is_shown: bool,
    /// Whether some pool's indices speak against it, though they fit.
    is_doubted: bool,
}

/// Why a layout is believed. Later is stronger.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Ground {
    /// No other fits.
    Elimination,
    /// The values show its parts.
    Values,
    /// The tag is likely to hold it, and most of the tag's pools fit.
    Likelihood,
    /// The highest index gives the number of vertices.
    Count,
}

/// What the file shows of one tag.
#[derive(Default)]
struct Tally {
    pools: usize,
    /// For each of [`Layout::ALL`].
    cases: [Case; Layout::ALL.len()],
    holds_indices: bool,
    /// Two vertices can only be a line.
    holds_a_pair: bool,
}

impl Tally {
    /// The layout on the strongest ground, and of those the one that most pools fit.
    fn layout(&self, tag: u16) -> Option<(Layout, Ground)> {
        let mut best = None;
        let mut strongest = None;
        for (layout, case) in Layout::ALL.into_iter().zip(self.cases) {
            let Some(ground) = self.ground(tag, layout, case) else { continue };
            if Some((ground, case.possible)) > strongest {
                strongest = Some((ground, case.possible));
                best = Some((layout, ground));
            }
        }
        best
    }

    fn ground(&self, tag: u16, layout: Layout, case: Case) -> Option<Ground> {
        let likely = likely::layout(tag);
        if case.is_counted {
            Some(Ground::Count)
        } else if likely == Some(layout) && 2 * case.possible >= self.pools {
            Some(Ground::Likelihood)
        } else if case.is_shown {
            Some(Ground::Values)
        } else {
            // Where the likely layout fails, damage explains that better than another layout does.
            let is_last_left = likely.is_none() && self.fitting_all() == 1 && case.possible == self.pools;
            (is_last_left && !case.is_doubted).then_some(Ground::Elimination)
        }
    }

    fn fitting_all(&self) -> usize {
        self.cases.iter().filter(|case| case.possible == self.pools).count()
    }
}

#[derive(Default)]
struct Tags(HashMap<u16, Tally>);

impl Tags {
    fn weigh_vertices(&mut self, file: &[u8], candidate: &Candidate, usage: Option<Usage>) {
        let pool = &candidate.pool;
        let gives_count =
            |layout: Layout| usage.is_some_and(|usage| usage.needed * layout.bytes() == pool.block.length);
        let has_exact_size = Layout::ALL.into_iter().any(gives_count);
        let tally = self.0.entry(pool.block.tag).or_default();
        tally.pools += 1;
        for (layout, case) in Layout::ALL.into_iter().zip(&mut tally.cases) {
            if !is_possible(candidate, usage, layout) {
                continue;
            }
            let is_well_used = usage.is_none_or(|usage| usage.covers_most_of(pool.vertex_count(layout)));
            case.possible += 1;
            case.is_counted |= gives_count(layout) && is_well_used;
            case.is_shown |= pool.shows_parts(file, layout);
            case.is_doubted |= !is_well_used || (has_exact_size && !gives_count(layout));
        }
    }

    fn weigh_container(&mut self, candidate: &Candidate) {
        let is_pair = self.layout_of(candidate).is_some_and(|(layout, ground)| {
            ground > Ground::Elimination && candidate.pool.vertex_count(layout) == 2
        });
        let tally = self.0.entry(candidate.block.tag).or_default();
        tally.holds_indices |= !candidate.lists.is_empty();
        tally.holds_a_pair |= is_pair;
    }

    fn layout_of(&self, candidate: &Candidate) -> Option<(Layout, Ground)> {
        let tag = candidate.pool.block.tag;
        self.0[&tag].layout(tag).filter(|(layout, _)| candidate.pool.fitting.contains(layout))
    }

    fn settle(&self, candidate: &Candidate, usage: Option<Usage>) -> Result<Primitive, Doubt> {
        let (layout, ground) = self.layout_of(candidate).ok_or(Doubt::VertexSize)?;
        if !is_possible(candidate, usage, layout) {
            return Err(Doubt::NoFaces);
        }
        let topology = match usage {
            Some(_) => Topology::Mesh(candidate.lists.iter().map(|&(_, list)| list).collect()),
            None => self.topology(candidate, candidate.pool.vertex_count(layout), ground)?,
        };
        Ok(Primitive { vertices: candidate.pool.block.body, layout, topology })
    }

    /// Only their container's tag tells how vertices without indices are joined.
    fn topology(&self, candidate: &Candidate, count: usize, ground: Ground) -> Result<Topology, Doubt> {
        let tag = candidate.block.tag;
        let tally = &self.0[&tag];
        if tally.holds_indices || tag == likely::MESH {
            return Err(Doubt::NoFaces);
        }
        if ground == Ground::Elimination {
            // Such floats might as well be bounds, or a group's matrix.
            return if count > 2 && !candidate.is_group {
                Ok(Topology::Points)
            } else {
                Err(Doubt::Unrecognised)
            };
        }
        Ok(match tag {
            _ if count == 2 => Topology::Line,
            likely::POLYGON => Topology::Polygon,
            likely::STRIP => Topology::Strip,
            likely::POLYSTRIP => Topology::Fan,
            _ if tally.holds_a_pair => Topology::Line,
            _ => Topology::Points,
        })
    }
}
