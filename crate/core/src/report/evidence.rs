//! Tests our guesses about the Division formats against real files.
//!
//! The result holds counts, tags and small numbers, but no name, path or pixel, so that someone who
//! may not share the files can still share it.

use alloc::collections::BTreeMap;

use crate::{
    asset::Kind,
    base::{Code, Finding, Spanned, words::counted},
    formats::{
        Document,
        division::{
            biz::Records,
            blocks::FRAMING,
            geometry::{Geometry, Meaning},
            gim::Gauge,
            older,
            records::{Material, Texture},
            settings::Settings,
        },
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
    /// Takes one file into account.
    pub fn add(&mut self, path: &str, file: &[u8]) {
        let document = Document::read(path, file, Detail::Described);
        if [&older::BIZ, &older::VIZ, &older::VIZ2].contains(&document.format) {
            self.saw("Models are DIV-BIZ2", format!("not so: {}", document.format.name));
        }
        let is_unrelated = matches!(document.format.kind, Kind::Other | Kind::Object | Kind::Scene);
        if is_unrelated || !document.format.is_decoded() {
            return;
        }
        self.add_findings(document.format.name, &document.findings);
        if let Some(records) = document.content_as::<Records>() {
            self.add_records(document.format.kind, records);
            if let Some(geometry) = &records.geometry {
                self.add_geometry(file, geometry);
            }
        } else if let Some(gauge) = document.content_as::<Gauge>() {
            self.saw("A gauge's levels hold linelists", counted(gauge.levels.len(), "level"));
        } else if document.content_as::<Settings>().is_some() {
            self.saw("A MOD names files", counted(document.outline().references().len(), "file"));
        }
    }

    /// Everything seen, by guess.
    pub fn observations(self) -> Vec<Observation> {
        let observation = |((guess, seen), count): ((&str, String), usize)| Observation {
            guess: guess.to_owned(),
            seen,
            count,
        };
        self.0.into_iter().map(observation).collect()
    }

    fn saw(&mut self, guess: &'static str, seen: String) {
        *self.0.entry((guess, seen)).or_default() += 1;
    }

    fn add_findings(&mut self, format: &str, findings: &[Finding]) {
        let first = findings.first().map_or("no finding", |finding| finding.code.name());
        self.saw("Each file reads to its end", format!("{format}: {first}"));
        if matches!(format, "BGF" | "BMF" | "VTX") {
            let is_broken =
                findings.iter().any(|finding| matches!(finding.code, Code::Truncated | Code::Malformed));
            let framing = if is_broken { "they do not" } else { FRAMING };
            self.saw("Blocks fill the file", format!("{format}: {framing}"));
        }
    }

    fn add_records(&mut self, kind: Kind, records: &Records) {
        if kind == Kind::Model {
            let seen = if records.references.is_empty() { "none found" } else { "found" };
            self.saw("A model names library:material", seen.to_owned());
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
            self.add_texture(texture);
        }
        for material in &records.materials {
            self.add_material(material);
        }
        for ramp in &records.ramps {
            self.saw("RAMP_DATA is RGB stops of 12 bytes", counted(ramp.stops.span.len(), "byte"));
        }
    }

    fn add_geometry(&mut self, file: &[u8], geometry: &Geometry) {
        let summary = geometry.summary();
        let share = match (geometry.is_empty(), summary.left_out.is_empty()) {
            (true, _) => "none of it",
            (false, false) => "some of it",
            (false, true) => "all of it",
        };
        self.saw("A model's bytes prove its geometry", share.to_owned());
        for account in &geometry.accounts {
            let tag = format!("tag 0x{:04X}", account.tag);
            match account.meaning {
                Meaning::LeftOut(doubt) => self.saw("Blocks that were left out", format!("{tag}: {doubt}")),
                meaning => self.saw("What each tag was proved to mean", format!("{tag}: {meaning}")),
            }
        }
        if let Some(agree) = geometry.do_normals_face_front(file) {
            let seen = if agree { "most normals agree" } else { "most normals disagree" };
            self.saw("Fronts are counter-clockwise", seen.to_owned());
        }
    }

    fn add_texture(&mut self, texture: &Texture) {
        let fields = [
            ("BITSLICE", texture.slice),
            ("ALPHA", texture.alpha),
            ("WRAP_U", texture.wrap_u),
            ("WRAP_V", texture.wrap_v),
            ("MINIFY", texture.minify),
            ("MAGNIFY", texture.magnify),
        ];
        for (name, field) in fields {
            let Some(Spanned { value, span }) = field else { continue };
            let size = counted(span.len(), "byte");
            self.saw("Enumerations count from 0", format!("{name} = {value}, in {size}"));
        }
    }

    fn add_material(&mut self, material: &Material) {
        let fields = [
            ("SPECULAR", &material.specular),
            ("EMISSIVE", &material.emissive),
            ("OPACITY", &material.opacity),
        ];
        for (name, field) in fields {
            let Some(field) = field else { continue };
            let size = counted(field.value.len(), "float");
            self.saw("Optional colours are 3 or 4 floats", format!("{name}: {size}"));
        }
    }
}
