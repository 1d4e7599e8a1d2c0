//! Tests our guesses about the Division formats against real files.
//!
//! The result holds counts, tags and small numbers, but no name, path or pixel, so that someone who
//! may not share the files can still share it.

use alloc::collections::BTreeMap;

use crate::{
    asset::Kind,
    base::{Code, Spanned, words::counted},
    formats::{
        Content, Document,
        division::{biz::Records, blocks::FRAMING},
    },
    prelude::*,
    read::Detail,
};

/// Something seen, and how often.
#[apply(plain_data)]
pub struct Observation {
    /// The guess that it bears on.
    pub guess: String,
    /// What was seen.
    pub seen: String,
    /// How many times.
    pub count: usize,
}

/// Observations gathered over many files.
#[derive(Default)]
pub struct Evidence(BTreeMap<(&'static str, String), usize>);

impl Evidence {
    fn saw(&mut self, guess: &'static str, seen: String) {
        *self.0.entry((guess, seen)).or_default() += 1;
    }

    /// Takes one file into account.
    pub fn add(&mut self, path: &str, file: &[u8]) {
        let document = Document::read(path, file, Detail::Checked);
        let format = document.format.name;
        if matches!(document.format.kind, Kind::Other | Kind::Object) || !document.format.is_decoded() {
            return;
        }
        let first = document.findings.first().map_or("no finding", |finding| finding.code.name());
        self.saw("Each file reads to its end", format!("{format}: {first}"));
        if matches!(format, "BGF" | "BMF" | "VTX") {
            let fits = !document
                .findings
                .iter()
                .any(|finding| matches!(finding.code, Code::Truncated | Code::Malformed));
            self.saw(
                "Blocks fill the file",
                format!("{format}: {}", if fits { FRAMING } else { "they do not" }),
            );
        }
        match &document.content {
            Some(Content::Records(records)) => self.add_records(document.format.kind, records),
            Some(Content::Gauge(gauge)) => {
                self.saw("A gauge's levels hold linelists", counted(gauge.levels.len(), "level"));
            }
            Some(Content::Settings(_)) => {
                self.saw("A MOD names files", counted(document.outline().references().len(), "file"));
            }
            _ => {}
        }
    }

    fn add_records(&mut self, kind: Kind, records: &Records) {
        if kind == Kind::Model {
            self.saw(
                "A model names library:material",
                if records.references.is_empty() { "none found" } else { "found" }.to_owned(),
            );
        }
        // Deeper tags may be chance patterns in vertex data.
        let mut end = 0;
        for block in &records.unknown_blocks {
            if block.span.start >= end {
                self.saw("Outer blocks that are not described", format!("tag 0x{:04X}", block.tag));
                end = block.span.end;
            }
        }
        for texture in &records.textures {
            let fields = [
                texture.slice,
                texture.alpha,
                texture.wrap_u,
                texture.wrap_v,
                texture.minify,
                texture.magnify,
            ];
            for (name, field) in
                ["BITSLICE", "ALPHA", "WRAP_U", "WRAP_V", "MINIFY", "MAGNIFY"].into_iter().zip(fields)
            {
                if let Some(Spanned { value, span }) = field {
                    self.saw(
                        "Enumerations count from 0",
                        format!("{name} = {value}, in {}", counted(span.len(), "byte")),
                    );
                }
            }
        }
        for material in &records.materials {
            for (name, field) in [
                ("SPECULAR", &material.specular),
                ("EMISSIVE", &material.emissive),
                ("OPACITY", &material.opacity),
            ] {
                if let Some(field) = field {
                    self.saw(
                        "Optional colours are 3 or 4 floats",
                        format!("{name}: {}", counted(field.value.len(), "float")),
                    );
                }
            }
        }
        for ramp in &records.ramps {
            self.saw("RAMP_DATA is RGB stops of 12 bytes", counted(ramp.stops.span.len(), "byte"));
        }
    }

    /// Everything seen, by guess.
    pub fn observations(self) -> Vec<Observation> {
        self.0
            .into_iter()
            .map(|((guess, seen), count)| Observation { guess: guess.to_owned(), seen, count })
            .collect()
    }
}
