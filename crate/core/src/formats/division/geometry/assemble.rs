//! Putting proved primitives into their groups, and groups into their levels and objects.

use super::{
    account::Ledger,
    levels::{Levels, Rank},
    likely,
    meaning::{Doubt, Meaning},
    proved::{Geometry, Group, Named, Primitive, Sides, Topology},
    search::{Candidate, Container, Found},
};
use crate::{
    base::{Name, Spanned, limits, words::short_text},
    formats::division::{blocks::Block, tags::Tag},
    model::LevelId,
    prelude::*,
};

/// `proved` has an answer for each candidate.
pub fn assemble(
    file: &[u8],
    found: &Found,
    proved: Vec<Result<Primitive, Doubt>>,
    references: &[Spanned<Name>],
) -> Geometry {
    let levels = Levels::find(file, &found.containers);
    let references = references[..references.len().min(limits::SURFACES)].to_vec();
    let mut assembly = Assembly {
        file,
        containers: &found.containers,
        back_tag: back_tag(&found.containers),
        geometry: Geometry { references, levels: levels.longest_ladder(), ..Geometry::default() },
        levels,
        settings: Vec::new(),
        corners: 0,
        ledger: Ledger::default(),
    };
    for position in 0..found.containers.len() {
        assembly.add_container(position);
    }
    for (candidate, primitive) in found.candidates.iter().zip(proved) {
        if let Err(doubt) = primitive.and_then(|primitive| assembly.add_primitive(candidate, primitive)) {
            assembly.ledger.note(candidate.block, Meaning::LeftOut(doubt));
        }
    }
    Geometry { accounts: assembly.ledger.accounts(found.containers[0].children), ..assembly.geometry }
}

/// The likely tag, if the file has the likely front too. Else the second of the first two that stand together.
fn back_tag(containers: &[Container]) -> Option<u16> {
    let mut mentions = containers.iter().flat_map(|container| &container.mentions);
    if mentions.any(|mention| mention.block.tag == likely::FRONT_MATERIAL) {
        return Some(likely::BACK_MATERIAL);
    }
    containers.iter().find_map(|container| match &container.mentions[..] {
        [front, back, ..] if front.block.tag != back.block.tag => Some(back.block.tag),
        _ => None,
    })
}

/// What holds within a container: its own settings, and those of the containers around it.
#[derive(Clone, Copy, Default)]
struct Setting {
    materials: Sides,
    object: Option<usize>,
    rank: Option<Rank>,
    /// Its position among the groups, once it has something to draw.
    group: Option<usize>,
}

struct Assembly<'a> {
    file: &'a [u8],
    containers: &'a [Container<'a>],
    levels: Levels<'a>,
    back_tag: Option<u16>,
    /// For each container so far.
    settings: Vec<Setting>,
    corners: usize,
    ledger: Ledger,
    geometry: Geometry,
}

impl Assembly<'_> {
    fn add_container(&mut self, position: usize) {
        let container = &self.containers[position];
        let mut setting = container.parent.map(|parent| self.settings[parent]).unwrap_or_default();
        let own_materials = self.materials_of(container);
        setting.materials.front = own_materials.front.or(setting.materials.front);
        setting.materials.back = own_materials.back.or(setting.materials.back);

        let meaning = if let Some(rank) = self.levels.rank(self.containers, position) {
            setting.rank = Some(rank);
            Meaning::Level
        } else if container.holds_groups && container.parent == Some(0) {
            setting.object = Some(self.geometry.objects.len());
            self.geometry.objects.push(self.named(container));
            Meaning::Object
        } else if container.is_group {
            Meaning::Group
        } else {
            Meaning::Container
        };
        self.settings.push(setting);

        let blocks = [
            (container.block, meaning),
            (self.levels.distances_block(position), Meaning::Distances),
            (name_block(container), Meaning::Name),
        ];
        for (block, meaning) in blocks {
            if let Some(block) = block {
                self.ledger.note(block, meaning);
            }
        }
    }

    /// Of two that have one tag, the second is the back.
    fn materials_of(&mut self, container: &Container) -> Sides {
        let mut sides = Sides::default();
        for mention in &container.mentions {
            let is_back = Some(mention.block.tag) == self.back_tag || sides.front.is_some();
            if is_back {
                sides.back.get_or_insert(mention.reference);
                self.ledger.note(mention.block, Meaning::BackMaterial);
            } else {
                sides.front = Some(mention.reference);
                self.ledger.note(mention.block, Meaning::FrontMaterial);
            }
        }
        sides
    }

    fn add_primitive(&mut self, candidate: &Candidate, primitive: Primitive) -> Result<(), Doubt> {
        let sides = if self.settings[candidate.group].materials.back.is_some() { 2 } else { 1 };
        let corners = self.corners + sides * primitive.corner_count();
        if corners > limits::VERTICES {
            return Err(Doubt::TooManyCorners);
        }
        let group = self.group_of(candidate.group)?;
        self.corners = corners;

        self.ledger.note(candidate.block, meaning_of(&primitive.topology));
        self.ledger.note(candidate.pool.block, Meaning::Vertices(primitive.layout));
        for &(block, list) in &candidate.lists {
            self.ledger.note(block, Meaning::Faces(list));
        }
        self.geometry.groups[group].primitives.push(primitive);
        Ok(())
    }

    /// The position of a container's group, which is added when it is first needed.
    fn group_of(&mut self, container: usize) -> Result<usize, Doubt> {
        let Setting { materials, object, rank, group } = self.settings[container];
        if let Some(group) = group {
            return Ok(group);
        }
        let position = self.geometry.groups.len();
        if position == limits::SURFACES {
            return Err(Doubt::TooManyGroups);
        }
        // A plain material, for groups that name none, follows those that are named.
        let front = materials.front.unwrap_or(self.geometry.references.len());
        if front.max(materials.back.unwrap_or(0)) >= limits::SURFACES {
            return Err(Doubt::TooManyMaterials);
        }
        self.geometry.groups.push(Group {
            container: self.named(&self.containers[container]),
            object,
            levels: self.levels_showing(rank)?,
            materials,
            primitives: Vec::new(),
        });
        self.settings[container].group = Some(position);
        Ok(position)
    }

    fn levels_showing(&self, rank: Option<Rank>) -> Result<Vec<LevelId>, Doubt> {
        let Some(rank) = rank else { return Ok(Vec::new()) };
        let first = rank.position.ok_or(Doubt::TooManyLevels)?;
        let end = if rank.is_coarsest { self.geometry.levels.len() } else { first + 1 };
        let is_always_shown = end - first == self.geometry.levels.len();
        Ok(if is_always_shown { Vec::new() } else { (first..end).map(LevelId::new).collect() })
    }

    fn named(&self, container: &Container) -> Named {
        Named {
            name: name_block(container).map(|name| short_text(name.body.of(self.file))).unwrap_or_default(),
            span: container.block.map(Block::span).unwrap_or_default(),
        }
    }
}

fn name_block<'a>(container: &Container<'a>) -> Option<&'a Block> {
    container.children.iter().find(|block| block.tag == Tag::Name as u16 && block.is_whole())
}

fn meaning_of(topology: &Topology) -> Meaning {
    match topology {
        Topology::Mesh(_) => Meaning::Mesh,
        Topology::Polygon => Meaning::Polygon,
        Topology::Strip => Meaning::Strip,
        Topology::Fan => Meaning::Polystrip,
        Topology::Line => Meaning::Line,
        Topology::Points => Meaning::Points,
    }
}
