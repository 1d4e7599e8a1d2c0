//! `export`.

use texeltrace_fixtures::{
    division::{Bsl, Library, Material, Texture},
    raster::{Storage, dot, tga},
    specimens,
};

use crate::sandbox::Sandbox;

fn skins() -> Sandbox {
    let library = Library::new()
        .with(Texture::new("t").map("skin").bitslice(1))
        .with(Material::new("red").texture("t").diffuse([1.0, 0.0, 0.0]));
    let skin = Bsl::new(1, 1).slice(1, &[15]).rgba("", &[[1, 2, 3, 4]]);
    Sandbox::with([("SKIN.BSL", skin.write()), ("LIB.BMF", library.write())])
}

#[test]
fn a_slice_or_a_material_is_written_pixel_for_pixel() {
    let sandbox = skins();
    for (what, expected) in [
        ("SKIN.BSL", [0, 0, 0, 255]),
        ("SKIN.BSL --slice 1", [0xF0, 0xF0, 0xF0, 255]),
        ("SKIN.BSL --slice rgb444", [0x10, 0x20, 0x30, 255]),
        ("SKIN.BSL --slice rgba4444", [0x10, 0x20, 0x30, 0x40]),
        ("LIB.BMF SKIN.BSL --material LIB:Red", [255, 0, 0, 255]),
    ] {
        sandbox.run(&format!("export {what} --out a.png")).exits(0);
        assert_eq!(sandbox.picture("a.png").pixels, [expected], "{what}");
    }
}

#[test]
fn colour_under_full_transparency_is_kept() {
    let pixels = [[9, 8, 7, 0], [1, 2, 3, 1]];
    let sandbox = Sandbox::with([("A.TGA", tga(Storage::Rle, 2, &pixels))]);
    sandbox.run("export A.TGA --out a.png").exits(0);
    assert_eq!(sandbox.picture("a.png").pixels, pixels);
}

#[test]
fn a_material_whose_map_is_missing_is_its_diffuse_with_a_warning() {
    let sandbox = skins();
    sandbox.run("export LIB.BMF --material lib:red --out a.png").exits(0).says("No file is named skin");
    assert_eq!(sandbox.picture("a.png").pixels[0], [255, 0, 0, 255]);
}

#[test]
fn a_gauge_is_drawn_in_the_colours_of_the_files_after_it() {
    let sandbox = Sandbox::with(specimens());
    for out in ["a.svg", "a.png"] {
        sandbox.run(&format!("export GAUGE/TANK.GIM GAUGE/GAUGE.GAT GAUGE/ADPAL.PCC --out {out}")).exits(0);
    }
    assert!(sandbox.text("a.svg").contains("stroke=\"#005A09\""));
    assert!(sandbox.picture("a.png").pixels.contains(&[200, 0, 0, 255]));
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_writes_nothing() {
    let sandbox = skins();
    for (call, cause) in [
        ("SKIN.BSL --slice 6 --out a.png", "BILINEAR"),
        ("SKIN.BSL --slice ega --out a.png", "ega"),
        ("SKIN.BSL --slice 1 --out folder", ".png"),
        ("SKIN.BSL --level 1 --out a.png", "gauge"),
        ("SKIN.BSL --out a.svg", "gauge"),
        (". --material lib:blue --out a.png", "lib:blue"),
        (". --out a.png", "many files"),
    ] {
        sandbox.run(&format!("export {call}")).exits(2).says(cause);
    }
    assert_eq!(sandbox.files(""), ["LIB.BMF", "SKIN.BSL"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::with([("a.png", dot([1; 3]))]);
    sandbox.run("export a.png --out ./a.png").exits(2).says("not overwritten");
    assert_eq!(sandbox.bytes("a.png"), dot([1; 3]));
}

#[test]
fn a_folder_is_exported_as_a_tree_and_a_second_run_adds_nothing() {
    let gauge = b"[vertices]\na=0,0,0\n[level0]\nlinelist=x a".to_vec();
    let sandbox = Sandbox::with([("X/A.TGA", dot([1; 3])), ("A.GIM", gauge), ("EMPTY.TGA", vec![])]);
    for _ in 0..2 {
        sandbox.run("export . --out out").exits(0).says("Wrote 2 pictures").says("EMPTY.TGA");
        assert_eq!(sandbox.files("out"), ["A.GIM.png", "X/A.TGA.png"]);
    }
}

#[cfg(unix)]
#[test]
fn an_export_does_not_follow_a_link_out_of_its_folder() {
    let sandbox = Sandbox::with([("in/X/A.TGA", dot([1; 3])), ("out/note", vec![]), ("other/note", vec![])]);
    std::os::unix::fs::symlink("../other", sandbox.path("out/X")).unwrap();
    sandbox.run("export in --out out").exits(2).says("link");
    assert_eq!(sandbox.files("other"), ["note"]);
}
