//! `--workspace`.

use texeltrace_fixtures::{
    division::{Library, Material, Texture, bgf},
    raster::dot,
};

use crate::sandbox::Sandbox;

const WORKSPACE: &str = r#"{
  "texeltraceWorkspace": 1,
  "marks": [
    { "file": { "path": "Theirs/MAT/LIB.BMF" }, "part": "material:burn", "mark": "ask", "note": "=Disc 2?\n\u001b[2J" },
    { "file": { "path": "MAT/LIB.BMF" }, "part": "texture:tex", "finding": { "code": "missing-map", "about": "scorch" }, "mark": "accepted" },
    { "file": { "path": "GONE.BGF" }, "mark": "checked" }
  ],
  "substitutes": [{ "missing": "map", "name": "scorch", "file": { "path": "tex/scorch2.tga" } }]
}"#;

fn sandbox() -> Sandbox {
    let library =
        Library::new().with(Texture::new("tex").map("scorch")).with(Material::new("burn").texture("tex"));
    Sandbox::with([
        ("BT/MAT/LIB.BMF", library.write()),
        ("BT/GEO/MECH.BGF", bgf(&["lib:burn"])),
        ("BT/TEX/SCORCH2.TGA", dot([1, 2, 3])),
        ("real/SCORCH.TGA", dot([7, 8, 9])),
        ("notes.json", WORKSPACE.into()),
        ("cut.json", WORKSPACE[..80].into()),
    ])
}

#[test]
fn check_suggests_an_unused_file_for_a_missing_name() {
    sandbox().run("check BT").exits(0).says("unused, with a near name: TEX/SCORCH2.TGA");
}

#[test]
fn check_lists_the_workspace_and_counts_what_matches_nothing() {
    let run = sandbox().run("check BT --workspace notes.json").exits(0);
    assert!(!run.out.contains('\u{1B}'));
    run.says("1 shows only a substitute")
        .says("substituted by TEX/SCORCH2.TGA")
        .says("3 marks, 1 substitute; 1 matches nothing that is open, and is kept.")
        .says("to ask about MAT/LIB.BMF, material burn")
        .says("1 in 1 file, 1 marked")
        .says("> =Disc 2?");
}

#[test]
fn json_and_csv_carry_the_marks() {
    let sandbox = sandbox();
    let report = sandbox.run("check BT --workspace notes.json --json").json();
    assert_eq!(report["chains"][0]["status"], "substituted");
    assert_eq!(report["chains"][0]["remark"]["note"], "=Disc 2?\n\u{1B}[2J");
    assert_eq!(report["findings"][0]["remark"]["mark"], "accepted");
    assert_eq!(report["missingMaps"][0]["substitute"]["path"], "TEX/SCORCH2.TGA");
    assert_eq!(report["workspace"]["entries"][2]["standing"], "unmatched");
    sandbox.run("check BT --workspace notes.json --csv findings").says(",accepted,\"\"\r\n");
    sandbox.run("check BT --workspace notes.json --csv notes").says(",ask,\"'=Disc 2?");
}

#[test]
fn export_and_probe_use_the_substitute_until_the_real_file_is_given() {
    let sandbox = sandbox();
    let options = "--material lib:burn --workspace notes.json";
    sandbox.run(&format!("export BT {options} --out a.png")).exits(0).says("only a substitute");
    assert_eq!(sandbox.picture("a.png").pixels, [[1, 2, 3, 255]]);
    sandbox.run(&format!("export BT real {options} --out b.png")).exits(0).says("the real file is used");
    assert_eq!(sandbox.picture("b.png").pixels, [[7, 8, 9, 255]]);
    let probe = "probe BT/GEO/MECH.BGF BT --surface lib:burn --at=0.2,0.2,0 --workspace notes.json";
    sandbox.run(probe).exits(0).says("only a substitute: TEX/SCORCH2.TGA");
}

#[test]
fn a_damaged_workspace_stops_the_command_with_its_place() {
    sandbox()
        .run("check BT --workspace cut.json")
        .exits(2)
        .says("cut.json: the workspace is damaged")
        .says("line 4");
    sandbox().run("check BT --workspace absent.json").exits(2).says("absent.json");
}
