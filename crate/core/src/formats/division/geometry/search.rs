//! Finding the containers of a model, and among them those that have the form of a primitive.

use hashbrown::HashMap;

use super::{faces::FaceList, pool::Pool};
use crate::{
    base::{Key, Name, Spanned},
    formats::division::{
        blocks::{Block, Role},
        mentions::Mentions,
        tags::Tag,
    },
    prelude::*,
};

/// A smaller block could hold neither a vertex nor a triangle, so it is taken for a setting.
const LEAST_GEOMETRY_BYTES: usize = 12;

pub struct Found<'a> {
    /// Parents come before their children. The first is the file.
    pub containers: Vec<Container<'a>>,
    pub candidates: Vec<Candidate<'a>>,
}

pub struct Container<'a> {
    /// The file has none.
    pub block: Option<&'a Block>,
    pub children: &'a [Block],
    pub parent: Option<usize>,
    pub mentions: Vec<Mention<'a>>,
    /// Whether it names a material or holds a primitive.
    pub is_group: bool,
    /// Whether there is a group within it, at any depth.
    pub holds_groups: bool,
}

/// A block that names a material.
pub struct Mention<'a> {
    pub block: &'a Block,
    /// A position among the file's references.
    pub reference: usize,
}

/// A container of one pool of vertices, with or without indices.
pub struct Candidate<'a> {
    pub block: &'a Block,
    /// The position of the container that is its group.
    pub group: usize,
    /// Whether it names a material, and so is its own group.
    pub is_group: bool,
    pub pool: Pool<'a>,
    pub lists: Vec<(&'a Block, FaceList)>,
}

pub fn search<'a>(
    file: &'a [u8],
    blocks: &'a [Block],
    mentions: &Mentions,
    references: &[Spanned<Name>],
) -> Found<'a> {
    let numbered = references.iter().enumerate();
    let mut search = Search {
        file,
        mentions,
        references: numbered.map(|(position, name)| (Key::of(&name.value), position)).collect(),
        found: Found { containers: Vec::new(), candidates: Vec::new() },
    };
    let whole_file = search.add_container(None, blocks, None);
    search.look_within(whole_file);
    search.found
}

/// Whether a block is of an unknown tag, and large enough to hold geometry.
pub fn could_be_geometry(block: &Block) -> bool {
    block.role == Role::Unknown && block.tag != Tag::Name as u16 && block.length >= LEAST_GEOMETRY_BYTES
}

struct Search<'a, 'm> {
    file: &'a [u8],
    mentions: &'m Mentions,
    references: HashMap<Key, usize>,
    found: Found<'a>,
}

impl<'a> Search<'a, '_> {
    fn look_within(&mut self, container: usize) {
        for block in self.found.containers[container].children {
            if block.role == Role::Unknown && !block.children.is_empty() {
                self.visit(block, container);
            }
        }
    }

    fn visit(&mut self, block: &'a Block, parent: usize) {
        let own = self.add_container(Some(block), &block.children, Some(parent));
        let is_group = self.found.containers[own].is_group;
        let group = if is_group { own } else { parent };
        match self.candidate(block, group, is_group) {
            Some(candidate) => {
                self.found.containers[group].is_group = true;
                self.found.candidates.push(candidate);
            }
            None => self.look_within(own),
        }
        let visited = &self.found.containers[own];
        if visited.is_group || visited.holds_groups {
            self.found.containers[parent].holds_groups = true;
        } else {
            self.found.containers.truncate(own);
        }
    }

    fn add_container(
        &mut self,
        block: Option<&'a Block>,
        children: &'a [Block],
        parent: Option<usize>,
    ) -> usize {
        let mentions: Vec<_> = children.iter().filter_map(|child| self.mention(child)).collect();
        let is_group = !mentions.is_empty();
        self.found.containers.push(Container {
            block,
            children,
            parent,
            mentions,
            is_group,
            holds_groups: false,
        });
        self.found.containers.len() - 1
    }

    fn mention(&self, block: &'a Block) -> Option<Mention<'a>> {
        let has_type = self.mentions.recognise(self.file, block)?;
        let name = Name::before_nul(&block.body.of(self.file)[usize::from(has_type)..]);
        Some(Mention { block, reference: *self.references.get(&Key::of(&name))? })
    }

    /// Beside indices, a block that is not understood may be more of them, and is left out alone. Without
    /// indices it may be all of them, so the container proves nothing.
    fn candidate(&self, block: &'a Block, group: usize, is_group: bool) -> Option<Candidate<'a>> {
        let unnamed =
            block.children.iter().filter(|child| self.mentions.recognise(self.file, child).is_none());
        let contents: Vec<_> = unnamed.filter(|child| child.role == Role::Unknown).collect();
        let pool = Pool::of(self.file, largest_floats(self.file, &contents)?)?;
        let mut lists = Vec::new();
        let mut has_strangers = false;
        for child in contents.into_iter().filter(|child| child.start != pool.block.start) {
            match FaceList::of(self.file, child, pool.capacity()) {
                Some(list) => lists.push((child, list)),
                None => has_strangers |= could_be_geometry(child),
            }
        }
        let is_sound = !lists.is_empty() || (block.is_whole() && !has_strangers);
        is_sound.then_some(Candidate { block, group, is_group, pool, lists })
    }
}

/// Smaller ones beside it may be bounds or a matrix.
fn largest_floats<'a>(file: &[u8], blocks: &[&'a Block]) -> Option<&'a Block> {
    let pools = blocks.iter().copied().filter(|block| Pool::is_floats(file, block));
    pools.max_by_key(|block| block.length)
}
