//! GAT: `[colors]` names palette indices, and `[groups]` gives each group of lines a name or an index.

use super::ini::{self, Setting};
use crate::{
    asset::{
        Fact, Kind,
        outline::{Outline, Part, Wants},
    },
    base::Code,
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Parsed, Reader},
};

pub static GAT: Format = Format {
    name: "GAT",
    kind: Kind::Table,
    extensions: &["gat"],
    // Either section alone is common in other programs' settings.
    recognise: |head, _| ini::opens_section(head, "groups") && ini::opens_section(head, "colors"),
    read: Some(read),
};

pub struct Table {
    pub groups: Vec<Setting>,
    pub colours: Vec<Setting>,
}

fn read(r: Reader) -> Parsed<Content> {
    let mut table = Table { groups: Vec::new(), colours: Vec::new() };
    for mut setting in ini::read(r)? {
        setting.value = ini::clipped(&setting.value);
        let is_number =
            !setting.value.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || !c.is_ascii());
        let is_colour = match &*setting.section {
            "colors" => true,
            "groups" => false,
            _ => continue,
        };
        if palette_index(&setting).is_none() && (is_colour || is_number) {
            let message =
                format!("\"{}\" is \"{}\", not a palette index from 0 to 255.", setting.key, setting.value);
            setting.report(r.log, Code::BadValue, message);
        }
        if is_colour { &mut table.colours } else { &mut table.groups }.push(setting);
    }
    Ok(Content::Table(table))
}

pub fn palette_index(setting: &Setting) -> Option<u8> {
    match setting.value.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u8::from_str_radix(digits, 16).ok(),
        _ => setting.value.parse().ok(),
    }
}

impl Table {
    pub fn setting(&self, part: &Part) -> Option<&Setting> {
        match part.kind {
            Kind::Group => self.groups.get(part.index),
            Kind::Colour => self.colours.get(part.index),
            _ => None,
        }
    }
}

impl Outlined for Table {
    fn outline(&self, outline: &mut Outline) {
        for (kind, settings) in [(Kind::Group, &self.groups), (Kind::Colour, &self.colours)] {
            for (index, setting) in settings.iter().enumerate() {
                let is_index = palette_index(setting).is_some();
                let part = outline.define(kind, index, &setting.key, setting.span);
                (part.line, part.damaged) = (Some(setting.line), kind == Kind::Colour && !is_index);
                if kind == Kind::Group && !is_index {
                    outline.refer(Wants::Record(Kind::Colour), &setting.value, setting.span);
                }
            }
        }
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match self.setting(part) {
            Some(setting) => vec![Fact::new("Value", &*setting.value).at(setting.span)],
            None => vec![
                Fact::new("Groups", self.groups.len().to_string()),
                Fact::new("Colours", self.colours.len().to_string()),
            ],
        }
    }
}
