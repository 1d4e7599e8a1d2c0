//! Choosing among many files of one name, and keeping a link's files to themselves.

use texeltrace::{Code, Outcome, Status, limits};
use texeltrace_fixtures::{
    division::{Bsl, Library, Material, Texture, bgf},
    raster::pcx,
};

use crate::support::{Archive, cut_dot, dot, library_of, lightwave::wearing_image};

const MANY: usize = 1200;

fn found(path: &str) -> Option<String> {
    Some(path.to_owned())
}

#[test]
fn one_image_is_found_among_many_objects_of_its_name() {
    let objects = (0..MANY).map(|nth| (format!("Objects/{nth}/model.lwo"), wearing_image("model.tga")));
    let mut archive = Archive::of(objects.chain([("Images/model.tga".to_owned(), dot([1; 3]))]));
    assert_eq!(archive.clip_targets(), vec![found("Images/model.tga"); MANY]);
}

#[test]
fn each_of_many_objects_finds_its_exact_path_or_else_its_nearest_image() {
    let mut archive = Archive::default();
    for nth in 0..MANY {
        archive.add(&format!("p{nth}/wood.tga"), dot([1; 3]));
        let distant = format!("C:\\p{}\\wood.tga", MANY - 1 - nth);
        archive.add(&format!("p{nth}/exact.lwo"), wearing_image(distant));
        archive.add(&format!("p{nth}/near.lwo"), wearing_image("wood.tga"));
    }
    let expected =
        (0..MANY).flat_map(|nth| [MANY - 1 - nth, nth]).map(|nth| Some(format!("p{nth}/wood.tga")));
    assert_eq!(archive.clip_targets(), Vec::from_iter(expected));

    let link = archive.link("p7/near.lwo", "image");
    assert_eq!(link.candidates[0].path, "p7/wood.tga");
    assert_eq!(link.candidates[1].reason, "it is farther away");
    assert_eq!(link.candidates.len(), limits::LISTED_CANDIDATES);
    assert_eq!(link.more_candidates, MANY - limits::LISTED_CANDIDATES);
}

#[test]
fn a_sound_file_beats_an_empty_or_cut_one() {
    for broken in [Vec::new(), cut_dot()] {
        let mut archive = Archive::of([
            ("MAT/A.BMF", library_of(&["skin"])),
            ("MAT/SKIN.TGA", broken),
            ("FAR/AWAY/SKIN.TGA", dot([1; 3])),
        ]);
        assert_eq!(archive.ending("a:skin_mtl"), (Status::Textured, found("FAR/AWAY/SKIN.TGA")));
    }
    let mut archive = Archive::of([
        ("GEO/M.BGF", bgf(&["a:skin_mtl"])),
        ("GEO/A.BMF", Vec::new()),
        ("MAT/A.BMF", library_of(&["skin"])),
    ]);
    assert_eq!(archive.link("GEO/M.BGF", "library").target.unwrap().path, "MAT/A.BMF");
}

#[test]
fn a_file_that_only_stands_in_is_a_finding_and_is_in_the_verdict() {
    let sliced =
        Library::new().with(Texture::new("t").map("skin").bitslice(2)).with(Material::new("m").texture("t"));
    let cases = [
        (("A.BMF", sliced.write()), ("BUILD/SKIN.TGA", dot([1; 3])), "BITSLICE asks for a BSL"),
        (("A.BMF", sliced.write()), ("SKIN.BAK", Bsl::new(1, 1).write()), "its extension is not a map's"),
        (("A.BMF", library_of(&["skin"])), ("SKIN.BAK", dot([1; 3])), "its extension is not a map's"),
        (
            ("a.lwo", wearing_image("hull/wood.iff")),
            ("other/wood.tga", dot([1; 3])),
            "its extension is another",
        ),
    ];
    for (asker, image, reason) in cases {
        let mut archive = Archive::of([asker, image]);
        assert!(archive.findings(Code::Substituted)[0].message.contains(reason), "{reason}");
        assert!(archive.verdict().contains("1 of those uses a file that only stands in"));
    }
}

#[test]
fn a_stand_in_is_marked_on_its_link() {
    let mut archive =
        Archive::of([("a.lwo", wearing_image("hull/wood.iff")), ("other/wood.tga", dot([1; 3]))]);
    assert_eq!(archive.link("a.lwo", "image").outcome, Outcome::StandIn);
}

#[test]
fn a_worn_material_of_a_shadowed_library_counts_against_the_verdict() {
    let mut archive = Archive::of([
        ("A/LIB.BMF", Library::new().with(Material::new("skin_mtl")).write()),
        ("B/LIB.BMF", library_of(&["skin"])),
    ]);
    assert_eq!(archive.ending("lib:skin_mtl").0, Status::Untextured);
    archive.add("B/M.BGF", bgf(&["lib:skin_mtl"]));
    assert_eq!(archive.ending("lib:skin_mtl").0, Status::MissingMap);
}

#[test]
fn a_sealed_folder_ignores_earlier_files_and_picks() {
    let mut archive = Archive::of([("wood.tga", dot([1; 3])), ("stone.tga", dot([1; 3]))]);
    archive.add("own.lwo", wearing_image("moss.tga"));
    archive.catalog.pick("wood", "wood.tga");
    archive.catalog.seal("link");
    archive.add("link/a.lwo", wearing_image("wood.tga"));
    archive.add("link/b.lwo", wearing_image("stone.tga"));
    archive.add("link/deep/down/wood.tga", dot([2; 3]));
    archive.add("link/moss.tga", dot([2; 3]));
    assert_eq!(archive.clip_targets(), [found("link/deep/down/wood.tga"), None, None]);

    archive.add("later/stone.tga", dot([3; 3]));
    assert_eq!(archive.clip_targets()[1], found("later/stone.tga"));
}

#[test]
fn a_sealed_folder_in_focus_is_all_that_is_counted_and_listed() {
    let sent = [("LIB.BMF", library_of(&["wood", "moss"])), ("wood.tga", dot([1; 3]))];
    let alone = Archive::of(sent.clone()).linked().overview();

    let mut archive = Archive::of([("LIB.BMF", library_of(&["wood", "tin"])), ("cut.tga", vec![0])]);
    archive.catalog.seal("link");
    for (path, bytes) in sent {
        archive.add(&format!("link/{path}"), bytes);
    }
    archive.catalog.focus("link");
    let focused = archive.linked().overview();
    assert_eq!(focused.files, 2);
    assert_eq!(focused.verdict, alone.verdict);
    assert_eq!(archive.linked().assets(), ["link/LIB.BMF", "link/wood.tga"]);
    assert_eq!(archive.link("LIB.BMF#material:tin_mtl", "map").outcome, Outcome::Missing);

    archive.catalog.focus("");
    assert_eq!(archive.linked().overview().files, 4);
}

#[test]
fn a_folder_can_be_sealed_after_its_files_are_linked() {
    let mut archive = Archive::of([("wood.tga", dot([1; 3])), ("link/a.lwo", wearing_image("wood.tga"))]);
    assert_eq!(archive.clip_targets(), [found("wood.tga")]);
    archive.catalog.seal("link");
    assert_eq!(archive.clip_targets(), [None]);
}

#[test]
fn the_overviews_assets_leave_out_what_else_a_folder_holds() {
    let mut archive = Archive::of([
        ("a.lwo", wearing_image(".maps/wood.tga")),
        (".maps/wood.tga", dot([1; 3])),
        (".trash/old.tga", dot([1; 3])),
        ("HUD.PCC", pcx(1, &[0], &[[0; 3]])),
        ("notes.txt", b"private".to_vec()),
        ("diary.tga", b"Dear diary,\nit rained all day.".to_vec()),
        (".env", b"KEY=1".to_vec()),
    ]);
    assert_eq!(archive.linked().assets(), [".maps/wood.tga", "a.lwo", "HUD.PCC"]);
    let some = ["notes.txt", ".maps/wood.tga", "absent.tga"].map(String::from);
    assert_eq!(archive.linked().assets_among(&some), [".maps/wood.tga"]);
}
