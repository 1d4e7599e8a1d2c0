//! Marks, substitutes and palettes, and the file that holds them.

use texeltrace::{
    Code, Decision, EditError, Lack, Look, Mark, Outcome, Query, Remark, Standing, Status, Workspace,
    WorkspaceError, csv, limits,
};
use texeltrace_fixtures::{
    File,
    division::{Bsl, bgf},
    lightwave::{Blok, Scene, Surface},
    raster::{IlbmHeader, PcxHeader, SgiHeader, Storage, TgaHeader, pcx},
};

use crate::support::{Archive, at, dot, library_of, lightwave::cube, opaque, step};

/// It must never be edited: every release has to open it.
const VERSION_1: &str = include_str!("stored/workspace-v1.json");
const RADAR: &str = "[vertices]\nv0=0,0,0\n[level0]\nlinelist=hull v0 v1";
const RED: [u8; 3] = [200, 0, 0];
const BLUE: [u8; 3] = [0, 0, 200];
const SCORCH: &str = "MAT/LIB.BMF#material:scorch_mtl";

fn files() -> Vec<File> {
    let files = [
        ("MAT/LIB.BMF", library_of(&["skin", "scorch"])),
        ("GEO/MECH.BGF", bgf(&["lib:scorch_mtl"])),
        ("TEX/SKIN.TGA", dot(RED)),
        ("OLD/SKIN.TGA", dot(BLUE)),
        ("TEX/SCORCH2.BSL", Bsl::new(1, 1).mono(0, "a", &[15]).mono(1, "b", &[0]).write()),
        ("GAUGE/RADAR.GIM", RADAR.into()),
        ("GAUGE/HUD.PCC", pcx(1, &[1], &[[0; 3], RED])),
        ("GAUGE/ADPAL.PCC", pcx(1, &[0], &[[0; 3], BLUE])),
        ("Objects/tug2.lwo", cube().write()),
        ("Scenes/dock.lws", Scene::new(3).line("LoadObjectLayer 4 tug.lwo").write()),
    ];
    files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).collect()
}

fn archive_at(place: impl Fn(&str) -> String) -> Archive {
    Archive::of(files().into_iter().map(|(path, bytes)| (place(&path), bytes)))
}

fn archive() -> Archive {
    archive_at(str::to_owned)
}

fn remark(mark: Mark, note: &str) -> Remark {
    Remark { mark, note: note.to_owned() }
}

impl Archive {
    fn mark(&mut self, address: &str, mark: Mark, note: &str) {
        self.catalog.mark(&at(address), Some(remark(mark, note))).unwrap();
    }

    fn merge(&mut self, json: &str) {
        self.catalog.merge_workspace(Workspace::read(json.as_bytes()).unwrap()).unwrap();
    }

    fn saved(&self) -> String {
        self.catalog.workspace().to_json()
    }

    fn standings(&mut self) -> Vec<Standing> {
        self.linked().decisions().entries.iter().map(|entry| entry.standing).collect()
    }

    fn export_notes(&mut self, address: &str) -> String {
        self.inspector().export_notes(&at(address), &Look::default()).join("\n")
    }
}

#[test]
fn version_1_opens_whole_wherever_the_archive_lies() {
    let places: [fn(&str) -> String; 5] = [
        |path| format!("BT/{path}"),
        str::to_owned,
        str::to_lowercase,
        |path| format!("Tesla copy/{path}"),
        |path| format!("discs/1.zip/BT/{path}"),
    ];
    for place in places {
        let mut archive = archive_at(place);
        archive.merge(VERSION_1);
        let decisions = archive.linked().decisions();
        let summary =
            "5 marks, 2 substitutes, 1 pick, 1 palette; 1 matches nothing that is open, and is kept.";
        assert_eq!(decisions.summary, summary, "{}", place(""));
        assert_eq!(decisions.entries[1].remark, Some(remark(Mark::Ask, "On disc 2?\nOr “ß”.")));
        assert_eq!(archive.ending("lib:skin_mtl").1, Some(place("OLD/SKIN.TGA")));
        assert_eq!(archive.picture(&place("GAUGE/HUD.PCC")), [opaque(BLUE)]);
        assert_eq!(archive.saved(), VERSION_1.replace("\r\n", "\n"));
    }
}

#[test]
fn a_byte_order_mark_and_crlf_are_ordinary() {
    let from_notepad = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(
        Workspace::read(from_notepad.as_bytes()).unwrap(),
        Workspace::read(VERSION_1.as_bytes()).unwrap()
    );
}

#[test]
fn a_refusal_names_its_place_and_cause() {
    let refusal = |text: &str| Workspace::read(text.as_bytes()).unwrap_err().to_string();
    let later = r#"{ "layers": 3, "texeltraceWorkspace": 2 }"#;
    assert_eq!(Workspace::read(later.as_bytes()), Err(WorkspaceError::Later(2)));
    assert_eq!(Workspace::read(br#"{ "name": "x" }"#), Err(WorkspaceError::Foreign));
    assert_eq!(Workspace::read(b"\xFF\xFE{\0"), Err(WorkspaceError::Encoding(0)));
    assert_eq!(Workspace::read(b"{\0}\0"), Err(WorkspaceError::Encoding(1)));
    assert_eq!(Workspace::read(&vec![b' '; limits::WORKSPACE_BYTES + 1]), Err(WorkspaceError::TooLarge));
    assert!(refusal(&VERSION_1[..60]).contains("EOF while parsing"));
    let misspelt = refusal(&VERSION_1.replace("\"accepted\"", "\"acepted\""));
    assert!(misspelt.contains("acepted") && misspelt.contains("at line 6 column"), "{misspelt}");
    assert!(refusal(&VERSION_1.replace("\"note\"", "\"notes\"")).contains("unknown field `notes`"));
}

#[test]
fn a_mark_never_moves_to_a_mere_namesake() {
    let mut sender = archive();
    sender.mark("OLD/SKIN.TGA", Mark::Accepted, "stale");
    let without_old = || files().into_iter().filter(|(path, _)| !path.starts_with("OLD"));
    let mut lacking = Archive::of(without_old());
    lacking.merge(&sender.saved());
    assert_eq!(lacking.standings(), [Standing::Unmatched]);

    lacking.add("a/OLD/SKIN.TGA", dot(BLUE));
    assert_eq!(lacking.standings(), [Standing::InForce]);
    lacking.add("b/OLD/SKIN.TGA", dot(BLUE));
    assert_eq!(lacking.standings(), [Standing::Unmatched]);
    assert_eq!(lacking.saved(), sender.saved());
    lacking.catalog.forget_unmatched();
    assert!(lacking.catalog.workspace().is_empty());
}

#[test]
fn a_findings_mark_follows_it_to_another_line() {
    let mut archive = archive();
    let finding = archive.findings(Code::UndefinedVertex).remove(0);
    let accepted = Some(remark(Mark::Accepted, "known"));
    archive.catalog.mark_finding(&finding.file, finding.offset, &finding.message, accepted.clone()).unwrap();

    archive.catalog.remove("GAUGE/RADAR.GIM");
    archive.add("GAUGE/RADAR.GIM", RADAR.replace("linelist", "linelist=hull v0 v7\nlinelist").into());
    let findings = archive.findings(Code::UndefinedVertex);
    let marks: Vec<_> = findings.iter().map(|finding| (finding.line, finding.remark.as_deref())).collect();
    assert_eq!(marks, [(Some(4), None), (Some(5), accepted.as_ref())]);
}

#[test]
fn a_merge_loses_no_note_and_can_be_repeated() {
    let mut mine = archive();
    mine.mark(SCORCH, Mark::Ask, "Where is it?");
    mine.catalog.substitute(Lack::Map, "scorch", Some(&at("TEX/SKIN.TGA"))).unwrap();
    let mut theirs = archive_at(|path| format!("theirs/{path}"));
    theirs.merge(&mine.saved());
    theirs.mark(&format!("theirs/{SCORCH}"), Mark::Accepted, "Where is it?\nIt was never made.");
    theirs.catalog.substitute(Lack::Map, "SCORCH", Some(&at("theirs/OLD/SKIN.TGA"))).unwrap();

    mine.merge(&theirs.saved());
    let once = mine.saved();
    mine.merge(&theirs.saved());
    assert_eq!(mine.saved(), once);
    let note = "Where is it?\nAlso marked: accepted.\nIt was never made.";
    assert_eq!(mine.view(SCORCH).row.remark, Some(remark(Mark::Ask, note)));
    assert_eq!(mine.standings(), [Standing::InForce, Standing::InForce, Standing::Overruled]);
    assert_eq!(mine.picture(SCORCH), [opaque(RED)]);

    mine.catalog.mark(&at(SCORCH), None).unwrap();
    assert!(mine.catalog.workspace().marks.is_empty());
}

#[test]
fn a_list_by_mark_has_files_parts_and_findings_and_searches_the_notes() {
    let mut archive = archive();
    archive.merge(VERSION_1);
    let mut marked =
        |mark, text: &str| archive.names(Query { mark: Some(mark), text: text.into(), ..Query::default() });
    assert_eq!(marked(Mark::Checked, ""), ["SKIN.TGA"]);
    assert_eq!(marked(Mark::Accepted, ""), ["scorch_tex"]);
    assert_eq!(marked(Mark::Ask, "disc"), ["scorch_mtl"]);
    assert!(marked(Mark::Ask, "tape").is_empty());
}

#[test]
fn a_substitute_shows_everywhere_and_is_never_taken_for_the_real_file() {
    let mut archive = archive();
    let blank = archive.picture("GEO/MECH.BGF");
    archive.catalog.substitute(Lack::Map, "scorch", Some(&at("OLD/SKIN.TGA"))).unwrap();

    assert_eq!(archive.picture(SCORCH), [opaque(BLUE)]);
    assert!(archive.picture("GEO/MECH.BGF") != blank);
    assert_eq!(archive.ending("lib:scorch_mtl").0, Status::Substituted);
    assert_eq!(archive.link(SCORCH, "image").outcome, Outcome::Substituted);
    assert!(archive.view("GEO/MECH.BGF").row.is_substituted);
    assert_eq!(archive.trace(SCORCH, 0, 0)[0].label, "Substitute");
    let sentence = "\"scorch\" is missing. What shows is only a substitute: OLD/SKIN.TGA.";
    assert_eq!(archive.export_notes(SCORCH), sentence);
    assert!(archive.export_notes("GEO/MECH.BGF").contains(sentence));
    let users = archive.names(Query { used_by: Some(at("OLD/SKIN.TGA")), ..Query::default() });
    assert!(users.contains(&"scorch_mtl".into()));

    let overview = archive.linked().overview();
    assert!(overview.verdict.to_string().contains("1 shows only a substitute, for 1 missing map"));
    let to_ask_for = csv::missing_maps(&overview.missing_maps);
    assert!(to_ask_for.contains("\"scorch\",1,1,\"lib:scorch_mtl\",\"OLD/SKIN.TGA\""), "{to_ask_for}");
}

#[test]
fn the_verdict_tells_of_a_substitute_on_a_surface_that_still_waits() {
    let surface = Surface::new("test").blok(Blok::image(b"COLR", 1)).blok(Blok::image(b"DIFF", 2));
    let object = cube().still(2, "grime.tga").surface(surface);
    let mut archive = Archive::of([("a.lwo", object.write()), ("b.tga", dot(RED))]);
    archive.catalog.substitute(Lack::Map, "grime.tga", Some(&at("b.tga"))).unwrap();
    let verdict = archive.verdict();
    assert!(verdict.contains("1 missing map has a substitute; 1 waits for 1 missing map"), "{verdict}");
}

#[test]
fn the_real_file_wins_for_as_long_as_it_is_open() {
    let mut archive = archive();
    archive.catalog.substitute(Lack::Map, "scorch", Some(&at("OLD/SKIN.TGA"))).unwrap();
    archive.add("NEW/SCORCH.TGA", dot(RED));
    assert_eq!(archive.picture(SCORCH), [opaque(RED)]);
    assert_eq!(archive.standings(), [Standing::Superseded]);
    archive.catalog.remove("NEW/SCORCH.TGA");
    assert_eq!(archive.picture(SCORCH), [opaque(BLUE)]);
    archive.catalog.remove("OLD/SKIN.TGA");
    assert_eq!(archive.ending("lib:scorch_mtl").0, Status::MissingMap);
    assert_eq!(archive.standings(), [Standing::Unmatched]);
}

#[test]
fn a_slice_or_a_whole_bsl_can_be_the_substitute() {
    let mut archive = archive();
    for (substitute, slice) in [("TEX/SCORCH2.BSL#slice:1", "slice 1"), ("TEX/SCORCH2.BSL", "slice 0")] {
        archive.catalog.substitute(Lack::Map, "scorch", Some(&at(substitute))).unwrap();
        assert_eq!(archive.link(SCORCH, "slice").name, slice);
    }
    let refusal = archive.catalog.substitute(Lack::Map, "scorch", Some(&at("GEO/MECH.BGF")));
    assert_eq!(refusal, Err(EditError::Unfit("GEO/MECH.BGF".into(), Lack::Map)));
    assert_eq!(archive.catalog.workspace().substitutes.len(), 1);
}

#[test]
fn an_object_that_lacks_the_layer_is_placed_whole() {
    let mut archive = archive();
    let is_missing = |archive: &mut Archive| archive.model("Scenes/dock.lws").nodes[0].is_missing;
    assert!(is_missing(&mut archive));
    archive.catalog.substitute(Lack::Object, "tug.lwo", Some(&at("Objects/tug2.lwo"))).unwrap();
    assert!(!is_missing(&mut archive));
    assert_eq!(archive.link("Scenes/dock.lws", "object").outcome, Outcome::Substituted);
    let verdict = archive.verdict();
    assert!(verdict.contains("1 object is missing from scenes; 1 of those has a substitute"), "{verdict}");
}

#[test]
fn a_pick_matches_nothing_once_the_file_that_asks_is_closed() {
    let mut archive = archive();
    archive.catalog.pick("skin", "OLD/SKIN.TGA");
    assert_eq!(archive.linked().decisions().entries[0].standing, Standing::InForce);
    archive.catalog.remove("MAT/LIB.BMF");
    assert_eq!(archive.linked().decisions().entries[0].standing, Standing::Unmatched);
}

#[test]
fn near_names_come_from_unused_files_alone() {
    let mut archive = archive();
    archive.add("TEX/BIGSCORCH.TGA", dot(RED));
    archive.add("TEX/SCORCH3.TGA", dot(RED));
    archive.add("MAT/OTHER.BMF", library_of(&["scorch3"]));
    let overview = archive.linked().overview();
    let scorch = overview.missing_maps.iter().find(|map| map.name == "scorch").unwrap();
    let names: Vec<_> = scorch.suggestions.iter().map(|near| &*near.name).collect();
    assert_eq!(names, ["SCORCH2.BSL", "BIGSCORCH.TGA"]);
    assert_eq!(overview.missing_objects[0].suggestions[0].address, at("Objects/tug2.lwo"));
}

#[test]
fn every_indexed_format_takes_a_palette_and_traces_to_its_bytes() {
    let mapped = TgaHeader { map: Some((0, 24, vec![9; 6])), ..TgaHeader::new(1, 1, 1, 8) };
    let screen = SgiHeader { map_mode: 2, ..SgiHeader::new(Storage::Raw, 1, 1, 1) };
    let images = [
        ("own.pcx", pcx(1, &[1], &[RED; 2])),
        ("bare.pcx", PcxHeader::new(1, 1, 8, 1).write(&[1])),
        ("mapped.tga", mapped.write(&[1])),
        ("screen.sgi", screen.write(&[1])),
        ("planar.iff", IlbmHeader { palette: vec![[0x10; 3]; 4], ..IlbmHeader::new(1, 2) }.write(&[1])),
    ];
    for (path, image) in images {
        let lender = pcx(1, &[0], &[[0; 3], BLUE]);
        let mut archive = Archive::of([(path, image), ("PAL.PCC", lender.clone())]);
        let own = archive.picture(path);
        archive.catalog.apply_palette(path, Some("PAL.PCC")).unwrap();
        assert_eq!(archive.picture(path), [opaque(BLUE)], "{path}");
        let trace = archive.trace(path, 0, 0);
        let entry = step(&trace, "Applied palette");
        assert_eq!(entry.file.as_deref(), Some("PAL.PCC"));
        assert_eq!(entry.span.unwrap().of(&lender), BLUE);
        assert_eq!(step(&trace, "Result").colour, entry.colour);
        assert!(archive.export_notes(path).contains("in the palette of PAL.PCC"));
        archive.catalog.apply_palette(path, None).unwrap();
        assert_eq!(archive.picture(path), own);
    }
    let refusal = archive().catalog.apply_palette("TEX/SKIN.TGA", Some("GAUGE/ADPAL.PCC"));
    assert_eq!(refusal, Err(EditError::NotIndexed("TEX/SKIN.TGA".into())));
}

#[test]
fn a_link_gets_only_the_choices_of_its_files_and_no_mark() {
    let mut archive = archive();
    archive.merge(VERSION_1);
    let linked = archive.linked();
    let shared = linked.choices_among(&linked.needs(&at(SCORCH)));
    assert_eq!(shared.len(), 1);
    assert_eq!(shared.substitutes[0].file.path, "TEX/SCORCH2.BSL");
    let shared = linked.choices_among(&linked.needs(&at("GAUGE/HUD.PCC")));
    assert_eq!(shared.len(), 1);
    assert_eq!(shared.palettes[0].from.path, "GAUGE/ADPAL.PCC");
}

#[test]
fn a_sealed_folder_is_out_of_reach_of_the_users_entries() {
    let mut archive = Archive::default();
    archive.merge(VERSION_1);
    archive.catalog.seal("link");
    for (path, bytes) in files() {
        archive.add(&format!("link/{path}"), bytes);
    }
    assert_eq!(archive.standings(), [Standing::Unmatched; 9]);
    assert_eq!(archive.picture("link/GAUGE/HUD.PCC"), [opaque(RED)]);
}

#[test]
fn a_note_stays_text_in_a_spreadsheet() {
    let mut archive = archive();
    archive.mark("TEX/SKIN.TGA", Mark::Ask, "=1+1,\"x\"\r\n\u{1B}[2J");
    let entries: Vec<Decision> = archive.linked().decisions().entries;
    let row = "mark,in-force,\"TEX/SKIN.TGA\",ask,\"'=1+1,\"\"x\"\"   [2J\"";
    assert_eq!(csv::decisions(&entries), format!("kind,standing,subject,mark,note\r\n{row}\r\n"));
}

#[test]
fn what_could_not_be_read_again_is_not_kept() {
    let mut archive = archive();
    let vast = remark(Mark::Noted, &"x".repeat(limits::WORKSPACE_BYTES));
    assert_eq!(archive.catalog.mark(&at("TEX/SKIN.TGA"), Some(vast)), Err(EditError::Full));
    assert!(archive.catalog.workspace().is_empty());
}
