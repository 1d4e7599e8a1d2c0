//! A search finds whatever the page shows by that name.

use texeltrace::{Code, Kind, Query};
use texeltrace_fixtures::division::{Bsl, Library, Material, Texture, bgf};

use crate::support::{Archive, at, dot, library_of};

fn game() -> Archive {
    Archive::of([
        ("BT/VIDEO/GEO/MECH.BGF", bgf(&["camo:skin_mtl", "camo:grit_mtl", "lost:gun"])),
        ("BT/VIDEO/GEO/TANK.BGF", bgf(&["camo:skin_mtl"])),
        ("BT/VIDEO/MAT/CAMO.BMF", library_of(&["skin", "grit"])),
        ("BT/VIDEO/MAT/SNOW.BMF", library_of(&["skin"])),
        ("BT/VIDEO/TEX/SKIN.BSL", Bsl::new(1, 1).entry(3, "crest.tga").write()),
        ("BT/VIDEO/TEX/SKIN.BSL.TGA", dot([1; 3])),
    ])
}

fn words(text: &str) -> Query {
    Query { text: text.to_owned(), ..Query::default() }
}

/// Each row's name and note.
fn rows(query: Query) -> Vec<String> {
    game().rows(query).into_iter().map(|row| format!("{} | {}", row.name, row.note)).collect()
}

#[test]
fn a_material_is_found_as_models_name_it() {
    assert_eq!(rows(words("SNOW:skin_mtl")), ["skin_mtl | BT/VIDEO/MAT/SNOW.BMF"]);
    assert_eq!(game().names(words("camo:")), ["skin_mtl", "grit_mtl"]);
    assert_eq!(rows(words("lost:gun")), ["lost:gun | BT/VIDEO/GEO/MECH.BGF"]);
}

#[test]
fn of_two_files_with_one_name_the_one_in_use_is_found_first() {
    let mut archive = Archive::of([
        ("VIDEO/BUILD/CAMO.BMF", library_of(&["skin"])),
        ("VIDEO/MAT/CAMO.BMF", library_of(&["skin"])),
    ]);
    for text in ["camo:skin_mtl", "camo.bmf"] {
        let paths: Vec<_> = archive.rows(words(text)).into_iter().map(|row| row.address.path).collect();
        assert_eq!(paths, ["VIDEO/MAT/CAMO.BMF", "VIDEO/BUILD/CAMO.BMF"], "{text}");
    }
}

#[test]
fn a_missing_name_finds_what_lacks_it() {
    assert_eq!(rows(words("lost.bmf")), ["lost:gun | lacks lost.bmf, in BT/VIDEO/GEO/MECH.BGF"]);
    let library = Library::new()
        .with(Texture::new("u").map("dust2"))
        .with(Texture::new("t").map("dust"))
        .with(Material::new("m").texture("t"));
    let found = Archive::of([("A.BMF", library.write())]).rows(words("DUST"));
    let notes: Vec<_> = found.iter().map(|row| &*row.note).collect();
    assert_eq!(notes, ["lacks dust, in A.BMF", "lacks dust, in A.BMF", "lacks dust2, in A.BMF"]);
}

#[test]
fn a_star_stands_for_any_letters_of_a_whole_name() {
    assert_eq!(game().names(words("*.bsl")), ["SKIN.BSL"]);
    assert_eq!(game().names(words("m*h.b*")), ["MECH.BGF"]);
    assert_eq!(game().names(words("g*_mtl")), ["grit_mtl"]);
    assert_eq!(game().names(words("tank*k.bgf")), [""; 0]);
}

#[test]
fn a_path_may_have_either_slash() {
    assert_eq!(game().names(words(r"VIDEO\TEX")), ["SKIN.BSL", "SKIN.BSL.TGA"]);
    assert_eq!(game().names(words(r"video\tex\*.tga")), ["SKIN.BSL.TGA"]);
}

#[test]
fn a_slice_is_found_by_its_label_and_by_its_title() {
    let slice = ["slice 3 | crest.tga, in BT/VIDEO/TEX/SKIN.BSL"];
    assert_eq!(rows(words("crest")), slice);
    assert_eq!(rows(words("slice 3")), slice);
    assert_eq!(game().names(Query { pictures: true, ..words("crest") }), ["slice 3"]);
    assert_eq!(game().names(words("lic")), [""; 0]);
}

#[test]
fn a_narrowed_list_is_searched_by_all_that_its_rows_say() {
    let used_by = Some(at("BT/VIDEO/MAT/CAMO.BMF"));
    assert_eq!(rows(Query { used_by, ..words("tank") }), ["camo:skin_mtl | BT/VIDEO/GEO/TANK.BGF"]);
    let unused = Query { code: Some(Code::UnusedMaterial), ..words("no model uses") };
    assert_eq!(game().names(unused), ["skin_mtl"]);
}

#[test]
fn users_can_be_narrowed_to_their_models() {
    let models = Query { kind: Some(Kind::Model), ..Query::default() };
    let used_by = Some(at("BT/VIDEO/MAT/CAMO.BMF"));
    assert_eq!(game().names(Query { used_by, ..models.clone() }), ["MECH.BGF", "TANK.BGF"]);
    assert_eq!(game().names(Query { missing: Some("grit".to_owned()), ..models }), ["MECH.BGF"]);
}
