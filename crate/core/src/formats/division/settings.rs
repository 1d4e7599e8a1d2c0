//! MOD: settings that tie a model to its gauge. The keys are not described, so any value that
//! names a `.bgf`, `.gim` or `.sld` file is taken as a reference.

use super::ini;
pub use super::ini::Setting;
use crate::{
    asset::{
        Fact, Kind,
        outline::{Outline, Part, Wants},
    },
    base::{limits, path},
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Parsed, Reader},
};

pub static MOD: Format = Format {
    name: "MOD",
    kind: Kind::Settings,
    extensions: &["mod"],
    recognise: |head, path| {
        // With no section of its own to go by, a MOD yields to the extension of the other two.
        Format::by_extension(path).is_none()
            && ini::peek(head).iter().any(|setting| !named_files(setting).is_empty())
    },
    read: Some(read),
};

pub struct Settings(pub Vec<Setting>);

fn read(r: Reader) -> Parsed<Content> {
    let mut settings = ini::read(r)?;
    // Each name becomes a part of the outline, and one line can hold many.
    settings.retain(|setting| named_files(setting).iter().all(|_| r.log.count_block(setting.span).is_ok()));
    Ok(Content::Settings(Settings(settings)))
}

fn named_files(setting: &Setting) -> Vec<&str> {
    let is_file =
        |name: &&str| name.len() <= limits::TEXT_BYTES && path::has_extension(name, &["bgf", "gim", "sld"]);
    let names: Vec<_> = setting.items().map(|item| item.trim_matches('"')).filter(is_file).take(16).collect();
    // One name that ends the value may have spaces in it, if it is a path.
    let is_one_path = names.len() == 1 && is_file(&&*setting.value) && setting.value.contains(['/', '\\']);
    if is_one_path { vec![&setting.value] } else { names }
}

impl Outlined for Settings {
    fn outline(&self, outline: &mut Outline) {
        for (index, setting) in self.0.iter().enumerate() {
            for name in named_files(setting) {
                outline.define(Kind::Setting, index, name, setting.span).line = Some(setting.line);
                outline.refer(Wants::File, name, setting.span);
            }
        }
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        let settings =
            if part.kind == Kind::Setting { &self.0[part.index..=part.index] } else { &self.0[..] };
        let fact = |setting: &Setting| {
            Fact::new(&format!("[{}] {}", setting.section, setting.key), ini::clipped(&setting.value))
                .at(setting.span)
        };
        settings.iter().take(1000).map(fact).collect()
    }
}
