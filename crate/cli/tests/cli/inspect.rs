//! `inspect` and `survey`.

use serde_json::json;
use texeltrace_fixtures::{raster::cut_dot, sample, specimens};

use crate::sandbox::Sandbox;

#[test]
fn every_specimen_is_described_for_people_and_for_scripts() {
    let sandbox = Sandbox::with(specimens());
    for (path, _) in specimens() {
        let json = sandbox.run(&format!("inspect {path} --json")).exits(0).json();
        assert!(json["findings"].is_array());
        sandbox.run(&format!("inspect {path}")).exits(0).says(json["format"].as_str().unwrap());
        sandbox.run(&format!("inspect {path} --fields")).exits(0).says("Not explained");
    }
}

#[test]
fn an_object_has_its_counts_and_its_blocks() {
    let json = Sandbox::with(specimens()).run("inspect Objects/patterns.lwo --json").exits(0).json();
    assert_eq!(json["format"], "LWO2");
    assert_eq!(json["points"], 3);
    assert_eq!(json["polygons"], 2);
    let surface = &json["surfaces"][0];
    let block = &json["surfaces"][0]["blocks"][1];
    assert_eq!(
        json!([surface["name"], block["type"], block["channel"], block["enabled"]]),
        json!(["a", "GRAD", "DIFF", true])
    );
}

#[test]
fn a_cut_file_is_still_described_but_a_foreign_or_empty_one_exits_with_2() {
    let sandbox = Sandbox::with([("cut.tga", cut_dot()), ("empty.bsl", vec![]), ("note.txt", b"Hi".into())]);
    sandbox.run("inspect cut.tga").exits(0).says("1 × 1").says("[truncated] cut.tga, byte 19");
    sandbox.run("inspect empty.bsl").exits(2).says("The file is empty");
    sandbox.run("inspect note.txt").exits(2).says("note.txt");
    sandbox.run("inspect .").exits(2).says("folder");
}

#[test]
fn a_survey_counts_what_bears_on_the_guesses_and_names_nothing() {
    let sandbox = Sandbox::with(sample());
    for call in ["survey .", "survey . --json"] {
        let output = sandbox.run(call).exits(0).says("BMF: packed").says("BITSLICE = 7").out.to_lowercase();
        for name in ["warden", "hazard", "scorch", "desert", "armour", "video", "adpal", "beacon"] {
            assert!(!output.contains(name), "{name}");
        }
    }
}
