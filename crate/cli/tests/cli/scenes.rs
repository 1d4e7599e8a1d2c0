//! `inspect` and `check` on scenes.

use serde_json::json;
use texeltrace_fixtures::lightwave::Scene;

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    Sandbox::with([("show/dock.lws", Scene::specimen(3).write())])
}

#[test]
fn a_scene_is_described_at_any_frame() {
    let sandbox = sandbox();
    for (option, x) in [("", 0.0), ("--frame 60", 4.0), ("--frame -5", 0.0)] {
        let json = sandbox.run(&format!("inspect show/dock.lws --json {option}")).exits(0).json();
        assert_eq!(json!([json["format"], json["firstFrame"], json["lastFrame"]]), json!(["LWSC3", 0, 60]));
        assert_eq!(json["items"][1]["matrix"][12], x);
    }
    sandbox.run("inspect show/dock.lws").exits(0).says("light Key").says("skipped Plugin Ripple");
}

#[test]
fn missing_objects_are_in_every_report() {
    let sandbox = sandbox();
    let json = sandbox.run("check show --json").exits(0).json();
    assert_eq!(json["missingObjects"], json!([{ "name": "ship.lwo", "scenes": 1, "example": "dock.lws" }]));
    sandbox.run("check show").exits(0).says("1 object is missing from scenes").says("Missing objects");
    sandbox.run("check show --csv missing-objects").exits(0).says("\"ship.lwo\",1,");
}
