//! `probe`.

use serde_json::{Value, json};
use texeltrace_fixtures::{
    division::{Library, Material, Texture, bgf},
    lightwave::{Blend, Blok, Layer, Mesh, Object, Projection, Surface},
    raster::{cut_dot, dot},
};

use crate::sandbox::{Sandbox, crate_of};

const PROBE: &str = "probe Objects/box.lwo --surface paint --at=-0.5,0,-1";

fn scene(images: &[(&'static str, Vec<u8>)]) -> Sandbox {
    let layer = Blok::image(b"COLR", 1).projection(Projection::Uv).uv_map("uv").blend(Blend::Normal, 0.5);
    let object = Object::new()
        .layer(Layer::new(0, "").mesh("paint", Mesh::cube(1.0)))
        .still(1, "C:old/Paint.iff")
        .surface(Surface::new("paint").colour([0.0, 0.0, 0.5]).blok(layer));
    Sandbox::with([&[("Objects/box.lwo", object.write())], images].concat())
}

fn channels(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.run(&format!("{PROBE} --json {options}")).exits(0).json()["channels"].take()
}

#[test]
fn each_channel_has_its_value_and_each_layer_its_part() {
    let channels = channels(&scene(&[("Objects/paint.tga", dot([255, 0, 0]))]), "--uv=0.25,0.75");
    assert_eq!(channels.as_object().unwrap().len(), 10);
    assert_eq!(channels["DIFF"]["value"], json!([1.0]));
    assert_eq!(channels["DIFF"]["layers"], json!([]));
    let layer = ["coordinates", "value", "opacity", "result"].map(|key| &channels["COLR"]["layers"][0][key]);
    assert_eq!(json!(layer), json!([[0.25, 0.75], [1.0, 0.0, 0.0], 0.5, [0.5, 0.0, 0.25]]));
}

#[test]
fn images_come_from_a_sibling_folder_unless_another_is_given() {
    let green = texeltrace_codecs::encode_png(1, 1, &[[0, 255, 0, 255]]).unwrap();
    let sandbox = scene(&[("images/PAINT.TGA", dot([255, 0, 0])), ("maps/deep/paint.png", green)]);
    assert_eq!(channels(&sandbox, "")["COLR"]["value"], json!([0.5, 0.0, 0.25]));
    assert_eq!(channels(&sandbox, "--images maps")["COLR"]["value"], json!([0.0, 0.5, 0.25]));
}

#[test]
fn a_missing_image_is_named_and_its_layer_left_out() {
    scene(&[]).run(PROBE).exits(0).says("left out").says("Paint.iff").says("0, 0, 0.5");
}

#[test]
fn a_wrong_surface_or_polygon_is_answered_with_what_there_is() {
    scene(&[]).run("probe Objects/box.lwo --surface x --at=0,0,0").exits(2).says("\"paint\"");
    scene(&[]).run(&format!("{PROBE} --polygon 6")).exits(2).says("has 6");
}

#[test]
fn a_layer_can_be_hidden_or_shown_alone() {
    let layer = |clip| Blok::image(b"COLR", clip).blend(Blend::Normal, 1.0);
    let object = Object::new()
        .layer(Layer::new(0, "").mesh("paint", Mesh::cube(1.0)))
        .still(1, "red.tga")
        .still(2, "green.tga")
        .surface(Surface::new("paint").colour([0.0, 0.0, 1.0]).blok(layer(1)).blok(layer(2)));
    let sandbox = Sandbox::with([
        ("Objects/box.lwo", object.write()),
        ("Objects/red.tga", dot([255, 0, 0])),
        ("Objects/green.tga", dot([0, 255, 0])),
    ]);
    let layers = channels(&sandbox, "")["COLR"]["layers"].take();
    let [lower, upper] = [0, 1].map(|at| &layers[at]["id"]);
    let colour = |options: String| channels(&sandbox, &options)["COLR"]["value"].take();
    assert_ne!(layers[0]["value"], layers[1]["value"]);
    assert_eq!(colour(format!("--hide {upper}")), layers[0]["value"]);
    assert_eq!(colour(format!("--solo {lower}")), layers[0]["value"]);
    assert_eq!(colour(format!("--hide {lower} --hide {upper}")), json!([0.0, 0.0, 1.0]));
}

#[test]
fn an_image_is_picked_by_the_end_of_its_path() {
    let sandbox =
        scene(&[("Images/a/paint.tga", dot([255, 0, 0])), ("Images/b/paint.tga", dot([0, 255, 0]))]);
    for path in ["b/paint.tga", "Images/b/paint.tga", "project/Images/b/paint.tga"] {
        let channels = channels(&sandbox, &format!("--pick paint={path}"));
        assert_eq!(channels["COLR"]["value"], json!([0.0, 0.5, 0.25]), "{path}");
    }
    sandbox.run(&format!("{PROBE} --pick paint=c/paint.tga")).exits(2).says("ends in c/paint.tga");
    sandbox.run(&format!("{PROBE} --pick paint=paint.tga")).exits(2).says("Images/a/paint.tga, Images/b");
    sandbox.run(&format!("{PROBE} --pick paint")).exits(2).says("NAME=PATH");
}

#[test]
fn a_pick_for_a_name_that_the_object_lacks_is_refused() {
    let sandbox = scene(&[("Images/a/paint.tga", dot([1; 3])), ("Images/b/paint.tga", dot([2; 3]))]);
    sandbox.run(&format!("{PROBE} --pick pant=b/paint.tga")).exits(2).says("no image named \"pant\"");
}

#[test]
fn the_image_is_the_one_that_check_finds_in_the_project() {
    let zipped = texeltrace_fixtures::zip::of(&[("wood.tga".to_owned(), dot([1; 3]))]);
    for (object, clip, images, expected) in [
        ("Objects/a.lwo", "Maps/wood.tga", &["Images/wood.tga", "Maps/wood.tga"][..], "Maps/wood.tga"),
        ("Objects/a/b/c/a.lwo", "wood.tga", &["Art/wood.tga"], "Art/wood.tga"),
        ("Objects/a.lwo", "wood.tga", &["Objects/1/2/3/4/wood.tga"], "Objects/1/2/3/4/wood.tga"),
        ("Objects/a.lwo", "wood.tga", &["maps.zip"], "maps.zip/wood.tga"),
        ("models/a.lwo", "C:\\tex\\wood.tga", &["Images/wood.tga", "TEX/wood.tga"], "TEX/wood.tga"),
        ("models/a.lwo", "wood.tga", &["Images/wood.tga", "models/x/y/wood.tga"], "models/x/y/wood.tga"),
        ("models/a.lwo", "wood.tga", &["art/old/wood.tga"], "art/old/wood.tga"),
        ("models/a.lwo", "wood.tga", &["models/wood.bak", "wood.tga"], "wood.tga"),
        ("models/a.lwo", "hull/wood.tga", &["models/wood.tga", "art/hull/wood.tga"], "art/hull/wood.tga"),
        ("ship/Objects/a.lwo", "wood.tga", &["common/wood.tga"], "common/wood.tga"),
        ("models/a.lwo", "wood.tga", &["models/cut/wood.tga", "art/wood.tga"], "art/wood.tga"),
        (
            "models/a.lwo",
            "C:/new/hull/wood.tga",
            &["hull/wood.tga", "x/new/hull/wood.tga"],
            "x/new/hull/wood.tga",
        ),
        ("models/a.lwo", "wood.tga", &["models/BUILD/wood.tga", "art/wood.tga"], "art/wood.tga"),
        ("models/a.lwo", "wood.tga", &["Images/old/wood.tga", "art/wood.tga"], "art/wood.tga"),
    ] {
        let content = |path: &str| match path {
            "maps.zip" => zipped.clone(),
            "models/cut/wood.tga" => cut_dot(),
            _ => dot([1; 3]),
        };
        let sandbox =
            Sandbox::with(images.iter().map(|&path| (path, content(path))).chain([(object, crate_of(clip))]));
        let checked = sandbox.run("check . --json").json();
        let probed = sandbox.run(&format!("probe {object} --surface wood --at=0,0,0 --json")).exits(0).json();
        assert_eq!(checked["links"][0]["target"], expected);
        assert_eq!(probed["channels"]["COLR"]["layers"][0]["image"]["path"], expected);
    }
}

#[test]
fn a_pick_may_be_anywhere_in_the_current_folder() {
    let files =
        [("a/a.lwo", crate_of("wood.tga")), ("a/wood.tga", dot([1; 3])), ("far/wood.tga", dot([2; 3]))];
    let probe = "probe ./a/a.lwo --surface wood --at=0,0,0 --pick wood=far/wood.tga";
    Sandbox::with(files).run(probe).exits(0).says("of far/wood.tga");
}

#[test]
fn the_pixel_has_every_surface_from_the_front_unless_one_is_hidden() {
    let glowing = |name, colour| Surface::new(name).colour(colour).value(b"DIFF", 0.0).value(b"LUMI", 1.0);
    let object = Object::new()
        .layer(Layer::new(0, "").mesh("core", Mesh::cube(1.0)).mesh("shell", Mesh::cube(2.0)))
        .surface(glowing("core", [0.0, 0.0, 1.0]))
        .surface(glowing("shell", [1.0, 0.0, 0.0]).value(b"TRAN", 0.8).with(b"ZZZZ", &[0, 1]));
    let sandbox = Sandbox::with([("a.lwo", object.write())]);
    let probe = "probe a.lwo --surface core --at=0.2,0.1,-1";
    let pixel =
        |options: &str| sandbox.run(&format!("{probe} --json {options}")).exits(0).json()["pixel"].take();
    let seen = pixel("");
    assert_eq!(seen["surfaces"][0]["surface"], "shell");
    assert_eq!(seen["spot"], 1);
    assert_eq!(seen["surfaces"][0]["caveats"][0]["chunks"][0]["id"], "ZZZZ");
    assert_eq!(seen["colour"], json!([51, 0, 204]));
    assert_eq!(pixel("--hide-surface shell")["colour"], json!([0, 0, 255]));
    assert_eq!(pixel("--hide-surface core --backdrop 0,1,0")["colour"], json!([51, 204, 0]));
    sandbox.run(probe).exits(0).says("On screen: 51, 0, 204");
}

#[test]
fn what_the_model_does_not_have_is_refused() {
    for (options, message) in [
        ("--level 1", "has 1 level"),
        ("--hide-part 1", "has 1 part"),
        ("--hide-surface x", "no surface \"x\""),
        ("--morph x=1", "no morph \"x\""),
        ("--channel x", "no channel \"x\""),
        ("--screen 0,5", "at least 1"),
    ] {
        scene(&[]).run(&format!("{PROBE} {options}")).exits(2).says(message);
    }
}

#[test]
fn a_division_model_takes_its_materials_from_the_further_paths() {
    let library = Library::new().with(Texture::new("t").map("skin")).with(Material::new("a").texture("t"));
    let sandbox = Sandbox::with([
        ("GEO/A.BGF", bgf(&["lib:a"])),
        ("MAT/LIB.BMF", library.write()),
        ("TEX/SKIN.TGA", dot([0, 255, 0])),
    ]);
    let probe = "--surface lib:a --at=0.2,0.2,0";
    let said = sandbox.run(&format!("probe GEO/A.BGF . {probe}")).exits(0);
    said.says("Vertex 2").says("of GEO/A.BGF").says("LIB.BMF").says("of TEX/SKIN.TGA").says("0, 255, 0");
    sandbox.run(&format!("probe GEO/A.BGF {probe}")).exits(0).says("No file is named lib.bmf");
}
