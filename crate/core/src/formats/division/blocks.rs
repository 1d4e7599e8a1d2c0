//! The block grammar of BGF, BMF and VTX: a tag, a length, and that many bytes.
//!
//! The widths of tag and length are not described, so each file is surveyed under every candidate
//! framing and chooses the one that fits it.

use crate::{
    asset::Fact,
    base::{
        Code, Span, limits,
        words::{counted, grouped},
    },
    prelude::*,
    read::Reader,
};

pub mod tag {
    pub const TEXTURE: u32 = 0x10;
    pub const MATERIAL: u32 = 0x20;
    pub const RAMP: u32 = 0x30;
    pub const NAME: u32 = 0x2008;
    pub const SIZE: u32 = 0x2062;

    pub fn name(tag: u32) -> Option<&'static str> {
        const TEXTURE_FIELDS: [&str; 9] = [
            "TEXTURE",
            "TEXTURE_MAP",
            "MINIFY",
            "MAGNIFY",
            "ALPHA",
            "WRAP_U",
            "WRAP_V",
            "DETAIL",
            "BITSLICE",
        ];
        const MATERIAL_FIELDS: [&str; 6] = ["AMBIENT", "DIFFUSE", "SPECULAR", "EMISSIVE", "OPACITY", "RAMP"];
        Some(match tag {
            0x10..=0x18 => TEXTURE_FIELDS[tag as usize - 0x10],
            MATERIAL => "MATERIAL",
            0x21 => "MATERIAL_TEXTURE",
            0x23..=0x28 => MATERIAL_FIELDS[tag as usize - 0x23],
            RAMP => "RAMP",
            0x31 => "RAMP_DATA",
            NAME => "NAME",
            SIZE => "SIZE",
            _ => return None,
        })
    }
}

pub struct Framing {
    pub name: &'static str,
    /// Reads a block's tag and length.
    header: fn(&mut Reader) -> Option<(u32, u32)>,
}

pub fn framing_fact(name: &str) -> Fact {
    Fact::new("Framing", format!("{name} (the best fit of four guesses)"))
}

/// Likeliest first.
static FRAMINGS: [Framing; 4] = [
    Framing {
        name: "packed",
        header: |r| {
            let word: u16 = r.next()?;
            let length = match word >> 14 {
                0 => r.next::<u8>()?.into(),
                1 => r.next::<u16>()?.into(),
                _ => r.next()?,
            };
            Some(((word & 0x2FFF).into(), length))
        },
    },
    Framing { name: "u16", header: |r| Some((r.next::<u16>()?.into(), r.next::<u16>()?.into())) },
    Framing { name: "u32", header: |r| Some((r.next::<u16>()?.into(), r.next()?)) },
    Framing { name: "wide", header: |r| Some((r.next()?, r.next()?)) },
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A TEXTURE, MATERIAL or RAMP.
    Record,
    /// A described tag directly within a record, or a VTX's size.
    Field,
    /// An unknown tag whose bytes spell `library:material`, after this many type bytes.
    Reference(usize),
    /// An unknown tag. If blocks fill it exactly, they are its children.
    Unknown,
}

pub struct Block {
    pub tag: u32,
    pub role: Role,
    /// Where the header starts.
    pub start: usize,
    /// As much of the body as is there.
    pub body: Span,
    /// The length that the header states.
    pub length: usize,
    pub children: Vec<Block>,
}

impl Block {
    pub fn span(&self) -> Span {
        Span::from(self.start..self.body.end)
    }

    pub fn is_whole(&self) -> bool {
        self.body.len() == self.length
    }

    /// Whether its children end exactly where it should.
    pub fn is_filled(&self) -> bool {
        self.is_whole()
            && self.children.last().is_some_and(|last| last.is_whole() && last.body.end == self.body.end)
    }

    pub fn title(&self) -> String {
        match (self.role, tag::name(self.tag)) {
            (Role::Record | Role::Field, Some(name)) => name.to_owned(),
            _ => format!("block 0x{:04X}", self.tag),
        }
    }

    /// Records the block's header, and lets `content` read its body.
    pub fn open(&self, r: &Reader, content: &mut dyn FnMut(Reader)) {
        if !r.log.wants_fields() {
            return content(r.within(self.body));
        }
        let group = r.log.group(&self.title(), self.span());
        let header = Span::from(self.start..self.body.start);
        r.log.field("tag and length", header, || {
            format!("0x{:04X}, {}", self.tag, counted(self.length, "byte"))
        });
        content(r.within(self.body));
        group.label_from_content();
    }

    /// The first block at any depth that passes `test`.
    pub fn find<'a>(blocks: &'a [Self], test: &dyn Fn(&Self) -> bool) -> Option<&'a Self> {
        blocks
            .iter()
            .find_map(|block| if test(block) { Some(block) } else { Self::find(&block.children, test) })
    }
}

/// What one framing makes of a file.
pub struct Survey {
    pub framing: &'static Framing,
    pub blocks: Vec<Block>,
    /// Records, references and size blocks found.
    pub described: usize,
    seen: usize,
    /// The first place where the blocks do not fit.
    fault: Option<(Code, Span, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Parent {
    File,
    Record,
    /// A block that is only guessed to be a container.
    Guess,
}

impl Survey {
    /// The survey that fits best.
    pub fn best(r: Reader) -> Self {
        let mut best = Self::under(&FRAMINGS[0], r);
        for framing in &FRAMINGS[1..] {
            if best.fault.is_none() && best.described > 0 {
                break;
            }
            let other = Self::under(framing, r);
            if other.merit() > best.merit() {
                best = other;
            }
        }
        best
    }

    /// The survey that fits best, with its fault reported.
    pub fn settle(r: Reader) -> Self {
        let mut survey = Self::best(r);
        if let Some((code, span, cause)) = survey.fault.take() {
            r.log.report(code, span, format!("{cause} (read with the {} framing).", survey.framing.name));
        }
        survey
    }

    fn merit(&self) -> (bool, usize, bool) {
        (self.fault.is_none() && self.described > 0, self.described, self.fault.is_none())
    }

    fn under(framing: &'static Framing, r: Reader) -> Self {
        let mut survey = Self { framing, blocks: Vec::new(), described: 0, seen: 0, fault: None };
        survey.blocks = survey.list(r, Parent::File, 0);
        survey
    }

    fn next_block(&self, r: &mut Reader) -> Option<Block> {
        let start = r.offset();
        let (tag, length) = (self.framing.header)(r)?;
        let body = r.split(length as usize).rest_span();
        Some(Block { tag, role: Role::Unknown, start, body, length: length as usize, children: Vec::new() })
    }

    /// Whether blocks with non-zero tags fill `r` exactly, and if so, whether one is a NAME.
    fn fills(&self, mut r: Reader) -> Option<bool> {
        let mut named = false;
        while !r.is_done() {
            let block = self.next_block(&mut r).filter(|block| block.tag != 0 && block.is_whole())?;
            named |= block.tag == tag::NAME;
        }
        Some(named)
    }

    fn note(&mut self, code: Code, span: Span, cause: impl FnOnce() -> String) {
        self.fault.get_or_insert_with(|| (code, span, cause()));
    }

    fn list(&mut self, mut r: Reader, parent: Parent, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        while !r.is_done() {
            let rest = r.rest_span();
            self.seen += 1;
            if self.seen > limits::BLOCKS {
                let limit = grouped(limits::BLOCKS);
                self.note(Code::Limit, rest, || {
                    format!("There are more than {limit} blocks, which is the limit")
                });
                break;
            }
            let is_padding = parent == Parent::File && is_padding(r.rest());
            let block = self.next_block(&mut r).filter(|_| !is_padding);
            if is_padding {
                self.note(Code::TrailingBytes, rest, || {
                    format!("The blocks are followed by {} of padding", counted(rest.len(), "byte"))
                });
            } else if !block.as_ref().is_some_and(Block::is_whole) {
                self.note_overrun(block.as_ref(), rest, parent);
            }
            let Some(mut block) = block else { break };
            self.classify(&mut block, r, parent, depth);
            blocks.push(block);
        }
        blocks
    }

    fn note_overrun(&mut self, block: Option<&Block>, rest: Span, parent: Parent) {
        let (code, holder) =
            if parent == Parent::File { (Code::Truncated, "file") } else { (Code::Malformed, "record") };
        self.note(code, rest, || match block {
            Some(Block { tag, length, body, .. }) => {
                format!(
                    "The {holder} ends inside block 0x{tag:04X}, which needs {} and has {}",
                    counted(*length, "byte"),
                    grouped(body.len())
                )
            }
            None => format!("The {holder} ends inside a block's header"),
        });
    }

    fn classify(&mut self, block: &mut Block, r: Reader, parent: Parent, depth: usize) {
        let body = r.within(block.body);
        let is_record = matches!(block.tag, tag::TEXTURE | tag::MATERIAL | tag::RAMP);
        if block.tag == tag::SIZE && block.length == 8 {
            block.role = Role::Field;
            self.described += 1;
        } else if parent == Parent::Record && !is_record && tag::name(block.tag).is_some() {
            block.role = Role::Field;
        } else if let Some(skipped) = reference(body.rest()).filter(|_| block.is_whole() && !is_record) {
            block.role = Role::Reference(skipped);
            self.described += 1;
        } else if depth >= limits::NESTING {
            let limit = limits::NESTING;
            self.note(Code::Limit, block.span(), || {
                format!("Blocks are nested more than {limit} deep, which is the limit")
            });
        } else if is_record && (parent == Parent::File || !block.is_whole() || self.fills(body) == Some(true))
        {
            block.role = Role::Record;
            block.children = self.list(body, Parent::Record, depth + 1);
            // Under too narrow a framing, the high bytes of a length read as a block with tag 0.
            let has = |tag: u32| block.children.iter().any(|child| child.tag == tag);
            self.described += usize::from(has(tag::NAME) && !has(0));
        } else if !block.is_whole() {
            // A cut container cannot be filled exactly. It counts as one if it yields anything described.
            let before = self.described;
            block.children = self.list(body, Parent::Guess, depth + 1);
            block.children.retain(|_| self.described > before);
        } else if self.fills(body).is_some() {
            block.children = self.list(body, Parent::Guess, depth + 1);
        }
    }
}

/// Whether `rest` is what DOS tools pad a file with. A lone 0x1A could also start a cut block, but no described one.
fn is_padding(rest: &[u8]) -> bool {
    rest.iter().take(1024).all(|&byte| byte == 0 || byte == 0x1A) && rest.len() <= 1024
}

/// If `body` is `library:material`, the number of type bytes before it.
fn reference(body: &[u8]) -> Option<usize> {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.$~+#".contains(byte);
    let skipped = usize::from(!is_name(body.first()?));
    let text = &body[skipped..];
    let (library, rest) = text.split_at(text.iter().take_while(|byte| is_name(byte)).count());
    let rest = rest.strip_prefix(b":")?;
    let (material, tail) = rest.split_at(rest.iter().take_while(|byte| is_name(byte)).count());
    let ends = tail.iter().all(|&byte| byte == 0) || (tail[0] == 0 && tail.len() <= 4);
    let is_time = library.iter().chain(material).all(u8::is_ascii_digit);
    (ends && !library.is_empty() && !material.is_empty() && !is_time).then_some(skipped)
}
