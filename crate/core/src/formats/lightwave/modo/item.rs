//! CHNM, which names channels, and ITEM: something of a type, with channels and links to other items.

use crate::{
    base::{Span, Spanned, limits, sort},
    prelude::*,
    read::{
        Parsed, Reader,
        iff::{self, Id, Width},
    },
};

/// The bits of a channel's type that say what its value is.
const VALUE_TYPE: u16 = 0x0F;
/// The bit that says that an envelope takes the value's place.
const ENVELOPED: u16 = 0x10;
const INTEGER: u16 = 1;
const FLOAT: u16 = 2;
const WORD: u16 = 3;

#[derive(Default)]
pub struct Items {
    channel_names: Vec<String>,
    pub(super) all: Vec<Item>,
}

#[derive(Default)]
pub struct Item {
    pub kind: String,
    name: String,
    pub span: Span,
    /// What links call it.
    pub reference: u32,
    pub parent: Option<u32>,
    /// Its place among its parent's children, from the bottom up.
    pub place: i32,
    /// The items that give it an image or a projection, or that confine a mask.
    pub helpers: Vec<u32>,
    /// In order of name, since every surface looks up a material's anew.
    channels: Vec<Channel>,
}

struct Channel {
    name: String,
    value: Spanned<Value>,
}

enum Value {
    /// A single number is given three times.
    Numbers([f32; 3]),
    Word(String),
}

impl Items {
    pub fn read_channel_names(&mut self, r: &mut Reader) -> Parsed<()> {
        r.read::<u32>("count")?;
        while !r.is_done() {
            r.log.count_block(r.rest_span())?;
            self.channel_names.push(r.string("channel")?.value);
        }
        Ok(())
    }

    pub fn read_item(&mut self, r: &mut Reader) -> Parsed<()> {
        let span = r.rest_span();
        r.log.within(span, self.all.len() + 1, limits::MODO_ITEMS, "items in the object")?;
        let kind = r.string("type")?.value;
        let name = r.string("name")?.value;
        let mut item = Item { kind, name, span, reference: r.read("reference")?, ..Item::default() };
        iff::rest(r, Width::Short, &mut |id, r| item.read_chunk(id, r, &self.channel_names));
        sort::by(&mut item.channels, |a, b| a.name.cmp(&b.name));
        self.all.push(item);
        Ok(())
    }
}

impl Item {
    fn read_chunk(&mut self, id: &Id, r: &mut Reader, channel_names: &[String]) -> Parsed<()> {
        let span = r.rest_span();
        let name = match id {
            b"LINK" => return self.read_link(r),
            b"CHAN" => {
                let name = channel_names.get(r.index("channel")?.value as usize).cloned().unwrap_or_default();
                r.log.annotate(|| name.clone());
                name
            }
            b"CHNL" | b"CHNS" | b"CHNV" => r.string("channel")?.value,
            _ => return Ok(()),
        };
        let kind = if id == b"CHNS" { WORD } else { r.read::<u16>("type")? };
        let value = if id == b"CHNV" { read_vector(r, kind)? } else { read_value(r, kind)? };
        self.channels.extend(value.map(|value| Channel { name, value: span.holding(value) }));
        Ok(())
    }

    fn read_link(&mut self, r: &mut Reader) -> Parsed<()> {
        let graph = r.string("graph")?.value;
        let other = r.read("item")?;
        let place = r.read("place")?;
        match &*graph {
            "parent" => {
                self.parent = Some(other);
                self.place = place;
            }
            "shadeLoc" => self.helpers.push(other),
            _ => {}
        }
        Ok(())
    }

    /// Its own name, or else its type.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.kind } else { &self.name }
    }

    pub fn numbers(&self, channel: &str) -> Option<Spanned<[f32; 3]>> {
        let given = self.channel(channel)?;
        if let Value::Numbers(numbers) = given.value { Some(given.span.holding(numbers)) } else { None }
    }

    pub fn number(&self, channel: &str) -> Option<f32> {
        Some(self.numbers(channel)?.value[0])
    }

    pub fn word(&self, channel: &str) -> Option<Spanned<&str>> {
        let given = self.channel(channel)?;
        if let Value::Word(word) = &given.value { Some(given.span.holding(&**word)) } else { None }
    }

    /// Empty if it has no such channel.
    pub fn text(&self, channel: &str) -> &str {
        self.word(channel).map_or("", |word| word.value)
    }

    fn channel(&self, name: &str) -> Option<&Spanned<Value>> {
        let first = self.channels.partition_point(|channel| *channel.name < *name);
        let channel = self.channels.get(first)?;
        (channel.name == name).then_some(&channel.value)
    }
}

/// Nothing for a gradient or a plug-in's own data.
fn read_value(r: &mut Reader, kind: u16) -> Parsed<Option<Value>> {
    let is_enveloped = kind & ENVELOPED != 0;
    Ok(match kind & VALUE_TYPE {
        _ if is_enveloped => None,
        INTEGER => Some(Value::Numbers([r.read::<i32>("value")? as f32; 3])),
        FLOAT => Some(Value::Numbers([r.number("value")?; 3])),
        WORD => Some(Value::Word(r.string("value")?.value)),
        _ => None,
    })
}

fn read_vector(r: &mut Reader, kind: u16) -> Parsed<Option<Value>> {
    let mut numbers = [0.0; 3];
    let count = usize::from(r.read::<u16>("count")?);
    for number in numbers.iter_mut().take(count) {
        r.string("component")?;
        let Some(Value::Numbers([value, ..])) = read_value(r, kind)? else { return Ok(None) };
        *number = value;
    }
    Ok(Some(Value::Numbers(numbers)))
}
