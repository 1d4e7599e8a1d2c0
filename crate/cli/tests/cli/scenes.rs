//! `inspect`, `check` and `probe` on scenes.

use serde_json::json;
use texeltrace_fixtures::lightwave::{Layer, Mesh, Object, Scene};

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    Sandbox::with([("show/dock.lws", Scene::specimen(3).write())])
}

#[test]
fn a_scene_is_described_at_any_frame() {
    let sandbox = sandbox();
    for (option, x) in [("", 0.0), ("--frame 60", 4.0), ("--frame -5", 0.0)] {
        let json = sandbox.run(&format!("inspect show/dock.lws --json {option}")).exits(0).json();
        assert_eq!(json["format"], "LWSC3");
        assert_eq!(json["firstFrame"], 0);
        assert_eq!(json["lastFrame"], 60);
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

#[test]
fn a_point_is_probed_through_its_item_and_the_scenes_camera() {
    let ship = Object::new().layer(Layer::new(0, "").mesh("hull", Mesh::cube(0.5))).write();
    let sandbox =
        Sandbox::with([("show/dock.lws", Scene::specimen(3).write()), ("show/Objects/ship.lwo", ship)]);
    let probe = "probe show/dock.lws --surface hull --at=0,0,-0.5";
    let json = sandbox.run(&format!("{probe} --json")).exits(0).json();
    assert_eq!(json["item"]["name"], "ship");
    assert_eq!(json["item"]["at"], json!([0.0, 0.0, 0.5]));
    assert_eq!(json["camera"]["eye"], json!([0.0, 0.0, -2.0]));
    assert_eq!(json["pixel"]["spot"], 0);
    sandbox.run(&format!("{probe} --frame 60")).exits(0).says("In the world      4,").says("carrier");
    sandbox.run(&format!("{probe} --item 1")).exits(2).says("There is no item 1 that draws something");
    sandbox.run(&format!("{probe} --camera 1")).exits(2).says("has 1 camera");
    sandbox.run(&format!("{probe} --target=0,1,0")).exits(2).says("need --eye");
}
