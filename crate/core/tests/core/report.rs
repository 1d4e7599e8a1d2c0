//! The report to send.

use texeltrace::{Catalog, Entry, Lack, Mark, Remark, Workspace, csv, html, limits};
use texeltrace_fixtures::{
    File,
    division::{Library, Texture, bgf},
    lightwave::Scene,
    sample, specimens,
};

use crate::support::{
    at, catalog_of, cut_dot, dot,
    exercise::{report, report_of},
    library_of,
    lightwave::wearing_image,
};

const HOSTILE: &str = "<img src=x onerror=\"a\">&amp;{}\u{1B}\u{9B}\u{202E}";
const HOSTILE_AS_TEXT: &str = "&lt;img src=x onerror=&quot;a&quot;&gt;&amp;amp;{}\u{FFFD}\u{FFFD}\u{FFFD}";

fn files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Vec<File> {
    files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).collect()
}

fn mark(catalog: &mut Catalog, address: &str, mark: Mark, note: &str) {
    catalog.mark(&at(address), Some(Remark { mark, note: note.to_owned() })).unwrap();
}

/// What a reader sees, with one space between the texts of elements.
fn text_of(page: &str) -> String {
    let (_, body) = page.split_once("<body>").unwrap();
    let texts = body.split('<').filter_map(|piece| Some(piece.split_once('>')?.1.trim()));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says_in_order(page: &str, phrases: &[&str]) {
    let text = text_of(page);
    let mut rest = &*text;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in: {rest:.3000}")).1;
    }
}

#[test]
fn each_missing_file_has_its_names_and_what_it_would_mend() {
    let files = sample();
    let page = report(catalog_of(&files, &[]).link(), &files);
    assert_says_in_order(
        &page,
        &[
            "3 files to look for",
            "10 of 12 materials resolve",
            "weapons.bmf Would mend 1 model VIDEO/GEO/WARDEN.BGF Would mend 1 material weapons:laser",
            "probe.lwo It was at Objects/probe.lwo Would mend 1 scene LIGHTWAVE/Scenes/orrery.lws",
            "scorch.vtx, .tga, .sgi or .bsl Would mend 1 model",
            "Undefined vertex : 1",
        ],
    );
    assert_eq!(page.matches("<img ").count(), 3);
    assert!(html::is_report(page.as_bytes()));
    assert!(!page.contains("Left out"));
}

#[test]
fn a_map_mends_the_scenes_that_load_its_objects() {
    let page = report_of(&files([
        ("ship.lwo", wearing_image("Images/hull.iff")),
        ("tug.lwo", wearing_image("deck.tga")),
        ("deck.tga", dot([1, 2, 3])),
        ("hull2.tga", dot([1, 2, 3])),
        ("sea.lws", Scene::new(3).object("ship.lwo").object("ship.lwo").write()),
        ("dock.lws", Scene::new(3).object("tug.lwo").write()),
    ]));
    let mended =
        "hull.iff It was at Images/hull.iff Would mend 1 model ship.lwo Would mend 1 scene sea.lws Would";
    assert_says_in_order(&page, &[mended, "Similar names here hull2.tga"]);
}

#[test]
fn another_copy_is_wanted_of_what_is_damaged_or_lacks_a_part() {
    let page = report_of(&files([
        ("MECH.BGF", bgf(&["lib:skin_mtl", "lib:gone", "LIB:GONE"])),
        ("LIB.BMF", library_of(&["skin"])),
        ("SKIN.TGA", cut_dot()),
        ("TANK.MOD", b"[model]\ngeometry=tank.bgf".to_vec()),
    ]));
    assert_says_in_order(
        &page,
        &[
            "3 files to look for",
            "tank.bgf Would mend 1 file TANK.MOD",
            "SKIN.TGA What is wrong",
            "Would mend 1 model MECH.BGF Would mend 1 material lib:skin_mtl",
            "LIB.BMF It lacks material gone Would mend 1 model MECH.BGF",
        ],
    );
}

#[test]
fn a_whole_archive_asks_for_nothing() {
    let page = report_of(&files([("LIB.BMF", library_of(&["skin"])), ("SKIN.TGA", dot([1, 2, 3]))]));
    assert_says_in_order(&page, &["No file to look for", "1 of 1 material resolves"]);
    assert!(!page.contains("original disks"));
    assert_says_in_order(&report_of(&[]), &["there are no files"]);
    assert!(report_of(&specimens()).contains("<img "));
}

#[test]
fn questions_come_first_and_notes_on_other_archives_stay_behind() {
    let files = sample();
    let mut catalog = catalog_of(&files, &[]);
    let elsewhere =
        r#"{"texeltraceWorkspace":1,"marks":[{"file":{"path":"/x/SECRET"},"mark":"ask","note":"SECRET"}]}"#;
    catalog.set_workspace(Workspace::read(elsewhere.as_bytes()).unwrap());
    mark(&mut catalog, "GAUGE/GAUGE.GAT", Mark::Checked, "");
    mark(&mut catalog, "GAUGE/ADPAL.PCC", Mark::Accepted, "Always so.");
    mark(&mut catalog, "VIDEO/GEO/WARDEN.BGF", Mark::Ask, "Is there a later one?\r\nTry D:\\A\\B\\C\\D.");
    catalog.substitute(Lack::Map, "scorch", Some(&at("VIDEO/TEX/WARDEN.BSL#slice:1"))).unwrap();

    let page = report(catalog.link(), &files);
    assert_says_in_order(
        &page,
        &[
            "VIDEO/GEO/WARDEN.BGF Is there a later one?\nTry D:\\A\\B\\C\\D.",
            "weapons.bmf",
            "Substitute for now VIDEO/TEX/WARDEN.BSL, slice 1",
            "accepted GAUGE/ADPAL.PCC Always so.",
            "checked GAUGE/GAUGE.GAT",
            "do not apply to these files: 1",
        ],
    );
    assert!(!page.contains("SECRET"));
}

#[test]
fn names_and_notes_stay_text_in_the_report_the_csv_and_the_workspace() {
    let model = format!("{HOSTILE}.bgf");
    let files = files([(&model, bgf(&["lib:a_mtl"])), ("LIB.BMF", library_of(&["a", HOSTILE]))]);
    let mut catalog = catalog_of(&files, &[]);
    mark(&mut catalog, &model, Mark::Ask, &format!("\t=1+1\n{HOSTILE}"));

    let page = report(catalog.link(), &files);
    assert!(!page.contains("<img src=x"));
    for place in [".bgf</bdi>", "\n</blockquote>", ".vtx, .tga", ".bgf</code>", ".bgf</figcaption>"] {
        assert!(page.contains(&format!("{HOSTILE_AS_TEXT}{place}")), "{place}");
    }

    let table = csv::decisions(&catalog.link().decisions().entries);
    assert!(
        table.ends_with(",ask,\" '=1+1 <img src=x onerror=\"\"a\"\">&amp;{}  \u{FFFD}\"\r\n"),
        "{table:?}"
    );
    let json = catalog.workspace().to_json();
    assert!(json.contains(r#"&amp;{}\u001b\u009b\u202e"}"#), "{json:?}");
    assert_eq!(&Workspace::read(json.as_bytes()).unwrap(), catalog.workspace());
}

#[test]
fn no_absolute_path_leaves_whether_a_file_or_the_host_gave_it() {
    let files = files([
        ("/home/pat/ship.lwo", wearing_image(r"C:\Users\pat\Images\hull.tga")),
        ("/home/pat/tug.lwo", wearing_image("/Users/pat/deck.iff")),
        ("/home/pat/art/deck.tga", dot([1, 2, 3])),
        ("/home/pat/art/cut.tga", cut_dot()),
    ]);
    let mut catalog = catalog_of(&files, &[]);
    mark(&mut catalog, "/home/pat/tug.lwo", Mark::Ask, "");
    catalog.substitute(Lack::Map, "hull.tga", Some(&at("/home/pat/art/deck.tga"))).unwrap();

    let page = report(catalog.link(), &files);
    assert_says_in_order(&page, &["…/tug.lwo", r"…\Images\hull.tga", "…/art/cut.tga", "stands in for"]);
    assert!(!text_of(&page).contains("pat"), "{}", text_of(&page));
}

#[test]
fn private_files_are_counted_and_not_named() {
    let files = files([("LIB.BMF", library_of(&["private"])), (".old/PRIVATE2.TGA", dot([1, 2, 3]))]);
    let mut catalog = catalog_of(&files, &[]);
    catalog.insert(Entry::encrypted("PRIVATE.pdf", 10));
    let page = report(catalog.link(), &files);
    assert_says_in_order(&page, &["1 file to look for", "no part of the artwork: 1"]);
    assert!(!page.contains("PRIVATE") && !page.contains("<img "));
}

#[test]
fn a_long_list_keeps_the_most_useful_and_counts_the_rest() {
    let names: Vec<String> =
        (0..limits::REPORT_LISTED_FILES + 6).map(|number| format!("m{number}")).collect();
    let maps: Vec<&str> = names.iter().map(String::as_str).chain(["zenith"]).collect();
    let mut files = files([("LIB.BMF", library_of(&maps))]);
    files.extend((0..limits::REPORT_EXAMPLES + 2).map(|at| (format!("{at}.BGF"), bgf(&["lib:zenith_mtl"]))));
    let mut catalog = catalog_of(&files, &[]);
    mark(&mut catalog, "0.BGF", Mark::Noted, &"é".repeat(limits::REPORT_NOTE_LETTERS + 3));

    let page = report(catalog.link(), &files);
    let phrases = [
        "zenith.vtx",
        "4.BGF and 2 more",
        "m0.vtx",
        "1,988 more, in brief",
        "7 more did not fit",
        "goes on for 3 letters",
        "Left out of this page Missing maps: 7",
    ];
    assert_says_in_order(&page, &phrases);
}

#[test]
fn a_picture_that_cannot_be_made_is_counted() {
    let files = sample();
    let page = html::report(catalog_of(&files, &[]).link(), &files);
    assert_says_in_order(&page, &["weapons.bmf", "Pictures that could not be drawn", ": 3"]);
}

#[test]
fn a_texture_that_no_material_uses_makes_no_file_wanted() {
    let library = Library::new().with(Texture::new("idle").map("dust")).write();
    let page = report_of(&files([("LIB.BMF", library)]));
    assert_says_in_order(&page, &["No file to look for", "Missing map : 1"]);
}

#[test]
fn a_gauge_without_a_table_asks_for_any() {
    let gauge = b"[vertices]\nv0=0,0,0\nv1=1,0,1\n[level0]\nlinelist=hull v0 v1\nlinelist=gun v0 v1";
    let page = report_of(&files([("TANK.GIM", gauge.to_vec())]));
    assert_says_in_order(&page, &["1 file to look for", "any .gat file Would mend 1 file TANK.GIM"]);
}

#[test]
fn the_report_of_a_link_holds_nothing_of_the_other_open_files() {
    let own = files([("OWN.lwo", wearing_image("OWN/hull.tga")), ("OWN.tga", dot([1, 2, 3]))]);
    let sent = files([("link/ship.lwo", wearing_image("Images/hull.tga"))]);
    let mut catalog = catalog_of(&own, &[]);
    mark(&mut catalog, "OWN.lwo", Mark::Ask, "OWN");
    catalog.substitute(Lack::Map, "hull.tga", Some(&at("OWN.tga"))).unwrap();
    catalog.seal("link");
    catalog.insert(Entry::read(&sent[0].0, &sent[0].1));
    catalog.focus("link");

    let page = report(catalog.link(), &sent);
    assert_says_in_order(&page, &["hull.tga It was at Images/hull.tga Would mend 1 model link/ship.lwo"]);
    assert!(!text_of(&page).contains("OWN"), "{}", text_of(&page));
}
