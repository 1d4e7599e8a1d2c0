//! `export` of models, as glTF and as pictures.

use std::fs;

use texeltrace_fixtures::{
    lightwave::{Blok, Layer, Mesh, Object, Surface},
    raster::dot,
};

use crate::sandbox::{Sandbox, crate_of};

fn project() -> Sandbox {
    Sandbox::with([
        ("game/Objects/crate.lwo", crate_of("C:\\Images\\wood.png")),
        ("game/Objects/bare.lwo", crate_of("gone.tga")),
        ("game/Objects/empty.lwo", Object::new().write()),
        ("game/Images/wood.png", texeltrace_codecs::encode_png(1, 1, &[[200, 100, 0, 255]]).unwrap()),
        ("other/wood.tga", dot([0, 0, 255])),
    ])
}

#[test]
fn a_lone_object_takes_its_images_from_nearby() {
    let sandbox = project();
    assert_eq!(sandbox.run("export game/Objects/crate.lwo --out crate.glb").exits(0).err, "");
    assert_eq!(sandbox.gltf("crate.glb")["images"].as_array().unwrap().len(), 1);
}

#[test]
fn further_paths_are_all_that_is_searched() {
    let sandbox = project();
    sandbox.run("export game/Objects/crate.lwo other --size 32 --out crate.png").exits(0);
    let picture = sandbox.picture("crate.png");
    let [red, _, blue, alpha] = picture.get(16, 16).unwrap();
    assert_eq!(picture.width, 32);
    assert_eq!(red, 0);
    assert_eq!(alpha, 255);
    assert!(blue > 100);
}

#[test]
fn an_image_that_was_found_nearby_is_not_overwritten() {
    project().run("export game/Objects/crate.lwo --out game/Images/wood.png").exits(2).says("it is an input");
}

#[test]
fn a_missing_image_is_reported_and_the_model_is_written() {
    let sandbox = project();
    for out in ["bare.glb", "bare.png"] {
        sandbox.run(&format!("export game/Objects/bare.lwo --size 16 --out {out}")).exits(0).says("gone.tga");
        assert!(sandbox.path(out).is_file());
    }
}

#[test]
fn a_morph_that_the_model_lacks_is_reported() {
    for out in ["crate.glb", "crate.png"] {
        project()
            .run(&format!("export game/Objects/crate.lwo --morph Smile --size 16 --out {out}"))
            .exits(0)
            .says("crate.lwo: It has no morph \"Smile\"");
    }
}

#[test]
fn a_wrong_call_says_why_and_writes_nothing() {
    let sandbox = project();
    for (arguments, words) in [
        ("game/Objects/empty.lwo --out out/x.glb", "empty.lwo: It has no geometry"),
        ("game/Objects/empty.lwo --out out/x.png", "empty.lwo: It has no geometry"),
        ("game/Objects/crate.lwo --level 1 --out out/x.glb", "There is no level 1"),
        ("game/Objects/crate.lwo --size 0 --out out/x.glb", "--size"),
        ("game/Objects/crate.lwo --size 8193 --out out/x.glb", "--size"),
        ("game/Objects/crate.lwo --format png --out out/x.glb", "--format is for a folder"),
        ("game/Objects/crate.lwo --out out/x.gltf", "only .glb, .png and .svg"),
        ("game/Objects/crate.lwo --slice 2 --out out/x.png", "--slice is for images"),
        ("other/wood.tga --out out/x.glb", "a model"),
        ("other/wood.tga --size 8 --out out/x.png", "--size is for models"),
        ("other --format glb --out out", "there is no model"),
    ] {
        fs::create_dir_all(sandbox.path("out")).unwrap();
        sandbox.run(&format!("export {arguments}")).exits(2).says(words);
        assert_eq!(sandbox.files("out"), [""; 0]);
    }
}

#[test]
fn a_folder_gets_every_model_in_either_format() {
    let sandbox = project();
    sandbox
        .run("export game --format glb --out models")
        .exits(0)
        .says("Wrote 2 models to models; 1 could not be converted");
    assert_eq!(sandbox.files("models"), ["Objects/bare.lwo.glb", "Objects/crate.lwo.glb"]);
    sandbox.run("export game --format glb --out models").exits(0).says("(2 unchanged)");

    sandbox.run("export game --size 24 --out pictures").exits(0);
    assert_eq!(
        sandbox.files("pictures"),
        ["Images/wood.png.png", "Objects/bare.lwo.png", "Objects/crate.lwo.png"]
    );
    assert_eq!(sandbox.picture("pictures/Objects/crate.lwo.png").width, 24);
}

#[test]
fn the_number_of_cores_changes_no_byte() {
    let noise = Blok::procedural(b"COLR", &[0.0, 0.0, 1.0]).noise("Turbulence", 3, &[0.0, 0.5]);
    let ball = Layer::new(0, "").mesh("marble", Mesh::sphere(1.0, 12, 6));
    let sandbox = Sandbox::with([(
        "ball.lwo",
        Object::new().layer(ball).surface(Surface::new("marble").blok(noise)).write(),
    )]);
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = std::process::Command::new(crate::sandbox::PROGRAM);
        command.env("RAYON_NUM_THREADS", threads);
        sandbox.run_through(command, "export ball.lwo --size 200 --out ball.glb").exits(0);
        sandbox.bytes("ball.glb")
    });
    assert!(one == three);
}
