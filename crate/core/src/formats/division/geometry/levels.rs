//! Levels of detail: sibling containers of groups that each carry two distances.

use super::{layout::floats, likely, search::Container};
use crate::{
    base::limits,
    formats::division::{
        blocks::{Block, Role},
        tags::Tag,
    },
    model::Level,
    prelude::*,
};

/// A float between 0 and this is more likely an integer or text.
const LEAST_DISTANCE: f32 = 1e-3;

/// The levels of one file.
pub struct Levels<'a> {
    /// For each container, its distances if it is a level.
    distances: Vec<Option<Distances<'a>>>,
    /// For each container, the different distances of the levels directly within it, from the nearest.
    ladders: Vec<Vec<Level>>,
}

#[derive(Clone, Copy)]
struct Distances<'a> {
    /// None where they are lost.
    block: Option<&'a Block>,
    near_and_far: [f32; 2],
}

/// A level's place among its siblings.
#[derive(Clone, Copy)]
pub struct Rank {
    /// None if it is past the limit.
    pub position: Option<usize>,
    pub is_coarsest: bool,
}

impl<'a> Levels<'a> {
    pub fn find(file: &[u8], containers: &[Container<'a>]) -> Self {
        let mut distances: Vec<_> =
            containers.iter().map(|container| Distances::of(file, container)).collect();
        add_lost(containers, &mut distances);
        let mut ladders = vec![Vec::new(); containers.len()];
        for (container, distances) in containers.iter().zip(&distances) {
            if let (Some(block), Some(parent), Some(distances)) =
                (container.block, container.parent, distances)
            {
                insert(&mut ladders[parent], Level { span: block.span(), distances: distances.near_and_far });
            }
        }
        Self { distances, ladders }
    }

    /// The model's levels are those of the object that has most.
    pub fn longest_ladder(&self) -> Vec<Level> {
        self.ladders.iter().rev().max_by_key(|ladder| ladder.len()).cloned().unwrap_or_default()
    }

    /// Nothing, if the container at a position is no level.
    pub fn rank(&self, containers: &[Container], container: usize) -> Option<Rank> {
        let own = self.distances[container]?.near_and_far;
        let ladder = &self.ladders[containers[container].parent?];
        let position = ladder.iter().position(|level| level.distances == own);
        Some(Rank { position, is_coarsest: position == Some(ladder.len() - 1) })
    }

    pub fn distances_block(&self, container: usize) -> Option<&'a Block> {
        self.distances[container]?.block
    }
}

impl<'a> Distances<'a> {
    const LOST: Self = Self { block: None, near_and_far: [f32::MAX; 2] };

    fn of(file: &[u8], container: &Container<'a>) -> Option<Self> {
        if !container.holds_groups || container.block.is_none() {
            return None;
        }
        let is_mention = |block: &Block| container.mentions.iter().any(|own| own.block.start == block.start);
        let mut pairs = container.children.iter().filter_map(|block| Some((block, pair(file, block)?)));
        let likely = pairs.clone().find(|(block, _)| block.tag == likely::DISTANCES);
        let (block, near_and_far) =
            likely.or_else(|| pairs.next()).filter(|(block, _)| !is_mention(block))?;
        Some(Self { block: Some(block), near_and_far })
    }
}

/// Two different distances, the nearer first.
fn pair(file: &[u8], block: &Block) -> Option<[f32; 2]> {
    let is_two_floats = block.length == size_of::<[f32; 2]>() && block.is_whole();
    if !is_two_floats || block.role != Role::Unknown || block.tag == Tag::Name as u16 {
        return None;
    }
    let is_distance = |number: &f32| *number == 0.0 || (LEAST_DISTANCE..=f32::MAX).contains(number);
    let mut distances = floats(block.body.of(file)).filter(is_distance);
    let first = distances.next()?;
    let second = distances.next()?;
    (first != second).then_some([first.min(second), first.max(second)])
}

/// A sibling with a level's tag is a level even if its distances are damaged. It comes last.
fn add_lost(containers: &[Container], distances: &mut [Option<Distances>]) {
    let mut level_tags = vec![None; containers.len()];
    let tagged = || {
        let numbered = containers.iter().enumerate();
        numbered.filter_map(|(position, own)| Some((position, own.block?.tag, own.parent?)))
    };
    for (_, tag, parent) in tagged().filter(|&(position, ..)| distances[position].is_some()) {
        level_tags[parent] = Some(tag);
    }
    for (position, ..) in tagged().filter(|&(_, tag, parent)| level_tags[parent] == Some(tag)) {
        distances[position].get_or_insert(Distances::LOST);
    }
}

/// Levels with the same distances are seen together, and so are one. The nearest are kept within the limit.
fn insert(ladder: &mut Vec<Level>, level: Level) {
    let position = ladder.partition_point(|other| other.distances < level.distances);
    if ladder.get(position).is_none_or(|other| other.distances != level.distances) {
        ladder.insert(position, level);
        ladder.truncate(limits::LEVELS);
    }
}
