//! `check` on files and folders.

use serde_json::json;
use texeltrace_fixtures::{
    division::{Bsl, Library, Material, Texture, bgf},
    raster::{cut_dot, dot},
    sample,
};

use crate::sandbox::{Sandbox, below};

fn game(missing_map: &str) -> Sandbox {
    let library = Library::new()
        .with(Texture::new("t").map("skin").bitslice(2))
        .with(Texture::new("u").map(missing_map))
        .with(Material::new("a").texture("t"))
        .with(Material::new("b").texture("u"));
    Sandbox::with([
        ("BT/MAT/LIB.BMF", library.write()),
        ("BT/GEO/A.BGF", bgf(&["lib:a", "lib:b"])),
        ("BT/TEX/SKIN.BSL", Bsl::new(1, 1).write()),
        ("CUT.TGA", cut_dot()),
    ])
}

#[test]
fn a_missing_map_is_a_warning_and_the_report_has_the_promised_shape() {
    let report = game("grit").run("check BT --json").exits(0).json();
    assert_eq!(report["files"], 3);
    assert_eq!(
        report["chains"],
        json!([
            { "reference": "lib:a", "status": "textured", "map": "skin", "image": "TEX/SKIN.BSL", "slice": 2 },
            { "reference": "lib:b", "status": "missing-map", "map": "grit" },
        ])
    );
    assert_eq!(
        report["missingMaps"],
        json!([{ "name": "grit", "materials": 1, "models": 1, "example": "lib:b" }])
    );
}

#[test]
fn a_cut_file_is_an_error_in_every_form_of_output() {
    let sandbox = game("grit");
    let finding = &sandbox.run("check BT CUT.TGA --json").exits(1).json()["findings"][0];
    let place = ["code", "severity", "file", "offset"].map(|key| &finding[key]);
    assert_eq!(json!(place), json!(["truncated", "error", "CUT.TGA", 19]));
    for form in ["", "--all", "--csv findings"] {
        sandbox.run(&format!("check . {form}")).exits(1).says("truncated").says("CUT.TGA");
    }
}

#[test]
fn the_maps_to_ask_for_come_as_a_table_or_as_csv() {
    game("grit").run("check BT").exits(0).says("1 of 2 materials resolves").says("Missing maps").says("grit");
    let csv = game("=cmd").run("check BT --csv missing-maps").exits(0).out;
    assert_eq!(csv, "name,materials,models,example\r\n\"'=cmd\",1,1,\"lib:b\"\r\n");
}

#[test]
fn names_in_files_cannot_drive_the_terminal() {
    let sandbox = game("a\x1B[2J\x07\u{9B}b");
    for call in ["check BT", "check BT --all", "check BT --json", "check BT --csv findings"]
        .into_iter()
        .chain(["inspect BT/MAT/LIB.BMF", "inspect BT/MAT/LIB.BMF --fields", "inspect BT/MAT/LIB.BMF --json"])
    {
        let output = sandbox.run(call).exits(0).says("[2").out;
        assert!(!output.contains(['\x1B', '\x07', '\u{9B}']), "{call}");
    }
}

#[test]
fn two_folders_with_the_same_paths_are_both_read() {
    let sandbox = Sandbox::with([("A/DOT.TGA", dot([1; 3])), ("B/DOT.TGA", dot([2; 3]))]);
    let report = sandbox.run("check A B --json").exits(0).json();
    assert_eq!(report["files"], 2);
    assert_eq!(report["findings"][0]["code"], "same-path");
}

#[cfg(unix)]
#[test]
fn a_link_to_nowhere_is_named_and_a_loop_of_links_is_walked_once() {
    let sandbox = Sandbox::with(sample());
    std::os::unix::fs::symlink("..", sandbox.path("VIDEO/LOOP")).unwrap();
    std::os::unix::fs::symlink("nowhere", sandbox.path("LOST.BSL")).unwrap();
    let report = sandbox.run("check . --json").exits(1).json();
    assert_eq!(report["files"], sample().len() + 1);
    assert_eq!(report["findings"][0]["code"], "unreadable");
    assert_eq!(report["findings"][0]["file"], "LOST.BSL");
}

#[test]
fn a_file_that_several_inputs_hold_alike_counts_once() {
    let zipped = ("C.zip".to_owned(), texeltrace_fixtures::zip::of(&sample()));
    let sandbox = Sandbox::with([below("A", &sample()), below("B", &sample()), vec![zipped]].concat());
    assert_eq!(sandbox.run("check A B C.zip --json").json(), sandbox.run("check A --json").json());
}

#[test]
fn opening_nothing_is_not_success() {
    let sandbox = Sandbox::with([("tar/a.tgz", vec![0x1F, 0x8B, 8, 0])]);
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    for call in ["tar", "tar/a.tgz", "empty", "tar --json", "empty --json", "tar --csv findings"] {
        let run = sandbox.run(&format!("check {call}")).exits(2).says("nothing was checked");
        assert!(!run.out.is_empty(), "{call}");
    }
}
