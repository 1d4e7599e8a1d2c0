//! A file that is present is found, in whatever code page or form its name is.

use texeltrace::{Catalog, Code, Entry, Name, Query, Status};
use texeltrace_fixtures::division::{Block, Library, Material, Texture, bgf};

use crate::support::{Archive, at, dot, library_of, lightwave::wearing_image};

/// 表示 and 能示, whose second bytes are backslashes.
const SHIFT_JIS: &[u8] = b"\x95\x5C\x8E\xA6.tga";
const OTHER_SHIFT_JIS: &[u8] = b"\x94\x5C\x8E\xA6.tga";

fn finds(named: &[u8], path: impl Into<Name>) -> bool {
    let mut catalog = Catalog::new(&[]);
    catalog.insert(Entry::read("a.lwo", &wearing_image(named)));
    catalog.insert(Entry::read(path, &dot([1; 3])));
    catalog.link().report().surfaces[0].status == Status::Textured
}

#[test]
fn equal_bytes_match_in_any_code_page() {
    let cyrillic_1251 = b"\xF1\xF2\xE5\xED\xE0.tga";
    for name in ["métal.tga".as_bytes(), b"m\xE9tal.tga", SHIFT_JIS, cyrillic_1251] {
        assert!(finds(name, Name::from_bytes(name)), "{name:X?}");
        assert!(
            finds(&[b"C:\\maps\\", name].concat(), Name::from_bytes(name).prefixed("Images/")),
            "{name:X?}"
        );
    }
}

#[test]
fn a_zips_name_matches_by_its_bytes_or_by_its_text() {
    let in_code_page_437 = || Name::with_text(b"m\x82tal.tga", "métal.tga");
    assert!(finds(b"m\x82tal.tga", in_code_page_437()));
    assert!(finds(b"m\xE9tal.tga", in_code_page_437()));
    assert!(finds(SHIFT_JIS, Name::with_text(SHIFT_JIS, "ò\\Äª.tga")));
}

#[test]
fn half_of_a_shift_jis_name_is_no_match() {
    assert!(!finds(SHIFT_JIS, Name::from_bytes(OTHER_SHIFT_JIS)));
}

#[test]
fn a_backslash_after_an_accent_still_ends_a_folder() {
    assert!(finds(b"Caf\xE9\\wood.tga", "wood.tga"));
    assert!(finds(b"wood.tga", "Café\\wood.tga"));
}

#[test]
fn texts_match_whatever_their_case_and_accents() {
    assert!(finds(b"\xE4ste.tga", "ÄSTE.TGA"));
    assert!(finds(b"m\xE9tal.tga", "me\u{301}tal.tga"));
    assert!(finds("Стена.tga".as_bytes(), "СТЕНА.TGA"));
    assert!(finds("straße.tga".as_bytes(), "STRASSE.TGA"));
    assert!(!finds("métal.tga".as_bytes(), "metal.tga"));
}

#[test]
fn division_names_match_in_the_same_way() {
    let mut archive = Archive::of([
        ("A.BGF", bgf(&["bäume:ÄSTE_MTL"])),
        ("BÄUME.BMF", library_of(&["äste"])),
        ("A\u{308}STE.TGA", dot([1; 3])),
    ]);
    assert_eq!(archive.view("A.BGF").row.status, Some(Status::Textured));
    assert_eq!(archive.names(Query { text: "Äste_m".to_owned(), ..Query::default() }), ["äste_mtl"]);
}

#[test]
fn two_latin_1_names_in_a_gauge_stay_two() {
    let gauge = b"[vertices]\n\xE4=0,0,0\n\xF6=1,0,1\n[level0]\nlinelist=gr\xFCn \xE4 \xF6\nlinelist=gr\xE4n \xC4 \xD6";
    let read = texeltrace::describe("A.GIM", gauge);
    assert_eq!(read.findings, []);
    assert_eq!(read.groups.unwrap(), ["grün", "grän"]);
    assert_eq!(read.levels.unwrap()[0].lines[1].points, [[0.0, 0.0], [1.0, 1.0]]);
}

#[test]
fn a_dos_short_name_matches_either_way_and_is_pointed_out() {
    for (named, path) in [("Images/BrickWallOld.tga", "BRICKW~1.TGA"), ("BRICKW~1.TGA", "Brick Wall Old.tga")]
    {
        let mut archive = Archive::of([("a.lwo", wearing_image(named)), (path, dot([1; 3]))]);
        assert_eq!(archive.clip_targets(), [Some(path.to_owned())]);
        assert!(archive.findings(Code::ShortName)[0].message.contains("short name"));
        assert!(archive.link("a.lwo", "image").note.contains("short name"));
    }
}

#[test]
fn an_extension_that_dos_has_shortened_is_the_same_extension() {
    for (named, path, other) in
        [("sky.jpeg", "SKY~1.JPE", "SKY~1.TGA"), ("SKY~1.JPE", "sky.jpeg", "sky.tiff")]
    {
        let mut archive = Archive::of([("a.lwo", wearing_image(named)), (path, dot([1; 3]))]);
        assert_eq!(archive.findings(Code::Substituted), []);
        assert_eq!(archive.findings(Code::ShortName).len(), 1);
        archive.add(other, dot([2; 3]));
        assert_eq!(archive.clip_targets(), [Some(path.to_owned())]);
        archive.catalog.remove(path);
        assert_eq!(archive.findings(Code::Substituted).len(), 1);
    }
}

#[test]
fn a_short_name_is_no_match_where_two_files_fit() {
    let mut archive = Archive::of([
        ("a.lwo", wearing_image("BrickWallOld.tga")),
        ("BRICKW~1.TGA", dot([1; 3])),
        ("BRICKW~2.TGA", dot([2; 3])),
    ]);
    assert_eq!(archive.clip_targets(), [None]);
    assert_eq!(archive.link("a.lwo", "image").suggestions.len(), 2);
}

#[test]
fn a_short_name_is_no_match_while_two_names_fit() {
    let mut archive =
        Archive::of([("a.lwo", wearing_image("BrickWallOld.tga")), ("BRICKW~1.TGA", dot([1; 3]))]);
    assert_eq!(archive.clip_targets(), [Some("BRICKW~1.TGA".to_owned())]);
    archive.add("b.lwo", wearing_image("BrickWallNew.tga"));
    assert_eq!(archive.clip_targets(), [None, None]);
    archive.catalog.remove("b.lwo");
    assert_eq!(archive.clip_targets(), [Some("BRICKW~1.TGA".to_owned())]);
}

#[test]
fn addresses_of_format_1_find_names_that_it_spelled_otherwise() {
    let gauge = b"[vertices]\na=0,0,0\n[level0]\nlinelist=gr\xFCn a a".to_vec();
    let mut archive = Archive::of([("A.BMF", library_of(&["é"])), ("A.GIM", gauge)]);
    assert_eq!(archive.view("A.BMF#material:Ã©_mtl").row.address, at("A.BMF#material:é_mtl"));
    assert_eq!(archive.view("A.GIM#lines:gr\u{FFFD}n").row.address, at("A.GIM#lines:grün"));
}

#[test]
fn long_vertex_names_are_told_apart() {
    let [first, second] = ["a", "b"].map(|end| "v".repeat(500) + end);
    let gauge =
        format!("[vertices]\n{first}=0,0,0\n{second}=1,0,2\n[level0]\nlinelist=hull {first} {second}");
    let read = texeltrace::describe("A.GIM", gauge.as_bytes());
    assert_eq!(read.findings, []);
    assert_eq!(read.levels.unwrap()[0].lines[0].points, [[0.0, 0.0], [1.0, 2.0]]);
}

#[test]
fn a_name_past_the_limit_is_refused_and_not_cut() {
    let long = "n".repeat(texeltrace::limits::TEXT_BYTES + 1);
    let library =
        Library::new().with(Texture::new("t").map(&long)).with(Material::new("m").with(Block::new(0x77)));
    let files = [
        ("A.BMF", library.write()),
        ("A.GIM", format!("[vertices]\n{long}=0,0,0").into()),
        ("A.GAT", format!("[{long}]\na=1").into()),
        ("A.MOD", format!("[video]\nobject={long}.bgf").into()),
    ];
    for (path, file) in files {
        assert_eq!(crate::support::codes(path, &file), [Code::Limit], "{path}");
    }
}

#[test]
fn of_names_that_fold_alike_the_one_with_the_very_bytes_wins() {
    // The second pair is ア and ヂ in Shift-JIS.
    for names in [[&b"WOOD.tga"[..], b"wood.tga"], [b"\x83A.tga", b"\x83a.tga"]] {
        for wanted in names {
            let mut catalog = Catalog::new(&[]);
            catalog.insert(Entry::read("a.lwo", &wearing_image(wanted)));
            for name in names {
                catalog.insert(Entry::read(Name::from_bytes(name), &dot([1; 3])));
            }
            let image = catalog.link().report().surfaces.remove(0).image;
            assert_eq!(image, Some(Name::from_bytes(wanted).into()));
        }
    }
}

#[test]
fn a_byte_that_is_a_space_only_in_latin_1_is_part_of_a_name() {
    // "más" in code page 437, "Стена" in 866, and あ in Shift-JIS.
    for stem in [&b"m\xA0s"[..], b"\x91\xE2\xA5\xAD\xA0", b"\x82\xA0"] {
        let name = [stem, b".bgf"].concat();
        let mut catalog = Catalog::new(&[]);
        catalog.insert(Entry::read("A.MOD", &[b"[video]\nobject=", &name[..]].concat()));
        catalog.insert(Entry::read(Name::from_bytes(&name), &bgf(&[])));
        assert_eq!(catalog.link().findings(), [], "{stem:X?}");
    }
    let gauge = b"[vertices]\nv\xA0=0,0,0\nv\x85=1,0,1\n[level0]\nlinelist=hull v\xA0 v\x85\n";
    let levels = texeltrace::describe("A.GIM", gauge).levels.unwrap();
    assert_eq!(levels[0].lines[0].points, [[0.0, 0.0], [1.0, 1.0]]);
}
