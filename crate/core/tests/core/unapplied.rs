//! Every chunk of a surface is either applied or listed as not applied.
//!
//! The chunks are found here, by a reader of this file's own. One that is not listed has to prove that it is
//! applied: some change to its bytes must change the model that is drawn, or get it listed.

use std::{
    collections::{BTreeSet, HashSet},
    ops::Range,
};

use serde_json::json;
use texeltrace::{
    Fidelity, describe,
    model::{Caveat, LayerText, Material, Model},
};
use texeltrace_fixtures::lightwave::{
    Blok, Layer, Mesh, Object, Surface, chunk, floats, form, s0, sub_chunk, u2,
};

use crate::support::{
    Archive,
    corpus::{self, Case},
    lightwave::{OBJECT, cube, flat, old_object, painted, quarters, staged},
};

const FORM_HEADER: usize = 12;
const LONG: usize = 4;
const SHORT: usize = 2;

#[derive(Clone)]
struct Found {
    id: String,
    data: Range<usize>,
}

/// The chunks in a range, whose lengths are `width` bytes wide.
fn chunks_in(file: &[u8], mut range: Range<usize>, width: usize) -> Vec<Found> {
    let mut found = Vec::new();
    while range.start + 4 + width <= range.end {
        let (id, length) = file[range.start..][..4 + width].split_at(4);
        let length = length.iter().fold(0, |high, &low| high << 8 | usize::from(low));
        let start = range.start + 4 + width;
        found.push(Found { id: String::from_utf8_lossy(id).into(), data: start..start + length });
        range.start = start + length.next_multiple_of(2);
    }
    found
}

fn after_string(file: &[u8], range: &Range<usize>) -> Range<usize> {
    let length = file[range.clone()].iter().position(|&byte| byte == 0).unwrap();
    range.start + (length + 1).next_multiple_of(2)..range.end
}

fn is_surface(file: &[u8], chunk: &Found) -> bool {
    chunk.id == "SURF" || chunk.id == "FORM" && file[chunk.data.clone()].starts_with(b"SURF")
}

/// The innermost chunks of a surface.
fn settings_of(file: &[u8], surface: &Found) -> Vec<Found> {
    let mut pending = match &file[8..FORM_HEADER] {
        // The first holds its name.
        b"LWO3" => return chunks_in(file, surface.data.start + 4..surface.data.end, LONG).split_off(1),
        b"LWOB" => chunks_in(file, after_string(file, &surface.data), SHORT),
        _ => chunks_in(file, after_string(file, &after_string(file, &surface.data)), SHORT),
    };
    let mut innermost = Vec::new();
    while let Some(chunk) = pending.pop() {
        match &*chunk.id {
            "BLOK" | "TMAP" => pending.extend(chunks_in(file, chunk.data, SHORT)),
            "IMAP" | "PROC" | "GRAD" | "SHDR" => {
                pending.extend(chunks_in(file, after_string(file, &chunk.data), SHORT));
            }
            _ => innermost.push(chunk),
        }
    }
    innermost
}

/// An object of one surface with its file's clips, on a shape that is quick to read and shows any smoothing.
fn alone(file: &[u8], surface: &Found) -> Vec<u8> {
    let copy = |found: &Found| file[found.data.start - 8..found.data.end.next_multiple_of(2)].to_vec();
    let all = chunks_in(file, FORM_HEADER..file.len(), LONG);
    let kind = [b"LWOB", b"LWO2", b"LWO3"].into_iter().find(|kind| file[8..].starts_with(*kind)).unwrap();
    // In LWO3, the FORM's type and a chunk's header come first.
    let start = surface.data.start + if kind == b"LWO3" { 12 } else { 0 };
    let name = &file[start..after_string(file, &(start..surface.data.end)).start];
    let corners = floats(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.1, -1.0, 0.0, 0.1]);
    let mut chunks = vec![chunk(b"PNTS", &corners)];
    if kind == b"LWOB" {
        chunks.push(chunk(b"SRFS", name));
        chunks.push(chunk(b"POLS", &[3, 0, 1, 2, 1, 3, 0, 3, 1, 1].map(u2).concat()));
    } else {
        chunks.push(chunk(b"TAGS", name));
        chunks.push(chunk(b"POLS", &[b"FACE".to_vec(), [3, 0, 1, 2, 3, 0, 3, 1].map(u2).concat()].concat()));
        chunks.push(chunk(b"PTAG", &[b"SURF".to_vec(), [0, 0, 1, 0].map(u2).concat()].concat()));
    }
    if let Some(named) = settings_of(file, surface).into_iter().find(|chunk| chunk.id == "NORM") {
        let map = |name: &[u8], x| {
            chunk(b"VMAP", &[&b"NORM"[..], &u2(3), name, &u2(0), &floats(&[x, 0.0, -0.8])].concat())
        };
        chunks.extend([map(&s0("another"), 0.6), map(&file[named.data], -0.6)]);
    }
    chunks.extend(all.iter().filter(|found| found.id == "CLIP").map(copy));
    chunks.push(copy(surface));
    form(kind, &chunks.concat())
}

fn model_of(file: &[u8]) -> Model {
    let mut archive = Archive::of([(OBJECT, file.to_vec())]);
    Model::clone(&archive.model(OBJECT))
}

/// All that is drawn, without the words that go with it.
fn drawing(mut model: Model) -> String {
    for material in &mut model.materials {
        material.caveats.clear();
        for layer in &mut material.layers {
            layer.caveats.clear();
            layer.text = LayerText::default();
        }
    }
    format!("{:?} {:?}", model.materials, model.buffers)
}

fn is_listed(model: &Model, data: &Range<usize>) -> bool {
    let caveats = model.materials.iter().flat_map(|material| &material.caveats);
    caveats
        .flat_map(|caveat| &caveat.chunks)
        .any(|chunk| chunk.span.start <= data.start && data.end <= chunk.span.end)
}

/// Whether some other value of a chunk makes a difference. All of them are sound, or being listed as damaged
/// would pass for one.
fn matters(file: &[u8], as_it_is: &str, chunk: &Found) -> bool {
    let others: [&[u8]; 7] = [&[0, 0], &[0, 1], &[0, 2], &[0, 3], &[0x41, 0x42], &[0xC1, 0x42], b"TRNL"];
    others.iter().filter(|other| other.len() <= chunk.data.len()).any(|other| {
        let mut changed = file.to_vec();
        changed[chunk.data.start..][..other.len()].copy_from_slice(other);
        let model = model_of(&changed);
        let is_damaged = model.materials[0].caveats.iter().any(|caveat| caveat.text.contains("damaged"));
        !is_damaged && (is_listed(&model, &chunk.data) || drawing(model) != as_it_is)
    })
}

#[derive(Default)]
struct Tally {
    applied: usize,
    listed: usize,
    dropped: BTreeSet<String>,
}

impl Tally {
    /// `file` ends with its surface.
    fn add(&mut self, path: &str, file: &[u8]) {
        let surface =
            chunks_in(file, FORM_HEADER..file.len(), LONG).into_iter().rfind(|found| is_surface(file, found));
        let model = model_of(file);
        let as_it_is = drawing(model.clone());
        for chunk in settings_of(file, &surface.unwrap()) {
            if is_listed(&model, &chunk.data) {
                self.listed += 1;
            } else if matters(file, &as_it_is, &chunk) {
                self.applied += 1;
            } else {
                self.dropped.insert(format!("{} in {path}", chunk.id));
            }
        }
    }
}

#[test]
fn every_chunk_in_the_corpus_is_applied_or_listed() {
    let Some(objects) = corpus::objects() else { return };
    let mut tally = Tally::default();
    let mut surfaces = 0;
    let mut seen = HashSet::new();
    for Case { path, bytes: file, .. } in &objects {
        for surface in
            chunks_in(file, FORM_HEADER..file.len(), LONG).iter().filter(|found| is_surface(file, found))
        {
            surfaces += 1;
            let object = alone(file, surface);
            if seen.insert(object.clone()) {
                tally.add(path, &object);
            }
        }
    }
    assert_eq!(tally.dropped, BTreeSet::new());
    assert_eq!(surfaces, 846);
    assert!(
        tally.applied > 5000 && tally.listed > 1500,
        "{} applied, {} listed",
        tally.applied,
        tally.listed
    );
}

#[test]
fn the_method_notices_a_chunk_that_changes_nothing() {
    let file = cube().surface(Surface::new("test").value(b"SHRP", 0.5)).write();
    let as_it_is = drawing(model_of(&file));
    let part = |data| Found { id: String::new(), data };
    let end = file.len();
    assert!(matters(&file, &as_it_is, &part(end - 6..end - 2)), "the value");
    assert!(
        !matters(&file, &as_it_is, &part(end - 2..end)),
        "its envelope, which only a caveat's words mention"
    );
}

/// The worst of a surface's caveats, and of its layers that are switched on.
fn worst(material: &Material) -> Option<Fidelity> {
    let of_layers = material.layers.iter().filter(|layer| layer.enabled).flat_map(|layer| &layer.caveats);
    of_layers.chain(&material.caveats).map(|caveat| caveat.fidelity).min()
}

#[test]
fn the_manual_counts_the_corpus_surfaces_by_how_well_they_are_drawn() {
    let Some(objects) = corpus::objects() else { return };
    // LWOB and LWO2, and then LWO3.
    let mut counts = [[0; 2]; 3];
    for Case { bytes: file, .. } in &objects {
        // Modo has no SURF chunks, which are what the manual counts.
        if file[8..].starts_with(b"LXOB") {
            continue;
        }
        let column = usize::from(file[8..].starts_with(b"LWO3"));
        // A surface that no chunk defines has no bytes.
        for material in model_of(file).materials.iter().filter(|material| !material.span.is_empty()) {
            let row = match worst(material) {
                None | Some(Fidelity::NoEffect) => 0,
                Some(Fidelity::Approximate | Fidelity::NeedsScene) => 1,
                Some(Fidelity::NotEvaluated) => 2,
            };
            counts[row][column] += 1;
        }
    }
    let manual = include_str!("../../../../docs/surfaces.md");
    let rows = ["Exactly", "Approximately", "In part"].iter().zip(counts);
    let rows: Vec<_> = rows.map(|(name, [old, new])| format!("| {name} | {old} | {new} |")).collect();
    assert!(rows.iter().all(|row| manual.contains(row)), "docs/surfaces.md should say {rows:#?}");
}

fn listed(archive: &mut Archive) -> Vec<(Fidelity, String)> {
    let ids = |caveat: &Caveat| caveat.chunks.iter().map(|chunk| &*chunk.id).collect::<Vec<_>>().join(" ");
    let caveats = archive.material().caveats;
    caveats
        .iter()
        .filter(|caveat| !caveat.chunks.is_empty())
        .map(|caveat| (caveat.fidelity, ids(caveat)))
        .collect()
}

#[test]
fn each_reason_lists_its_chunks() {
    use Fidelity::*;
    let with = |surface: Surface| staged(cube().surface(surface));
    let plain = || Surface::new("test");
    for (mut object, fidelity, ids) in [
        (with(plain().with(b"ZZZZ", &[1, 2])), NotEvaluated, "ZZZZ"),
        (with(plain().with(b"DIFF", &[1, 2])), NotEvaluated, "DIFF"),
        (with(plain().with(b"BLOK", &sub_chunk(b"ODD ", &[]))), NotEvaluated, "BLOK"),
        (with(plain().value(b"GVAL", 1.0)), NotEvaluated, "GVAL"),
        (with(plain().value(b"GVAL", 0.0)), NoEffect, "GVAL"),
        (with(plain().value(b"DIFF", 0.1).value(b"DIFF", 0.2)), NoEffect, "DIFF"),
        (with(plain().value(b"REFL", 1.0).with(b"RFOP", &u2(1))), NeedsScene, "RFOP"),
        (painted([Blok::shader("Zor", &[])]), NotEvaluated, "SHDR"),
        (painted([Blok::shader("Zor", &[]).enabled(false)]), NoEffect, "SHDR"),
        (painted([quarters(b"COLR").cycles(2.0, 2.0)]), NoEffect, "WRPW WRPH"),
        (painted([quarters(b"COLR").with_mapping(b"PROJ", &u2(1))]), NotEvaluated, "PROJ"),
        (painted([flat(b"COLR", &[1.0; 3]).reference_object("Null")]), NeedsScene, "OREF"),
        (old_object(&[sub_chunk(b"FLAG", &u2(2))]), NotEvaluated, "FLAG"),
        (old_object(&[sub_chunk(b"VDIF", &floats(&[0.5])), sub_chunk(b"DIFF", &u2(128))]), NoEffect, "DIFF"),
    ] {
        assert_eq!(listed(&mut object), [(fidelity, ids.to_owned())]);
    }
}

#[test]
fn a_description_gives_each_chunk_with_its_bytes() {
    let layer = Layer::new(0, "").mesh("test", Mesh::cube(1.0));
    let file = Object::new().layer(layer).surface(Surface::new("test").with(b"ZZZZ", &s0("abc"))).write();
    let chunk = json!({ "id": "ZZZZ", "span": { "start": file.len() - 4, "end": file.len() }, "bytes": "61 62 63 00" });
    let text = "Not applied, since its meaning is not known: ZZZZ.";
    let expected = json!([{ "fidelity": "not-evaluated", "text": text, "chunks": [chunk] }]);
    assert_eq!(json!(describe(OBJECT, &file))["surfaces"][0]["notApplied"], expected);
}
