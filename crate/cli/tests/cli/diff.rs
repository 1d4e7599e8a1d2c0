//! Two folders or zips.

use std::{fs::OpenOptions, io::Write};

use serde_json::{Value, json};
use texeltrace::limits;
use texeltrace_fixtures::{
    File,
    division::{Library, Material, Texture},
    raster::{cut_dot, dot},
    sample,
    zip::{self, Member},
};

use crate::sandbox::{Sandbox, below};

fn library(red: f32) -> Vec<u8> {
    let arm = Material::new("arm").texture("arm").diffuse([red, 0.0, 0.0]);
    let textures = Library::new().with(Texture::new("arm").map("arm")).with(Texture::new("leg").map("leg"));
    textures.with(arm).with(Material::new("leg").texture("leg")).write()
}

fn two_versions() -> Sandbox {
    Sandbox::with([
        ("old/A.BMF", library(0.5)),
        ("old/LEG.TGA", dot([1; 3])),
        ("old/SKY.TGA", dot([1; 3])),
        ("new/A.BMF", library(1.0)),
        ("new/ARM.TGA", dot([1; 3])),
        ("new/SKY.TGA", dot([1, 1, 9])),
    ])
}

#[test]
fn it_names_the_files_fields_pixels_and_chains_that_differ() {
    let sandbox = two_versions();
    let diff = sandbox.run("diff old new --json").exits(1).json();
    assert_eq!(diff["added"], json!(["ARM.TGA"]));
    assert_eq!(diff["removed"], json!(["LEG.TGA"]));
    assert_eq!(diff["changed"], json!(["A.BMF", "SKY.TGA"]));
    let brief = |chain: &Value| json!([chain["reference"], chain["from"], chain["to"]]);
    assert_eq!(
        diff["chains"].as_array().unwrap().iter().map(brief).collect::<Vec<_>>(),
        [json!(["a:leg", "textured", "missing-map"]), json!(["a:arm", "missing-map", "textured"])]
    );
    assert_eq!(diff["details"][1]["comparison"]["pictures"][0]["greatest"], 8);

    let run = sandbox.run("diff old new").exits(1).says("Chains that broke (1)\n  a:leg ");
    run.says("0.5, 0, 0 -> 1, 0, 0").says("SKY.TGA: 1 of 1 pixels, by up to 8 of 255");
}

#[test]
fn a_zip_with_a_top_folder_in_another_case_is_the_same_as_the_folder() {
    let in_lower_case = |(path, bytes): File| (path.to_lowercase(), bytes);
    let packed: Vec<File> = below("bt", &sample()).into_iter().map(in_lower_case).collect();
    let sandbox =
        Sandbox::with([below("old", &sample()), vec![("new.zip".to_owned(), zip::of(&packed))]].concat());
    sandbox.run("diff old new.zip").exits(0).says("The archives are the same").says("start inside \"bt/\"");
    sandbox.run("diff new.zip old").exits(0);
}

#[test]
fn an_image_that_is_cut_short_breaks_its_chain_and_one_that_is_retouched_does_not() {
    let version =
        |folder, image| below(folder, &[("A.BMF".to_owned(), library(1.0)), ("ARM.TGA".to_owned(), image)]);
    let cut = cut_dot();
    let sandbox = Sandbox::with(
        [version("old", dot([1; 3])), version("new", dot([2; 3])), version("cut", cut)].concat(),
    );
    sandbox.run("diff old new").exits(1).says("No chain broke or mended.");
    sandbox.run("diff old cut").exits(1).says("textured -> unreadable");
}

#[test]
fn a_folder_that_was_renamed_within_a_folder_is_a_difference() {
    let sandbox = Sandbox::with([("old/TEX/A.TGA", dot([1; 3])), ("new/IMG/A.TGA", dot([1; 3]))]);
    sandbox.run("diff old new").exits(1).says("1 file added, 1 removed.");
}

#[test]
fn the_chains_are_those_in_which_two_checks_differ_whichever_file_is_removed() {
    let statuses = |report: &Value| -> Vec<(Value, Value)> {
        let chains = ["chains", "surfaces"].into_iter().flat_map(|list| report[list].as_array().unwrap());
        chains.map(|chain| (chain["reference"].clone(), chain["status"].clone())).collect()
    };
    let sandbox = Sandbox::with([below("old", &sample()), below("new", &sample())].concat());
    let whole = statuses(&sandbox.run("check new --json").json());
    let mut changes = 0;
    for (path, bytes) in below("old", &sample()) {
        std::fs::remove_file(sandbox.path(&path)).unwrap();
        let lacking = statuses(&sandbox.run("check old --json").json());
        let differs = |(name, status): &&(Value, Value)| {
            lacking.iter().any(|other| other.0 == *name && other.1 != *status)
        };
        let diff = sandbox.run("diff old new --json").exits(1).json();
        let mut found = diff["chains"].as_array().unwrap().clone();
        found.retain(|chain| whole.iter().any(|(name, _)| *name == chain["reference"]));
        assert_eq!(found.len(), whole.iter().filter(differs).count(), "{path}");
        changes += found.len();
        std::fs::write(sandbox.path(&path), bytes).unwrap();
    }
    assert!(changes > 5, "{changes}");
}

#[test]
fn a_file_that_cannot_be_read_is_trouble_even_beside_its_twin() {
    let locked = Member { flags: 1, ..Member::stored("A.TGA", &dot([1; 3])) };
    let packed = zip::write(&[locked, Member::stored("B.TGA", &dot([1; 3]))]);
    let sandbox = Sandbox::with([("old.zip", packed.clone()), ("new.zip", packed)]);
    let run =
        sandbox.run("diff old.zip new.zip").exits(2).says("1 file could not be compared. 1 file the same.");
    run.says("A.TGA: The old file could not be read");
}

#[test]
fn the_members_of_a_zip_that_cannot_be_listed_are_not_called_removed() {
    let packed = zip::of(&[("A.TGA".to_owned(), dot([1; 3]))]);
    let sandbox = Sandbox::with([("new/more.zip", packed[..20].to_vec()), ("old/more.zip", packed)]);
    let diff = sandbox.run("diff old new --json").exits(2).json();
    assert_eq!(diff["unreadable"][0]["path"], "more.zip");
    assert_eq!(diff["removed"], json!([]));
}

#[test]
fn files_past_the_limit_are_still_compared_to_their_last_byte() {
    let sandbox = Sandbox::with([("old/FILM.DAT", vec![]), ("new/FILM.DAT", vec![])]);
    for (path, last) in [("old/FILM.DAT", 1), ("new/FILM.DAT", 2)] {
        let mut file = OpenOptions::new().append(true).open(sandbox.path(path)).unwrap();
        file.set_len(limits::FILE_BYTES).unwrap();
        file.write_all(&[last]).unwrap();
    }
    sandbox.run("diff old new").exits(1).says("1 file changed.").says("Its fields were not compared.");
}

#[test]
fn two_files_are_compared_whatever_their_names_but_not_a_file_with_a_folder() {
    let sandbox = two_versions();
    sandbox.run("diff old/LEG.TGA new/ARM.TGA").exits(0);
    sandbox.run("diff old/LEG.TGA new/SKY.TGA").exits(1).says("1 of 1 pixels");
    sandbox.run("diff old new/SKY.TGA").exits(2).says("is not a folder or a zip");
    sandbox.run("diff old nowhere").exits(2).says("nowhere");
}

#[test]
fn text_from_files_cannot_drive_the_terminal() {
    let archive = |text: &str, other: &str| {
        zip::of(&[("a\x1b[2J.txt".to_owned(), text.into()), (format!("{other}\u{202E}.txt"), vec![])])
    };
    let sandbox =
        Sandbox::with([("old.zip", archive("a\u{9B}1\n", "b")), ("new.zip", archive("a\x1b[2\n", "c"))]);
    for call in ["diff old.zip new.zip", "diff old.zip new.zip --json"] {
        let run = sandbox.run(call).exits(1).says("[2J.txt");
        assert!(!run.out.contains(['\x1b', '\u{9B}', '\u{202E}']), "{}", run.out);
    }
}
