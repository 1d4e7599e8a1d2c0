//! `export` of scenes, and where their objects and images are looked for.

use serde_json::{Value, json};
use texeltrace_fixtures::{lightwave::Scene, raster::dot, sample};

use crate::sandbox::{Sandbox, crate_of};

fn loading(path: &str) -> Vec<u8> {
    Scene::new(3).object(path).write()
}

fn counts(glb: &Value) -> [usize; 2] {
    ["meshes", "images"].map(|list| glb[list].as_array().map_or(0, Vec::len))
}

#[test]
fn a_lone_scene_finds_its_objects_and_their_images_from_any_folder_above_it() {
    for [scene, written, object, image] in [
        ["show/Scenes/act/a.lws", "C:\\Old\\box.lwo", "show/props/box.lwo", "show/art/maps/wood.tga"],
        ["show/a/b/c/d/a.lws", "Props/BIG/box.lwo", "show/props/big/BOX.LWO", "show/maps/wood.tga"],
        ["show/fra/a.lws", "box.lwo", "show/box.lwo", "show/wood.tga"],
        ["show/a.lws", "box.lwo", "show/kit/box.lwo", "Images/wood.tga"],
    ] {
        let files = [(scene, loading(written)), (object, crate_of("maps/wood.tga")), (image, dot([9; 3]))];
        let sandbox = Sandbox::with(files);
        // A relative path would have all of the current folder searched.
        let run = sandbox.run(&format!("export {} --out a.glb", sandbox.path(scene).display()));
        assert_eq!(run.exits(0).err, "", "{scene}");
        assert_eq!(counts(&sandbox.gltf("a.glb")), [1, 1], "{scene}");
    }
}

#[test]
fn of_two_namesakes_a_scene_takes_the_nearer_with_or_without_further_paths() {
    let sandbox = Sandbox::with([
        ("show/box.lwo", crate_of("gone.tga")),
        ("show/fra/a.lws", loading("box.lwo")),
        ("show/fra/box.lwo", crate_of("wood.tga")),
        ("show/wood.tga", dot([9; 3])),
    ]);
    for further in ["", "show"] {
        sandbox.run(&format!("export show/fra/a.lws {further} --out a.glb")).exits(0);
        assert_eq!(counts(&sandbox.gltf("a.glb")), [1, 1], "{further}");
    }
}

#[test]
fn a_scene_leaves_at_any_frame_as_a_model_or_a_picture() {
    let sandbox = Sandbox::with(sample());
    let export = "export LIGHTWAVE/Scenes/orrery.lws --size 64";
    for frame in [0, 90] {
        sandbox.run(&format!("{export} --frame {frame} --out {frame}.glb")).exits(0).says("probe");
        sandbox.run(&format!("{export} --frame {frame} --out {frame}.png")).exits(0).says("probe");
    }
    assert_eq!(sandbox.gltf("90.glb")["nodes"][10]["translation"], json!([-4.5, 3.0, 6.0]));
    let [first, later] = ["0.png", "90.png"].map(|path| sandbox.picture(path));
    assert_eq!([first.width, first.height], [64, 36]);
    assert_ne!(first.pixels, later.pixels);
}

#[test]
fn a_folder_gets_its_scenes_too() {
    let sandbox = Sandbox::with([("show/a.lws", loading("box.lwo")), ("show/box.lwo", crate_of("wood.tga"))]);
    for format in ["glb", "png"] {
        sandbox.run(&format!("export show --size 16 --format {format} --out {format}")).exits(0);
        assert_eq!(sandbox.files(format), [format!("a.lws.{format}"), format!("box.lwo.{format}")]);
    }
}
