//! The block grammar of BGF, BMF and VTX: a 16-bit tag, a length, and that many bytes.
//!
//! Real files confirm the one-byte length. That the tag's top bits widen it is a guess.

use super::tags::Tag;
use crate::{
    asset::Fact,
    base::{
        Code, Span, limits,
        words::{counted, grouped},
    },
    prelude::*,
    read::Reader,
};

/// What reports call this grammar.
pub const FRAMING: &str = "packed";

/// The bits of a block's first word that are its tag.
const TAG_BITS: u16 = 0x2FFF;
/// The most padding that DOS tools leave after a file.
const PADDING_BYTES: usize = 1024;
const DOS_END_OF_FILE: u8 = 0x1A;

pub fn framing_fact() -> Fact {
    Fact::new("Framing", FRAMING)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A TEXTURE, MATERIAL or RAMP.
    Record(Tag),
    /// A described tag directly within a record, or a VTX's size.
    Field(Tag),
    /// If blocks fill it exactly, they are its children.
    Unknown,
}

pub struct Block {
    pub tag: u16,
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
    #[inline(always)]
    fn read(r: &mut Reader) -> Option<Self> {
        let start = r.offset();
        let word: u16 = r.next()?;
        let length = match word >> 14 {
            0 => r.next::<u8>()?.into(),
            1 => r.next::<u16>()?.into(),
            _ => r.next::<u32>()? as usize,
        };
        let body = r.split(length).rest_span();
        Some(Self { tag: word & TAG_BITS, role: Role::Unknown, start, body, length, children: Vec::new() })
    }

    pub fn span(&self) -> Span {
        Span::from(self.start..self.body.end)
    }

    pub fn is_whole(&self) -> bool {
        self.body.len() == self.length
    }

    /// Whether its children end exactly where it should.
    pub fn is_filled(&self) -> bool {
        let is_last_whole = |last: &Self| last.is_whole() && last.body.end == self.body.end;
        self.is_whole() && self.children.last().is_some_and(is_last_whole)
    }

    /// Records the block's header, and lets `content` read its body.
    pub fn open(&self, r: &Reader, content: &mut dyn FnMut(Reader)) {
        self.open_as(r, &|| self.title(), content);
    }

    pub fn title(&self) -> String {
        match self.role {
            Role::Record(tag) | Role::Field(tag) => <&str>::from(tag).to_owned(),
            Role::Unknown => format!("block 0x{:04X}", self.tag),
        }
    }

    /// As [`Self::open`], under another title.
    pub fn open_as(&self, r: &Reader, title: &dyn Fn() -> String, content: &mut dyn FnMut(Reader)) {
        if !r.log.wants_fields() {
            return content(r.within(self.body));
        }
        let group = r.log.group(&title(), self.span());
        let header = Span::from(self.start..self.body.start);
        r.log.framing("tag and length", header, || {
            format!("0x{:04X}, {}", self.tag, counted(self.length, "byte"))
        });
        content(r.within(self.body));
        group.label_from_content();
    }
}

/// The first block at any depth that passes `test`.
pub fn find<'a>(blocks: &'a [Block], test: &mut dyn FnMut(&'a Block) -> bool) -> Option<&'a Block> {
    blocks.iter().find_map(|block| if test(block) { Some(block) } else { find(&block.children, test) })
}

/// Calls `visit` with every block at any depth, in file order.
pub fn each<'a>(blocks: &'a [Block], visit: &mut dyn FnMut(&'a Block)) {
    for block in blocks {
        visit(block);
        if !block.children.is_empty() {
            each(&block.children, visit);
        }
    }
}

/// Reads all that `r` has left, and reports the first place where the blocks do not fit.
///
/// `is_telling` says whether a block of an unknown tag is known by its content. Such a block is not searched for
/// children, and shows that a cut block around it was a container.
pub fn read(r: Reader, is_telling: fn(&[u8]) -> bool) -> Vec<Block> {
    Walker { is_telling, seen: 0, recognised: 0, has_reported: false }.list(r, Parent::File, 0)
}

#[derive(Clone, Copy, PartialEq)]
enum Parent {
    File,
    Record,
    /// A block that is only guessed to be a container.
    Guess,
}

struct Walker {
    is_telling: fn(&[u8]) -> bool,
    seen: usize,
    /// Named records, size blocks and telling blocks so far.
    recognised: usize,
    has_reported: bool,
}

impl Walker {
    fn list(&mut self, mut r: Reader, parent: Parent, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        while !r.is_done() {
            let rest = r;
            self.seen += 1;
            if self.seen > limits::BLOCKS {
                let limit = grouped(limits::BLOCKS);
                self.report(rest, Code::Limit, || {
                    format!("There are more than {limit} blocks, which is the limit.")
                });
                break;
            }
            if parent == Parent::File && is_padding(r.rest()) {
                let padding = counted(r.rest().len(), "byte");
                self.report(rest, Code::TrailingBytes, || {
                    format!("The blocks are followed by {padding} of padding.")
                });
                break;
            }
            let block = Block::read(&mut r);
            if !block.as_ref().is_some_and(Block::is_whole) {
                self.report_overrun(rest, block.as_ref(), parent);
            }
            let Some(mut block) = block else { break };
            self.classify(&mut block, r, parent, depth);
            blocks.push(block);
        }
        blocks
    }

    fn classify(&mut self, block: &mut Block, r: Reader, parent: Parent, depth: usize) {
        let body = r.within(block.body);
        match Tag::from_repr(block.tag) {
            Some(Tag::Size) if block.length == 8 => {
                block.role = Role::Field(Tag::Size);
                self.recognised += 1;
            }
            Some(tag) if !tag.is_record() && parent == Parent::Record => block.role = Role::Field(tag),
            Some(tag)
                if tag.is_record() && (parent == Parent::File || !block.is_whole() || is_named(body)) =>
            {
                block.role = Role::Record(tag);
                block.children = self.children(body, Parent::Record, depth);
                let has_name = block.children.iter().any(|child| child.role == Role::Field(Tag::Name));
                self.recognised += usize::from(has_name);
            }
            _ if !block.is_whole() => {
                // A cut container cannot be filled exactly. It counts as one if it yields anything recognised.
                let before = self.recognised;
                let children = self.children(body, Parent::Guess, depth);
                if self.recognised > before {
                    block.children = children;
                }
            }
            _ if (self.is_telling)(body.rest()) => self.recognised += 1,
            _ if tags_that_fill(body).is_some() => block.children = self.children(body, Parent::Guess, depth),
            _ => {}
        }
    }

    fn children(&mut self, body: Reader, parent: Parent, depth: usize) -> Vec<Block> {
        if depth < limits::NESTING || body.is_done() {
            return self.list(body, parent, depth + 1);
        }
        let limit = limits::NESTING;
        self.report(body, Code::Limit, || {
            format!("Blocks are nested more than {limit} deep, which is the limit.")
        });
        Vec::new()
    }

    fn report_overrun(&mut self, rest: Reader, block: Option<&Block>, parent: Parent) {
        let (code, holder) = match parent {
            Parent::File => (Code::Truncated, "file"),
            Parent::Record | Parent::Guess => (Code::Malformed, "record"),
        };
        self.report(rest, code, || {
            let Some(block) = block else { return format!("The {holder} ends inside a block's header.") };
            let needed = counted(block.length, "byte");
            let left = grouped(block.body.len());
            format!(
                "The {holder} ends inside block 0x{:04X}, which needs {needed} and has {left}.",
                block.tag
            )
        });
    }

    /// One fault throws every later block out of step, so only the first is worth a finding.
    fn report(&mut self, place: Reader, code: Code, message: impl FnOnce() -> String) {
        if !self.has_reported {
            place.log.report(code, place.rest_span(), message());
            self.has_reported = true;
        }
    }
}

/// Whether blocks with non-zero tags fill `r` exactly, and if so, whether a NAME is among them.
fn tags_that_fill(mut r: Reader) -> Option<bool> {
    let mut has_name = false;
    while !r.is_done() {
        let block = Block::read(&mut r).filter(|block| block.tag != 0 && block.is_whole())?;
        has_name |= block.tag == Tag::Name as u16;
    }
    Some(has_name)
}

fn is_named(body: Reader) -> bool {
    tags_that_fill(body) == Some(true)
}

/// Whether `rest` is what DOS tools pad a file with. A lone 0x1A could also start a cut block, but no described one.
fn is_padding(rest: &[u8]) -> bool {
    rest.len() <= PADDING_BYTES && rest.iter().all(|&byte| byte == 0 || byte == DOS_END_OF_FILE)
}
