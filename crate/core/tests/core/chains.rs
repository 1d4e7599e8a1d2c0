//! From a model to an image: how each link is resolved, and what a broken one says.

use texeltrace::{Code, Outcome, Severity, Status};
use texeltrace_fixtures::{
    division::{Bsl, Library, Material, Ramp, Texture, bgf, vtx},
    raster::{Storage, sgi},
};

use crate::support::{Archive, at, cut_dot, dot, library_of};

const LIBRARY: &str = "GAME/MAT/MECH.BMF";
const MATERIAL: &str = "GAME/MAT/MECH.BMF#material:skin_mtl";

fn image(path: &str) -> Vec<u8> {
    match &path[path.len() - 3..] {
        "VTX" => vtx(1, &[[1; 3]]),
        "SGI" => sgi(Storage::Raw, 1, &[[2; 3]]),
        "BSL" => Bsl::new(1, 1).write(),
        _ => dot([3; 3]),
    }
}

/// Checks that each of `paths` wins once those before it are gone.
fn assert_preference(library: Vec<u8>, paths: &[&str]) {
    let mut archive =
        Archive::of(paths.iter().rev().map(|&path| (path, image(path))).chain([(LIBRARY, library)]));
    for path in paths {
        assert_eq!(archive.ending("mech:skin_mtl"), (Status::Textured, Some(path.to_string())));
        archive.catalog.remove(path);
    }
    assert_eq!(archive.ending("mech:skin_mtl"), (Status::MissingMap, None));
}

#[test]
fn a_chain_ends_in_each_of_the_seven_statuses() {
    let library = Library::new()
        .with(Texture::new("here").map("HERE"))
        .with(Texture::new("gone").map("gone"))
        .with(Texture::new("cut").map("cut"))
        .with(Material::new("plain"));
    let add = |library: Library, name| library.with(Material::new(name).texture(name));
    let mut archive = Archive::of([
        ("LIB.BMF", ["here", "gone", "cut", "typo"].into_iter().fold(library, add).write()),
        ("A.BGF", bgf(&["LIB:HERE", "lib:none", "other:a"])),
        ("here.tga", dot([1; 3])),
        ("cut.tga", cut_dot()),
    ]);
    let expected = [
        ("lib:here", Status::Textured),
        ("lib:plain", Status::Untextured),
        ("lib:gone", Status::MissingMap),
        ("lib:typo", Status::MissingTexture),
        ("lib:none", Status::MissingMaterial),
        ("other:a", Status::MissingLibrary),
        ("lib:cut", Status::Unreadable),
    ];
    for (reference, status) in expected {
        assert_eq!(archive.ending(reference).0, status, "{reference}");
    }
    assert_eq!(archive.linked().report().chains.len(), expected.len());
    assert_eq!(archive.findings(Code::MissingMap)[0].severity, Severity::Warning);
}

#[test]
fn a_whole_chain_names_every_link_and_the_bytes_that_ask_for_it() {
    let library = Library::new()
        .with(Ramp::new("steel").stops(&[[0.0; 3], [1.0; 3]]))
        .with(Texture::new("t").map("skin").bitslice(2))
        .with(Material::new("m").texture("t").ramp("steel").diffuse([1.0, 0.0, 0.0]))
        .write();
    let mut archive =
        Archive::of([("A.BGF", bgf(&["lib:m"])), ("LIB.BMF", library.clone()), ("SKIN.BSL", image("BSL"))]);
    let chain = archive.chain("A.BGF");
    let roles: Vec<_> = chain.iter().map(|link| link.role.name()).collect();
    assert_eq!(roles, ["model", "library", "material", "texture", "image", "slice", "ramp", "tint"]);
    assert!(chain.iter().all(|link| link.outcome == Outcome::Found));
    assert_eq!(chain[4].named_at.as_ref().unwrap().span.of(&library), b"skin\0");
    assert_eq!(chain[5].target, Some(at("SKIN.BSL#slice:2")));
    assert_eq!(archive.linked().report().chains[0].slice, Some(2));
}

#[test]
fn maps_are_preferred_outside_build_then_by_nearness_then_by_extension() {
    let by_extension = ["GAME/MAT/SKIN.VTX", "GAME/MAT/SKIN.TGA", "GAME/MAT/SKIN.SGI", "GAME/MAT/SKIN.BSL"];
    let farther = ["GAME/TEX/SKIN.TGA", "OTHER/SKIN.VTX", "GAME/MAT/Build/SKIN.VTX"];
    assert_preference(library_of(&["skin"]), &[&by_extension[..], &farther].concat());
}

#[test]
fn bitslice_prefers_a_distant_bsl_but_not_a_staged_one() {
    let library = Library::new()
        .with(Texture::new("t").map("skin").bitslice(0))
        .with(Material::new("skin_mtl").texture("t"));
    assert_preference(library.write(), &["FAR/SKIN.BSL", "GAME/MAT/SKIN.VTX", "BUILD/SKIN.BSL"]);
}

#[test]
fn the_candidates_that_lost_say_why_and_can_be_picked() {
    let mut archive = Archive::of([
        (LIBRARY, library_of(&["skin"])),
        ("SKIN.TGA", dot([1; 3])),
        ("BUILD/SKIN.TGA", dot([2; 3])),
    ]);
    let link = archive.link(MATERIAL, "image");
    assert_eq!(link.outcome, Outcome::Chosen);
    assert_eq!(link.candidates[1].path, "BUILD/SKIN.TGA");
    assert!(link.candidates[0].reason.is_empty());
    assert!(link.candidates[1].reason.contains("BUILD"));

    archive.catalog.pick(&link.choice, "BUILD/SKIN.TGA");
    assert_eq!(archive.picture(MATERIAL), [[2, 2, 2, 255]]);
    archive.catalog.pick(&link.choice, "");
    assert_eq!(archive.picture(MATERIAL), [[1, 1, 1, 255]]);
}

#[test]
fn a_model_uses_the_library_nearest_to_it() {
    let files = ["A/M.BGF", "B/M.BGF"].map(|path| (path, bgf(&["lib:x_mtl"])));
    let mut archive = Archive::of(
        files.into_iter().chain(["A/LIB.BMF", "B/LIB.BMF"].map(|path| (path, library_of(&["x"])))),
    );
    assert_eq!(archive.link("A/M.BGF", "library").target, Some(at("A/LIB.BMF")));
    assert_eq!(archive.link("B/M.BGF", "library").target, Some(at("B/LIB.BMF")));
}

#[test]
fn a_late_image_mends_the_chain_and_its_removal_breaks_it_again() {
    let mut archive = Archive::of([(LIBRARY, library_of(&["skin"]))]);
    assert_eq!(archive.link(MATERIAL, "diffuse").outcome, Outcome::StandIn);
    archive.add("Skin.tga", dot([7; 3]));
    assert_eq!(archive.picture(MATERIAL), [[7, 7, 7, 255]]);
    assert_eq!(archive.findings(Code::MissingMap), []);
    assert!(archive.catalog.remove("Skin.tga"));
    assert!(!archive.catalog.remove("Skin.tga"));
    assert_eq!(archive.link(MATERIAL, "map").outcome, Outcome::Missing);
    archive.add("Skin.tga", dot([9; 3]));
    assert_eq!(archive.picture(MATERIAL), [[9, 9, 9, 255]], "nothing of the first file is remembered");
}

#[test]
fn a_missing_link_says_what_was_searched_for_and_suggests_near_names() {
    let images = ["SKIM.TGA", "WHEEL.TGA", "BLACKHAW.TGA"].map(|path| (path, dot([1; 3])));
    let others = [(LIBRARY, library_of(&["skin", "blackhawk_left"])), ("A.BGF", bgf(&["mech:skin_mlt"]))];
    let mut archive = Archive::of(images.into_iter().chain(others));
    assert!(archive.link(MATERIAL, "map").note.contains("skin.vtx, .tga, .sgi or .bsl"));
    let mut suggested = |address: &str, role| {
        archive.link(address, role).suggestions.into_iter().map(|near| near.name).collect::<Vec<_>>()
    };
    assert_eq!(suggested(MATERIAL, "map"), ["SKIM.TGA"]);
    assert_eq!(suggested(&format!("{LIBRARY}#material:blackhawk_left_mtl"), "map"), ["BLACKHAW.TGA"]);
    assert_eq!(suggested("A.BGF", "material"), ["skin_mtl"]);
}

#[test]
fn a_texture_comes_from_the_materials_own_library_unless_qualified() {
    let library = Library::new()
        .with(Material::new("bare").texture("skin_tex"))
        .with(Material::new("qualified").texture("mech:skin_tex"));
    let mut archive = Archive::of([
        ("B.BMF", library.write()),
        (LIBRARY, library_of(&["skin"])),
        ("SKIN.TGA", dot([1; 3])),
    ]);
    assert_eq!(archive.ending("b:bare").0, Status::MissingTexture);
    assert_eq!(archive.ending("b:qualified").0, Status::Textured);
}

#[test]
fn what_may_have_been_in_the_lost_part_of_a_library_is_unreadable_not_missing() {
    let whole = library_of(&["first", "second"]);
    let cut = whole[..whole.len() - 20].to_vec();
    let mut archive = Archive::of([(LIBRARY, cut), ("A.BGF", bgf(&["mech:second_mtl"]))]);
    assert_eq!(archive.ending("mech:second_mtl").0, Status::Unreadable);
    assert_eq!(archive.ending("mech:first_mtl").0, Status::MissingMap);
}

#[test]
fn a_view_needs_only_the_files_on_its_chains() {
    let mut archive = Archive::of([
        ("A.BGF", bgf(&["mech:skin_mtl"])),
        (LIBRARY, library_of(&["skin", "other"])),
        ("SKIN.TGA", dot([1; 3])),
        ("BUILD/SKIN.TGA", dot([1; 3])),
        ("OTHER.TGA", dot([1; 3])),
    ]);
    assert_eq!(archive.linked().needs(&at("A.BGF")), ["A.BGF", LIBRARY, "SKIN.TGA"]);
    assert_eq!(archive.linked().needs(&at(MATERIAL)), [LIBRARY, "SKIN.TGA"]);
    assert_eq!(archive.linked().needs(&at(LIBRARY)).len(), 3);
}

#[test]
fn a_second_file_with_one_path_is_kept_beside_the_first() {
    let mut archive = Archive::of([("SKIN.TGA", dot([1; 3]))]);
    let second = archive.add("SKIN.TGA", dot([2; 3]));
    assert_eq!(archive.picture("SKIN.TGA"), [[1, 1, 1, 255]]);
    assert_eq!(archive.picture(&second), [[2, 2, 2, 255]]);
    assert_eq!(archive.findings(Code::SamePath)[0].file, second);
}
