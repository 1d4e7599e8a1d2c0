//! GAT: `[colors]` names palette indices, and `[groups]` gives each group of lines a name or an index.

use super::{
    ini::{self, Setting},
    links, searches,
};
use crate::{
    asset::{
        Appearance, Asset, Caption, Content, Fact, Format, Heading, Kind, Outline, Part, Sheet, Show, Support,
    },
    base::{Code, words::abridged},
    prelude::*,
    read::{Log, Parsed, Reader},
};

pub static GAT: Format = Format {
    name: "GAT",
    kind: Kind::Table,
    extensions: &["gat"],
    // Either section alone is common in other programs' settings.
    recognise: |head, _| ini::opens_section(head, "groups") && ini::opens_section(head, "colors"),
    support: Support::Decoded(read),
    alias: Some(searches::ANY_TABLE),
    ..Format::TEXT
};

const HEADINGS: &[Heading] = &[
    Heading { title: "Groups", kind: Kind::Group, caption: Caption::References },
    Heading { title: "Colours", kind: Kind::Colour, caption: Caption::References },
];

pub struct Table {
    pub groups: Vec<Setting>,
    pub colours: Vec<Setting>,
}

fn read(r: Reader) -> Parsed<Content> {
    let mut table = Table { groups: Vec::new(), colours: Vec::new() };
    for setting in ini::read(r)? {
        match &*setting.section {
            "colors" => {
                check_index(r.log, &setting);
                table.colours.push(setting);
            }
            "groups" if setting.admits_name(r.log, "colour", &setting.value) => {
                if !is_a_name(&setting.value) {
                    check_index(r.log, &setting);
                }
                table.groups.push(setting);
            }
            _ => {}
        }
    }
    Ok(Box::new(table))
}

fn is_a_name(value: &str) -> bool {
    value.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_' || !letter.is_ascii())
}

fn check_index(log: &Log, setting: &Setting) {
    if palette_index(setting).is_none() {
        let value = abridged(&setting.value);
        let message = format!("\"{}\" is \"{value}\", not a palette index from 0 to 255.", setting.key);
        setting.report(log, Code::BadValue, message);
    }
}

fn palette_index(setting: &Setting) -> Option<u8> {
    match setting.value.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u8::from_str_radix(digits, 16).ok(),
        _ => setting.value.parse().ok(),
    }
}

impl Table {
    fn setting(&self, part: &Part) -> Option<&Setting> {
        match part.kind {
            Kind::Group => self.groups.get(part.index),
            Kind::Colour => self.colours.get(part.index),
            _ => None,
        }
    }
}

impl Asset for Table {
    fn outline(&self, outline: &mut Outline) {
        outline.aliases = links::table_aliases(self.groups.iter().map(|group| &*group.key));
        for (index, group) in self.groups.iter().enumerate() {
            outline.define(Kind::Group, index, &group.key, group.span).line = Some(group.line);
            outline.refer(match palette_index(group) {
                Some(entry) => links::palette_entry(entry, group.span),
                None => links::colour(&group.value, group.span),
            });
        }
        for (index, colour) in self.colours.iter().enumerate() {
            let part = outline.define(Kind::Colour, index, &colour.key, colour.span);
            part.line = Some(colour.line);
            match palette_index(colour) {
                Some(entry) => outline.refer(links::palette_entry(entry, colour.span)),
                None => part.is_damaged = true,
            }
        }
    }

    fn show(&self, part: &Part) -> Show {
        match part.kind {
            Kind::Table => Show::Sheet(Sheet { palette: Some(&searches::PALETTE), ..Sheet::of(HEADINGS) }),
            _ => Show::Picture,
        }
    }

    fn appearance(&self, part: &Part) -> Appearance {
        if part.kind.has_pen() { Appearance::PaletteColour } else { Appearance::None }
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match self.setting(part) {
            Some(setting) => vec![Fact::new("Value", abridged(&setting.value)).at(setting.span)],
            None => vec![
                Fact::number("Groups", self.groups.len() as u64),
                Fact::number("Colours", self.colours.len() as u64),
            ],
        }
    }
}
