//! A LightWave scene as an asset.

use super::{
    contents::Scene,
    links,
    reader::{self, LAST_VERSION, SIGNATURE},
    statements::split_word,
};
use crate::{
    asset::{Asset, Caption, Content, Fact, Format, Heading, Kind, Outline, Part, Sheet, Show, Support},
    base::Span,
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

const SHEET: Sheet = Sheet {
    note: "A scene is listed, and not yet drawn. Its objects are shown one at a time.",
    ..Sheet::of(&[
        Heading { title: "Objects", kind: Kind::Item, caption: Caption::OfNamedFile },
        Heading { title: "Cameras", kind: Kind::Camera, caption: Caption::None },
        Heading { title: "Lights", kind: Kind::Light, caption: Caption::None },
        Heading { title: "Nulls", kind: Kind::Null, caption: Caption::None },
        Heading { title: "Bones", kind: Kind::Bone, caption: Caption::None },
    ])
};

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
        Show::Sheet(SHEET)
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        let seconds = self.seconds(self.first_frame.value);
        match part.kind {
            Kind::Scene => self.facts_at(seconds),
            _ => self.items[part.index].facts(&self.items, seconds),
        }
    }
}
