//! Nothing unread, broken or left out passes for sound.

use texeltrace::{Body, Code, Entry, Look, Outcome, Status, describe, limits};
use texeltrace_fixtures::{
    division::{Block, Bsl, Library, Material, Ramp, Texture, bgf, file},
    lightwave::Object,
    raster::{PcxHeader, pcx},
};

use crate::support::{Archive, at, codes, dot, library_of, step};

/// A model whose one group names `material` under `tag`, after these records.
fn model(tag: u16, material: &str, records: &[Block]) -> Vec<u8> {
    let group = Block::new(0x42).with(Block::text(tag, &format!("\x01{material}")));
    file(b"DIV-BIZ2", &[records, &[group]].concat())
}

fn skin_records(material: &str) -> [Block; 2] {
    [Texture::new("t").map("grit").into(), Material::new(material).texture("t").into()]
}

#[test]
fn what_was_not_understood_is_counted() {
    let mut archive = Archive::of([("a.tgz", b"\x1F\x8B\x08\0\0\0\0\0\0\x03".to_vec())]);
    assert_eq!(archive.verdict(), "Nothing was opened: 1 of 1 file was not understood.");
    assert_eq!(archive.linked().overview().understood, 0);
    archive.add("dot.tga", dot([1; 3]));
    assert_eq!(archive.verdict(), "1 of 2 files was not understood; no damage was found in the rest.");
    assert_eq!(Archive::default().verdict(), "Nothing was opened: there are no files.");
}

#[test]
fn encrypted_and_unread_files_are_not_called_damaged() {
    let mut archive = Archive::default();
    archive.catalog.insert(Entry::encrypted("A.BMF", 9));
    archive.catalog.insert(Entry::encrypted("B.BMF", 9));
    assert_eq!(archive.verdict(), "Nothing was opened: 2 of 2 files are encrypted.");
    archive.catalog.insert(Entry::unreadable("C.BMF", 9, "access is denied"));
    assert!(archive.verdict().ends_with("1 of 3 files could not be read."));
}

#[test]
fn an_empty_file_is_called_empty_whatever_its_name() {
    assert_eq!(codes("puff001", &[]), [Code::Empty]);
    assert_eq!(codes("wood.pic", &[]), [Code::Empty]);
    assert_eq!(codes("maps/.gitkeep", &[]), []);
}

#[test]
fn a_missing_image_that_no_surface_is_known_to_use_is_in_the_verdict() {
    let mut archive = Archive::of([("a.lwo", Object::new().still(1, "wood.tga").write())]);
    assert_eq!(archive.verdict(), "1 map is missing; no file is damaged.");
}

#[test]
fn a_models_own_materials_are_chains_under_any_tag() {
    for (path, tag) in [("A.BGF", 0x2030), ("A.B2Z", 0x2030), ("A.BGF", 0x9A), ("nameless", 0x9A)] {
        let mut archive = Archive::of([(path, model(tag, "Hull Top", &skin_records("hull top")))]);
        let report = archive.linked().report();
        assert_eq!(report.kinds[0].name, texeltrace::Kind::Model, "{path}");
        assert_eq!(report.chains.len(), 1);
        assert_eq!(archive.ending(&format!("{path}:hull top")).0, Status::MissingMap);
        let map = &report.missing_maps[0];
        assert_eq!(map.name, "grit");
        assert_eq!(map.materials, 1);
        assert_eq!(map.models, 1);
        assert_eq!(archive.link(path, "map").outcome, Outcome::Missing);
        assert!(archive.linked().material(&format!("{path}:hull top")).is_some());
    }
}

#[test]
fn a_material_without_a_colon_that_its_model_lacks_is_missing() {
    let mut archive = Archive::of([("A.BGF", model(0x2030, "glass", &[]))]);
    assert_eq!(archive.ending("A.BGF:glass").0, Status::MissingMaterial);
}

#[test]
fn a_material_whose_own_name_is_qualified_is_one_chain() {
    let in_library =
        vec![("A.BGF", bgf(&["lib:skin"])), ("LIB.BMF", file(b"DIV-BIZ2", &skin_records("lib:skin")))];
    let in_model = vec![("A.BGF", model(0x2030, "lib:skin", &skin_records("lib:skin")))];
    for files in [in_library, in_model] {
        let mut archive = Archive::of(files);
        let chains = archive.linked().report().chains;
        assert_eq!(chains.len(), 1);
        assert_eq!(chains[0].reference, "lib:skin");
        assert_eq!(chains[0].status, Status::MissingMap);
        assert!(archive.linked().material("LIB:skin").is_some());
    }
}

#[test]
fn a_mod_with_levels_of_detail_is_still_a_mod() {
    let read = describe("TANK.MOD", b"[lods]\nnear=tank.bgf\n[vertices]\ncount=9");
    assert_eq!(read.format, "MOD");
    assert_eq!(read.findings, []);
    assert_eq!(describe("TANK.MOD", b"[vertices]\na=0,0,0\n[level0]\nlinelist=hull a a").format, "GIM");
}

#[test]
fn a_view_keeps_broken_chains_first_and_counts_the_rest() {
    let maps: Vec<String> = (0..limits::LISTED_CHAINS + 5).map(|nth| format!("m{nth}")).collect();
    let library = maps.iter().fold(Library::new(), |library, name| library.with(Material::new(name)));
    let mut references: Vec<String> = maps.iter().map(|name| format!("a:{name}")).collect();
    references.push("a:absent".to_owned());
    let references: Vec<&str> = references.iter().map(String::as_str).collect();
    let mut archive = Archive::of([("A.BMF", library.write()), ("M.BGF", bgf(&references))]);

    let view = archive.view("M.BGF");
    assert_eq!(view.chains.len(), limits::LISTED_CHAINS);
    assert_eq!(view.more_chains, 6);
    assert_eq!(view.chains[0].status, Some(Status::MissingMaterial));
    assert_eq!(archive.inspector().chains(&at("M.BGF")).unwrap().len(), references.len());
}

#[test]
fn a_view_counts_the_findings_and_tiles_that_it_leaves_out() {
    let maps: Vec<String> = (0..450).map(|nth| format!("m{nth}")).collect();
    let mut archive =
        Archive::of([("A.BMF", library_of(&maps.iter().map(String::as_str).collect::<Vec<_>>()))]);
    for map in &maps[..240] {
        archive.add(&format!("{map}.tga"), dot([1; 3]));
    }
    let view = archive.view("A.BMF");
    assert_eq!(view.findings.len(), limits::LISTED_FINDINGS);
    assert_eq!(view.more_findings, 10);
    let Body::Sheet { sections, .. } = view.body else { panic!() };
    let broken = sections[0].tiles.iter().filter(|tile| tile.status == Some(Status::MissingMap));
    assert_eq!(broken.count(), 210);
    assert_eq!(sections[0].total, 450);
}

#[test]
fn every_setting_and_level_is_described_and_a_view_counts_those_past_its_limit() {
    let lines = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let settings = format!("[a]\n{}", lines(limits::LISTED_FACTS + 7, |nth| format!("k{nth}=1\n")));
    assert_eq!(describe("A.MOD", settings.as_bytes()).facts.len(), limits::LISTED_FACTS + 7);
    let facts = Archive::of([("A.MOD", settings.into())]).view("A.MOD").facts;
    assert!(facts.last().unwrap().value.to_string().starts_with("7 more"));

    let gauge =
        format!("[vertices]\na=0,0,0\n{}", lines(500, |nth| format!("[level{nth}]\nlinelist=hull a a\n")));
    let view = Archive::of([("A.GIM", gauge.into())]).view("A.GIM");
    assert!(matches!(view.body, Body::Gauge { levels, .. } if levels.len() == 500));
    assert_eq!(view.facts.len(), 501);

    let names = format!("[a]\nparts={}", lines(40, |nth| format!("p{nth}.bgf ")));
    assert_eq!(Archive::of([("A.MOD", names.into())]).findings(Code::MissingFile).len(), 40);
}

#[test]
fn a_palette_index_past_the_palette_is_missing_and_its_colour_a_stand_in() {
    let sixteen_colours = PcxHeader::new(2, 1, 4, 1).write(&[0x01]);
    let whole = pcx(1, &[0], &[[0; 3]]);
    let cut = whole[..whole.len() - 300].to_vec();
    for (palette, code) in [(sixteen_colours, Code::PastPalette), (cut, Code::UnreadableTarget)] {
        let mut archive = Archive::of([
            ("A.GIM", b"[vertices]\na=0,0,0\n[level0]\nlinelist=hull a a".to_vec()),
            ("GAUGE.GAT", b"[groups]\nhull=200".to_vec()),
            ("ADPAL.PCC", palette),
        ]);
        assert_eq!(archive.link("A.GIM", "palette index").outcome, Outcome::Missing);
        assert_eq!(archive.link("A.GIM", "colour").outcome, Outcome::StandIn);
        assert_eq!(archive.findings(code)[0].line, Some(2));
    }
}

#[test]
fn a_ramp_that_was_not_understood_has_no_picture_and_is_not_in_a_trace_as_one() {
    let library = Library::new()
        .with(Ramp::new("r").stops(&[[1.0; 3]]))
        .with(Texture::new("t").map("skin"))
        .with(Material::new("m").texture("t").ramp("r"));
    let mut archive = Archive::of([("A.BMF", library.write()), ("SKIN.BSL", Bsl::new(1, 1).write())]);
    assert!(archive.inspector().picture(&at("A.BMF#ramp:r"), &Look::default()).is_err());
    assert!(matches!(archive.view("A.BMF#ramp:r").body, Body::Nothing { .. }));
    let ramp = step(&archive.trace("A.BMF#material:m", 0, 0), "Ramp").clone();
    assert_eq!(ramp.value.to_string(), "not applied".to_owned());
    assert_eq!(ramp.colour, None);
}
