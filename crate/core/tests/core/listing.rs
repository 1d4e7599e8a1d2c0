//! The overview of an archive, and the lists that lead through it.

use texeltrace::{Code, Kind, Query, Severity, Status};
use texeltrace_fixtures::{
    division::{Bsl, Library, Material, Texture, bgf},
    sample,
};

use crate::support::{Archive, at, dot, library_of};

/// Two models wait for `grit`, one of them twice over; `dust` has more materials but no model.
fn game() -> Archive {
    Archive::of([
        ("GEO/M10.BGF", bgf(&["a:grit_mtl", "b:grit_mtl", "a:skin_mtl", "lost:x"])),
        ("GEO/M2.BGF", bgf(&["a:grit_mtl", "lost:y", "LOST:x"])),
        ("MAT/A.BMF", library_of(&["grit", "dust", "skin"])),
        ("MAT/B.BMF", library_of(&["GRIT", "dust"])),
        ("MAT/C.BMF", library_of(&["dust"])),
        ("SKIN.TGA", dot([1; 3])),
    ])
}

#[test]
fn a_material_whose_ramp_is_missing_is_marked_though_it_reaches_its_image() {
    let library = Library::new()
        .with(Texture::new("skin_tex").map("skin"))
        .with(Material::new("bare").texture("skin_tex"))
        .with(Material::new("ramped").texture("skin_tex").ramp("lost"));
    let mut archive = Archive::of([("A.BMF", library.write()), ("SKIN.BSL", Bsl::new(1, 1).write())]);
    let rows = archive.rows(Query { kind: Some(Kind::Material), ..Query::default() });
    let marks: Vec<_> = rows.iter().map(|row| (row.status, row.severity)).collect();
    assert_eq!(marks, [(Some(Status::Textured), None), (Some(Status::Textured), Some(Severity::Warning))]);
}

#[test]
fn missing_maps_are_ranked_by_the_distinct_models_and_materials_that_they_would_mend() {
    let maps = game().linked().overview().missing_maps;
    let ranking: Vec<_> = maps.iter().map(|map| (&*map.name, map.models, map.materials)).collect();
    assert_eq!(ranking, [("grit", 2, 2), ("dust", 0, 3)]);
}

#[test]
fn the_overview_counts_files_and_chains() {
    let overview = game().linked().overview();
    let kinds: Vec<_> = overview.kinds.iter().map(|count| (count.name.name(), count.count)).collect();
    let statuses: Vec<_> = overview.statuses.iter().map(|count| (count.name.name(), count.count)).collect();
    assert_eq!(kinds, [("model", 2), ("library", 3), ("image", 1)]);
    assert_eq!(statuses, [("textured", 1), ("missing-map", 5), ("missing-library", 2)]);
    assert!(overview.verdict.to_string().starts_with("1 of 8 materials resolves; 5 wait for 2 missing maps"));
}

#[test]
fn one_missing_library_is_one_cause_however_often_it_is_named() {
    let causes = game().linked().overview().causes;
    assert_eq!(causes[0].code, Code::MissingLibrary);
    assert_eq!(causes[0].subject, "lost.bmf");
    assert_eq!(causes[0].count, 3);
    assert_eq!(causes[0].files, 2);
    assert_ne!(causes[1].code, Code::MissingLibrary);
}

#[test]
fn a_count_leads_to_the_rows_behind_it() {
    let mut archive = game();
    assert_eq!(archive.names(Query { status: Some(Status::Textured), ..Query::default() }), ["skin_mtl"]);
    assert_eq!(archive.names(Query { kind: Some(Kind::Model), ..Query::default() }), ["M2.BGF", "M10.BGF"]);
    assert_eq!(
        archive.names(Query { missing: Some("dust".to_owned()), ..Query::default() }),
        ["dust_mtl"; 3]
    );
}

#[test]
fn search_ignores_case_puts_an_exact_name_first_and_narrows_by_file() {
    let search = |text: &str| game().names(Query { text: text.to_owned(), ..Query::default() });
    assert_eq!(search("Skin"), ["SKIN.TGA", "skin_mtl", "skin_tex"]);
    assert_eq!(search("dust_m c.bmf"), ["dust_mtl"]);
    assert_eq!(search("nothing"), [""; 0]);
}

#[test]
fn the_tree_sorts_numbers_by_value_and_a_closed_folder_still_counts_its_files() {
    let rows = game().rows(Query { closed: vec!["MAT".to_owned()], ..Query::default() });
    let tree: Vec<_> =
        rows.iter().map(|row| (row.depth, &*row.name, row.folder.map(|folder| folder.files))).collect();
    let expected = [
        (0, "GEO", Some(2)),
        (1, "M2.BGF", None),
        (1, "M10.BGF", None),
        (0, "MAT", Some(3)),
        (0, "SKIN.TGA", None),
    ];
    assert_eq!(tree, expected);
}

#[test]
fn used_by_walks_up_from_one_slice_to_the_models_that_wear_it() {
    let library = Library::new()
        .with(Texture::new("t1").map("skin").bitslice(1))
        .with(Texture::new("t2").map("skin").bitslice(2))
        .with(Material::new("m1").texture("t1"))
        .with(Material::new("m2").texture("t2"));
    let mut archive = Archive::of([
        ("SKIN.BSL", Bsl::new(1, 1).write()),
        ("A.BMF", library.write()),
        ("ONE.BGF", bgf(&["a:m1"])),
        ("TWO.BGF", bgf(&["a:m2"])),
    ]);
    let users = archive.rows(Query { used_by: Some(at("SKIN.BSL#slice:2")), ..Query::default() });
    let addresses: Vec<_> = users.into_iter().map(|row| row.address).collect();
    assert_eq!(addresses, ["A.BMF#texture:t2", "A.BMF#material:m2", "TWO.BGF#reference:a:m2"].map(at));
    assert_eq!(archive.view("SKIN.BSL").usage.to_string(), "2 textures, 2 materials, 2 models");
}

#[test]
fn what_is_unused_defined_twice_or_shadowed_is_pointed_out() {
    let library = Library::new()
        .with(Texture::new("t").map("skin"))
        .with(Material::new("m").texture("t"))
        .with(Material::new("M"));
    let mut archive = Archive::of([
        ("A.BGF", bgf(&["a:m"])),
        ("A.BMF", library.write()),
        ("SKIN.BSL", Bsl::new(1, 1).entry(0, "worn").entry(3, "spare").write()),
        ("BUILD/SKIN.TGA", dot([1; 3])),
        ("SPARE.TGA", dot([1; 3])),
    ]);
    for (code, address) in [
        (Code::UnusedImage, "SPARE.TGA"),
        (Code::UnusedSlice, "SKIN.BSL#slice:3"),
        (Code::UnusedMaterial, "A.BMF#material2:M"),
        (Code::DuplicateName, "A.BMF#material2:M"),
        (Code::Shadowed, "BUILD/SKIN.TGA"),
    ] {
        let rows = archive.rows(Query { code: Some(code), ..Query::default() });
        assert_eq!(rows.into_iter().map(|row| row.address).collect::<Vec<_>>(), [at(address)], "{code:?}");
    }
}

#[test]
fn everything_on_the_samples_contact_sheet_has_a_thumbnail() {
    let mut archive = Archive::of(sample());
    let tiles = archive.rows(Query { pictures: true, ..Query::default() });
    for kind in [Kind::Image, Kind::Slice, Kind::Material, Kind::Gauge, Kind::Model, Kind::Object] {
        assert!(tiles.iter().any(|tile| tile.kind == kind), "{kind:?}");
    }
    for tile in tiles {
        let thumbnail = archive.inspector().thumbnail(&tile.address, &Default::default(), 16).unwrap();
        assert!(thumbnail.width.max(thumbnail.height) <= 16);
    }
}

#[test]
fn the_sample_has_its_five_deliberate_faults_and_no_others() {
    let findings = Archive::of(sample()).linked().findings();
    let faults = findings.iter().filter(|finding| finding.severity != texeltrace::Severity::Info);
    let mut codes: Vec<_> = faults.map(|finding| finding.code).collect();
    codes.sort();
    codes.dedup();
    assert_eq!(
        codes,
        [
            Code::MissingLibrary,
            Code::MissingMap,
            Code::MissingObject,
            Code::UndefinedVertex,
            Code::UndefinedGroup
        ]
    );
}
