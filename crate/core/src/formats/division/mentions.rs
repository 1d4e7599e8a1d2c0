//! Finding the blocks in which a model names its materials. Their tag is not known, so their bytes must show it.

use hashbrown::HashSet;

use super::{
    blocks::{self, Block, Role},
    geometry::{BACK_MATERIAL, FRONT_MATERIAL},
    tags::Tag,
};
use crate::base::{Key, Name};

/// What may follow a name within its block: its NUL and some padding.
const MOST_TAIL_BYTES: usize = 4;

/// A block's body, read as a name.
struct Spelling<'a> {
    /// Whether a type byte comes first.
    has_type: bool,
    text: &'a [u8],
}

impl<'a> Spelling<'a> {
    fn of(body: &'a [u8]) -> Option<Self> {
        let has_type = !is_plain(*body.first()?) && body[0].is_ascii();
        let body = &body[usize::from(has_type)..];
        let length = body.iter().position(|&byte| byte == 0).unwrap_or(body.len());
        let (text, tail) = body.split_at(length);
        let ends_there = tail.len() <= MOST_TAIL_BYTES || tail.iter().all(|&byte| byte == 0);
        ends_there.then_some(Self { has_type, text })
    }

    /// Whether it is `material` or `library:material`, in any code page. A time of day is not.
    fn is_a_name(&self) -> bool {
        let follows_high_byte = |at: usize| at > 0 && !self.text[at - 1].is_ascii();
        let is_letter = |(at, &byte): (usize, &u8)| {
            is_plain(byte) || byte == b':' || !byte.is_ascii() || (byte >= b'@' && follows_high_byte(at))
        };
        let mut halves = self.text.split(|&byte| byte == b':');
        self.text.iter().enumerate().all(is_letter)
            && halves.clone().count() <= 2
            && halves.all(|half| !half.is_empty())
            && self.text.iter().any(|&byte| byte != b':' && !byte.is_ascii_digit())
    }
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-.$~+#".contains(&byte)
}

/// Whether a body is `library:material` in plain letters, which numbers hardly ever are by chance.
pub fn is_evident(body: &[u8]) -> bool {
    let starts_plainly = body.iter().skip(1).take(2).all(|&byte| is_plain(byte) || byte == b':');
    starts_plainly
        && Spelling::of(body)
            .is_some_and(|name| name.text.is_ascii() && name.text.contains(&b':') && name.is_a_name())
}

/// What one model shows about how it names materials.
pub struct Mentions {
    /// The likely tags, and those of the blocks that evidently name a material.
    tags: HashSet<u16>,
    own_materials: HashSet<Key>,
}

impl Mentions {
    pub fn learn(file: &[u8], blocks: &[Block]) -> Self {
        let mut mentions =
            Self { tags: [FRONT_MATERIAL, BACK_MATERIAL].into(), own_materials: HashSet::new() };
        blocks::each(blocks, &mut |block| match block.role {
            Role::Unknown if block.is_whole() && is_evident(block.body.of(file)) => {
                mentions.tags.insert(block.tag);
            }
            Role::Record(Tag::Material) => {
                let names = block.children.iter().filter(|field| field.role == Role::Field(Tag::Name));
                mentions.own_materials.extend(names.map(|name| key_of(name.body.of(file))));
            }
            _ => {}
        });
        mentions
    }

    /// If a block names a material, whether a type byte comes before the name.
    pub fn recognise(&self, file: &[u8], block: &Block) -> Option<bool> {
        if block.role != Role::Unknown || !block.is_whole() || !block.children.is_empty() {
            return None;
        }
        let body = block.body.of(file);
        // A group may well be named after its material.
        let is_a_groups_name = block.tag == Tag::Name as u16 && !is_evident(body);
        let is_under_known_tag = self.tags.contains(&block.tag);
        if is_a_groups_name || (!is_under_known_tag && self.own_materials.is_empty()) {
            return None;
        }
        let spelling = Spelling::of(body)?;
        let names_own_material =
            || !spelling.text.is_empty() && self.own_materials.contains(&key_of(spelling.text));
        ((is_under_known_tag && spelling.is_a_name()) || names_own_material()).then_some(spelling.has_type)
    }
}

fn key_of(stored: &[u8]) -> Key {
    Key::of(&Name::before_nul(stored).trimmed())
}
