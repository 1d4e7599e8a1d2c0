//! MOD: settings that tie a model to its gauge. The keys are not described, so any value that
//! names a model, a gauge or a `.sld` file is taken as a reference.

pub use super::ini::Setting;
use super::{ini, links};
use crate::{
    asset::{Asset, Caption, Content, Fact, Format, Heading, Kind, Outline, Part, Sheet, Show, Support},
    base::{path, words::abridged},
    prelude::*,
    read::{Parsed, Reader},
};

pub static MOD: Format = Format {
    name: "MOD",
    kind: Kind::Settings,
    extensions: &["mod"],
    recognise,
    support: Support::Decoded(read),
    ..Format::TEXT
};

const NAMED_EXTENSIONS: [&str; 4] = ["bgf", "b2z", "gim", "sld"];

const SHEET: Sheet = Sheet::of(&[Heading {
    title: "Files that it names",
    kind: Kind::Setting,
    caption: Caption::OfNamedFile,
}]);

/// A MOD has no section of its own to go by.
fn recognise(head: &[u8], _: &str) -> bool {
    ini::peek(head).iter().any(|setting| !named_files(setting).is_empty())
}

pub struct Settings(pub Vec<Setting>);

fn read(r: Reader) -> Parsed<Content> {
    let mut settings = ini::read(r)?;
    // Each name becomes a part of the outline, and one line can hold many.
    settings.retain(|setting| {
        let is_within_limits =
            |name| r.log.count_block(setting.span).is_ok() && setting.admits_name(r.log, "file", name);
        named_files(setting).into_iter().all(is_within_limits)
    });
    Ok(Box::new(Settings(settings)))
}

fn named_files(setting: &Setting) -> Vec<&str> {
    let is_file = |name: &str| path::has_extension(name, &NAMED_EXTENSIONS);
    let items = setting.items().map(|item| item.trim_matches('"'));
    let names: Vec<_> = items.filter(|item| is_file(item)).collect();
    // One name that ends the value may have spaces in it, if it is a path.
    let is_one_path = names.len() == 1 && is_file(&setting.value) && setting.value.contains(['/', '\\']);
    if is_one_path { vec![&setting.value] } else { names }
}

fn fact(setting: &Setting) -> Fact {
    let label = format!("[{}] {}", setting.section, setting.key);
    Fact::new(&label, abridged(&setting.value)).at(setting.span)
}

impl Asset for Settings {
    fn outline(&self, outline: &mut Outline) {
        for (index, setting) in self.0.iter().enumerate() {
            for name in named_files(setting) {
                outline.define(Kind::Setting, index, name, setting.span).line = Some(setting.line);
                outline.refer(links::file(name, setting.span));
            }
        }
    }

    fn show(&self, _: &Part) -> Show {
        Show::Sheet(SHEET)
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        match part.kind {
            Kind::Setting => vec![fact(&self.0[part.index])],
            _ => self.0.iter().map(fact).collect(),
        }
    }
}
