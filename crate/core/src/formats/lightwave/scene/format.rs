//! A LightWave scene as an asset.

use super::{
    contents::Scene,
    links,
    reader::{self, LAST_VERSION, SIGNATURE},
    statements::split_word,
};
use crate::{
    asset::{Asset, Content, Fact, Format, Kind, Outline, Part, Show, Support},
    base::Span,
    model::{Model, Objects},
    prelude::*,
    read::{Parsed, Reader, Text},
};

pub static LWS: Format = Format {
    name: "LWSC",
    kind: Kind::Scene,
    extensions: &["lws"],
    recognise,
    support: Support::Decoded(read),
    ..Format::TEXT
};

const VARIETIES: [&str; LAST_VERSION as usize] = ["LWSC1", "LWSC2", "LWSC3", "LWSC4", "LWSC5"];
/// Room for a byte-order mark, some space and the signature.
const OPENING_BYTES: usize = 32;

fn recognise(head: &[u8], _: &str) -> bool {
    let text = Text::new(Span::at(0, OPENING_BYTES).of(head));
    let opening = text.decode(Span::at(text.start, OPENING_BYTES));
    let (first_word, _) = split_word(opening.trim_ascii_start());
    first_word.eq_ignore_ascii_case(SIGNATURE)
}

fn read(r: Reader) -> Parsed<Content> {
    Ok(Box::new(reader::read(r.file, r.log)?))
}

impl Asset for Scene {
    fn outline(&self, outline: &mut Outline) {
        links::list_parts(self, outline);
    }

    fn variety(&self) -> Option<&'static str> {
        Some(VARIETIES[self.version as usize - 1])
    }

    fn show(&self, _: &Part) -> Show {
        Show::Model
    }

    fn scene(&self, objects: &Objects) -> Option<Model> {
        Some(self.to_model(objects))
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        self.facts_at(part, self.first_frame.value)
    }

    fn placing(&self, part: &Part, frame: i32) -> Vec<Fact> {
        self.items[part.index].placing(&self.items, self.seconds(frame))
    }

    fn facts_at(&self, part: &Part, frame: i32) -> Vec<Fact> {
        let seconds = self.seconds(frame);
        match part.kind {
            Kind::Scene => self.own_facts(seconds),
            _ => self.items[part.index].facts(&self.items, seconds),
        }
    }
}
