//! `export` loses no file, and says where a picture is not simply what its file holds.

use std::fs;

use texeltrace_codecs::encode_png;
use texeltrace_fixtures::{
    raster::{Storage, dot, tga},
    zip,
};

use crate::sandbox::Sandbox;

const RED: [u8; 3] = [255, 0, 0];

/// A PNG that another program saved, which shows in a chunk that we never write.
fn own_png() -> Vec<u8> {
    let mut file = encode_png(1, 1, &[[9, 9, 9, 255]]).unwrap();
    let after_header = 33;
    let srgb_chunk = *b"\0\0\0\x01sRGB\0\xAE\xCE\x1C\xE9";
    file.splice(after_header..after_header, srgb_chunk);
    file
}

#[test]
fn an_input_is_kept_however_it_was_reached() {
    let zipped = zip::of(&[("x.tga".to_owned(), dot(RED))]);
    let sandbox =
        Sandbox::with([("b/wood.tga", dot(RED)), ("b/skin.png", own_png()), ("zip.png", zipped.clone())]);
    fs::hard_link(sandbox.path("b/skin.png"), sandbox.path("twin.png")).unwrap();
    for call in ["b --out b/skin.png", "b --out b/../b/skin.png", "b --out twin.png", "zip.png --out zip.png"]
    {
        sandbox.run(&format!("export b/wood.tga {call} --force")).exits(2).says("is an input");
    }
    assert_eq!([sandbox.bytes("b/skin.png"), sandbox.bytes("twin.png")], [own_png(), own_png()]);
    assert_eq!(sandbox.bytes("zip.png"), zipped);
}

#[test]
fn an_input_that_only_repeats_another_is_kept_too() {
    let sandbox =
        Sandbox::with([("wood.tga", dot(RED)), ("a/skin.png", own_png()), ("b/skin.png", own_png())]);
    sandbox.run("export wood.tga a b --out b/skin.png").exits(2).says("is an input");
}

#[test]
fn a_file_with_other_content_is_listed_and_replaced_only_by_force() {
    let sandbox =
        Sandbox::with([("in/a.tga", dot(RED)), ("in/b.tga", dot(RED)), ("out/a.tga.png", own_png())]);
    sandbox.run("export in --out out").exits(2).says("a.tga.png").says("--force").says("Wrote 1 picture");
    assert_eq!(sandbox.bytes("out/a.tga.png"), own_png());
    sandbox.run("export in --out out --force").exits(0);
    assert_eq!(sandbox.picture("out/a.tga.png").pixels, [[255, 0, 0, 255]]);
    sandbox.run("export in --out out").exits(0).says("(2 unchanged)");
}

#[test]
fn force_spares_the_users_own_input_but_renews_an_earlier_export() {
    let sandbox = Sandbox::with([("a.tga", dot(RED)), ("a.tga.png", own_png()), ("b.tga", dot(RED))]);
    sandbox.run("export . --out .").exits(2).says("a.tga.png: it is an input");
    fs::write(sandbox.path("b.tga"), dot([0, 0, 255])).unwrap();
    sandbox.run("export . --out .").exits(2).says("b.tga.png: it exists with other content");
    sandbox.run("export . --out . --force").exits(2).says("a.tga.png: it is an input");
    assert_eq!(sandbox.bytes("a.tga.png"), own_png());
    assert_eq!(sandbox.picture("b.tga.png").pixels, [[0, 0, 255, 255]]);
}

#[test]
fn the_users_own_pngs_are_exported_and_a_second_run_adds_nothing() {
    for (call, expected) in [
        ("tex --out .", ["own.png.png", "tex/own.png", "tex/wood.tga", "wood.tga.png"]),
        (". --out .", ["tex/own.png", "tex/own.png.png", "tex/wood.tga", "tex/wood.tga.png"]),
    ] {
        let sandbox = Sandbox::with([("tex/wood.tga", dot(RED)), ("tex/own.png", own_png())]);
        for _ in 0..3 {
            sandbox.run(&format!("export {call}")).exits(0).says("Wrote 2 pictures");
            assert_eq!(sandbox.files(""), expected);
        }
    }
}

#[test]
fn one_picture_can_be_exported_twice_into_its_own_folder() {
    let sandbox = Sandbox::with([("wood.tga", dot(RED))]);
    for _ in 0..2 {
        sandbox.run("export wood.tga . --out wood.png").exits(0);
    }
}

#[test]
fn another_format_is_refused_and_makes_no_folder() {
    let sandbox = Sandbox::with([("wood.tga", dot(RED))]);
    for out in ["wood.jpg", "wood.WEBP", "wood.tga"] {
        sandbox.run(&format!("export wood.tga --out {out}")).exits(2).says("only .glb, .png and .svg");
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    for out in ["v1.2", "wood.jpg/"] {
        sandbox.run(&format!("export wood.tga --out {out}")).exits(0);
        assert_eq!(sandbox.files(out), ["wood.tga.png"]);
    }
}

#[test]
fn writing_nothing_fails_and_says_what_was_left_out() {
    let sandbox = Sandbox::with([("in/cut.tga", dot(RED)[..9].to_vec()), ("in/a.psd", b"8BPS".to_vec())]);
    sandbox.run("export in --out out").exits(2).says("cut.tga").says("a.psd").says("no image");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn names_in_any_script_are_kept_unless_they_differ_only_in_case_or_accents() {
    let names = ["стена.tga", "крыша.tga", "КРЫША.tga", "é.tga", "e\u{301}.tga"];
    let sandbox = Sandbox::with([("a.zip", zip::of(&names.map(|name| (name.to_owned(), dot(RED)))))]);
    sandbox.run("export a.zip --out out").exits(0);
    let files = sandbox.files("out");
    assert!(files.contains(&"стена.tga.png".to_owned()));
    assert_eq!([files.len(), files.iter().filter(|name| name.contains("~2")).count()], [5, 2]);
}

#[test]
fn adjusted_alpha_and_stand_in_colours_are_pointed_out() {
    let gauge = b"[vertices]\na=0,0,0\n[level0]\nlinelist=x a".to_vec();
    let sandbox = Sandbox::with([("in/a.tga", tga(Storage::Raw, 1, &[[9, 8, 7, 0]])), ("in/a.gim", gauge)]);
    sandbox.run("export in/a.tga --out a.png").exits(0).says("opaque");
    sandbox.run("export in/a.gim --out a.svg").exits(0).says("stand-ins");
    sandbox.run("export in --out out").exits(0).says("opaque").says("stand-ins");
    assert_eq!(sandbox.run("export in/a.tga --slice stored-alpha --out a.png").exits(0).err, "");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::sandbox::program_after;

    #[test]
    fn nothing_is_written_through_a_link() {
        let sandbox = Sandbox::with([("in/wood.tga", dot(RED)), ("stone.tga", dot([1; 3]))]);
        symlink("stone.tga", sandbox.path("wood.tga.png")).unwrap();
        symlink("nowhere", sandbox.path("dangling.png")).unwrap();
        for call in ["in/wood.tga --out wood.tga.png", "in/wood.tga --out dangling.png", "in --out . --force"]
        {
            sandbox.run(&format!("export {call}")).exits(2).says("is a link");
        }
        assert_eq!(sandbox.files(""), ["in/wood.tga", "stone.tga"]);
        assert_eq!(sandbox.bytes("stone.tga"), dot([1; 3]));
    }

    #[test]
    fn a_file_that_an_input_links_to_is_an_input() {
        let sandbox = Sandbox::with([("in/wood.tga", dot(RED)), ("skin.png", own_png())]);
        symlink("../skin.png", sandbox.path("in/link")).unwrap();
        sandbox.run("export in/wood.tga in --out skin.png").exits(2).says("is an input");
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let sandbox = Sandbox::with([("wood.tga", dot(RED)), ("a.png", own_png())]);
        sandbox
            .run_through(program_after("trap '' XFSZ; ulimit -f 0"), "export wood.tga --out a.png")
            .exits(2);
        assert_eq!(sandbox.bytes("a.png"), own_png());
        assert_eq!(sandbox.files(""), ["a.png", "wood.tga"]);
    }

    #[test]
    fn a_picture_has_ordinary_permissions_or_those_of_the_file_it_replaces() {
        let sandbox = Sandbox::with([("wood.tga", dot(RED)), ("old.png", own_png())]);
        fs::set_permissions(sandbox.path("old.png"), PermissionsExt::from_mode(0o600)).unwrap();
        for (out, mode) in [("new.png", 0o644), ("old.png", 0o600)] {
            sandbox.run_through(program_after("umask 022"), &format!("export wood.tga --out {out}")).exits(0);
            assert_eq!(sandbox.path(out).metadata().unwrap().permissions().mode() & 0o777, mode);
        }
    }
}
