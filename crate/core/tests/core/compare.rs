//! Whenever a byte differs, a comparison says so, and where.

use texeltrace::{Change, Compared, Comparison, Kind, Query, Span, limits};
use texeltrace_fixtures::{
    division::{Bsl, Library, Material, Texture},
    raster::{Storage, pcx, tga},
    specimens,
};

use crate::support::{Archive, at, dot, grey};

/// Compares the `part` of two files that have the same `extension`.
fn compare(extension: &str, part: &str, [left, right]: [Vec<u8>; 2]) -> Comparison {
    let paths = ["a", "b"].map(|folder| format!("{folder}/file.{extension}"));
    let mut archive = Archive::of(paths.iter().zip([left, right]));
    let [left, right] = paths.map(|path| at(&format!("{path}#{part}")));
    archive.inspector().compare(&left, &right).unwrap()
}

/// A file, and a copy with one byte changed.
fn with_change(file: Vec<u8>, offset: usize) -> [Vec<u8>; 2] {
    let mut changed = file.clone();
    changed[offset] ^= 1;
    [file, changed]
}

fn only(comparison: Comparison) -> Change {
    let [change] = comparison.changes.try_into().expect("one thing differs");
    change
}

fn left_span(change: &Change) -> Option<Span> {
    change.left.as_ref()?.span
}

#[test]
fn a_change_to_any_byte_of_any_file_is_shown_at_that_byte() {
    for (path, file) in specimens() {
        let (_, extension) = path.rsplit_once('.').unwrap();
        assert_eq!(compare(extension, "", [file.clone(), file.clone()]), Comparison::default(), "{path}");
        for offset in 0..file.len() {
            let changes = compare(extension, "", with_change(file.clone(), offset)).changes;
            let mut spans = changes.iter().filter_map(left_span);
            assert!(
                spans.any(|span| (span.start..span.end).contains(&offset)),
                "{path}: {offset}: {changes:#?}"
            );
        }
    }
}

#[test]
fn a_value_that_is_shown_shortened_is_compared_whole() {
    let library = |last: u8| {
        let detail = [&[7; 16][..], &[last]].concat();
        Library::new().with(Texture::new("t").detail(&detail)).write()
    };
    let change = only(compare("bmf", "", [library(1), library(2)]));
    assert_eq!(change.field, "Detail");
    assert!(change.left.unwrap().note.starts_with("01 at byte "));
    assert!(change.right.unwrap().note.starts_with("02 at byte "));
}

#[test]
fn two_materials_of_one_colour_differ_by_their_specular() {
    let library = |specular: f32, other: &str| {
        let material = Material::new("m").specular([specular; 3], 8.0);
        Library::new().with(Material::new(other)).with(material).write()
    };
    assert_eq!(only(compare("bmf", "material:m", [library(0.5, "a"), library(0.6, "a")])).field, "Specular");
    let elsewhere = only(compare("bmf", "material:m", [library(0.5, "a"), library(0.5, "longer")]));
    assert_eq!(elsewhere.field, "elsewhere in the file");
}

#[test]
fn pictures_of_equal_pixels_differ_by_an_unused_colour_or_a_header_field() {
    let change = only(compare("pcx", "", with_change(pcx(1, &[0], &[]), 130 + 3 * 200)));
    assert_eq!(change.field, "palette");
    assert_eq!(change.right.unwrap().value.to_string(), "01 at byte 730");

    let change = only(compare("tga", "", with_change(tga(Storage::Raw, 1, &[[9; 3]]), 8)));
    assert_eq!(change.field, "header: x origin");
}

#[test]
fn bytes_that_only_one_file_has_are_shown() {
    let file = tga(Storage::Raw, 1, &[[9; 3]]);
    let change = only(compare("tga", "", [file.clone(), [&file[..], b"!"].concat()]));
    assert_eq!(change.left.unwrap().value.to_string(), "nothing at byte 47");
    assert_eq!(change.right.unwrap().value.to_string(), "21 at byte 47");
}

#[test]
fn changes_past_the_limit_are_counted() {
    const MATERIALS: usize = 10_000;
    let library = |level: f32| {
        let materials = (0..MATERIALS).map(|number| Material::new(&format!("m{number}")).diffuse([level; 3]));
        materials.fold(Library::new(), Library::with).write()
    };
    let comparison = compare("bmf", "", [library(0.25), library(0.5)]);
    assert_eq!(comparison.changes.len(), limits::CHANGES);
    assert_eq!(comparison.unlisted, MATERIALS - limits::CHANGES);
}

/// Compares two files that are in no catalog.
fn compare_lone(paths: [&str; 2], files: [&[u8]; 2]) -> Comparison {
    let [left, right] = [0, 1].map(|nth| Compared { path: paths[nth], bytes: files[nth] });
    texeltrace::compare(left, right, &|_| None)
}

/// Each change as `field: left | right`.
fn summary(comparison: &Comparison) -> Vec<String> {
    let row = |change: &Change| {
        let [left, right] =
            [&change.left, &change.right].map(|side| side.as_ref().map(|fact| fact.value.to_string()));
        format!("{}: {} | {}", change.field, left.unwrap_or_default(), right.unwrap_or_default())
    };
    comparison.changes.iter().map(row).collect()
}

#[test]
fn any_two_files_compare_alike_with_and_without_a_catalog() {
    let files = specimens();
    let mut archive = Archive::of(files.clone());
    for (left_path, left) in &files {
        for (right_path, right) in &files {
            let lone = compare_lone([left_path, right_path], [left, right]);
            assert_eq!(lone.changes.is_empty(), left == right, "{left_path} and {right_path}");
            assert_eq!(lone, archive.inspector().compare(&at(left_path), &at(right_path)).unwrap());
        }
    }
}

#[test]
fn files_of_two_kinds_differ_by_their_format_and_their_bytes() {
    let comparison = compare_lone(["A.GIM", "A.TGA"], [b"[vertices]\na=0,0,0", &dot([9; 3])]);
    let fields: Vec<_> = comparison.changes.iter().map(|change| &*change.field).collect();
    assert_eq!(fields, ["Format", "bytes"]);
}

#[test]
fn two_bsls_say_which_slices_changed() {
    let skin =
        |level| Bsl::new(2, 1).slice(0, &[1, 2]).slice(1, &[3, level]).slice(2, &[level, level]).write();
    let pictures = compare_lone(["A.BSL", "B.BSL"], [&skin(4), &skin(6)]).pictures;
    let changed: Vec<_> =
        pictures.iter().map(|one| (&*one.part, one.changed, one.total, one.greatest)).collect();
    assert_eq!(changed, [("slice:1", 1, 2, 32), ("slice:2", 2, 2, 32), ("slice:rgba4444", 2, 2, 32)]);
}

#[test]
fn texts_are_compared_by_their_lines() {
    let old = b"[vertices]\na=0,0,0\nb=1,0,0\nc=2,0,0\nd=3,0,0\n";
    let new = b"[vertices]\n; moved\na=0,0,0\nb=10.5,0,0\nc=2,0,0\nd=3,0,0\r\n";
    let comparison = compare_lone(["A.GIM", "B.GIM"], [old, new]);
    assert_eq!(
        summary(&comparison),
        ["line 2:  | ; moved", "line 3: b=1,0,0 | b=10.5,0,0", "line 5: d=3,0,0 | d=3,0,0"]
    );
    assert!(comparison.changes[2].right.as_ref().unwrap().note.starts_with("0D at byte"));
}

#[test]
fn fields_after_an_insertion_are_still_told_apart() {
    let with_id = |id: &[u8]| {
        let mut file = tga(Storage::Raw, 1, &[[9; 3]]);
        file[0] = id.len() as u8;
        file.splice(18..18, id.iter().copied());
        file
    };
    let comparison = compare_lone(["A.TGA", "B.TGA"], [&with_id(b""), &with_id(b"id")]);
    let spans: Vec<_> = comparison.changes.iter().map(|change| change.right.as_ref().unwrap().span).collect();
    assert_eq!(spans, [Some(Span::at(0, 1)), Some(Span::at(18, 2))], "{comparison:#?}");
}

#[test]
fn the_likely_twin_is_offered_first_and_the_subject_never() {
    let skin = Bsl::new(1, 1).write();
    let paths = ["A/TEX/ARM.BSL", "A/TEX/SKIN.BSL", "A/TEX/SKIN2.BSL", "B/OLD/SKIN.BSL", "B/TEX/SKIN.BSL"];
    let mut archive = Archive::of(paths.map(|path| (path, skin.clone())));
    archive.add("A/TEX/SKIN.TGA", dot([9; 3]));
    archive.add("A/NOTES.TXT", b"Dear porter,".to_vec());
    let mut offered = |address: &str| -> Vec<_> {
        let rows = archive.rows(Query { compared_with: Some(at(address)), ..Query::default() });
        rows.into_iter().map(|row| row.address).collect()
    };
    let expected = [
        "B/TEX/SKIN.BSL",
        "B/OLD/SKIN.BSL",
        "A/TEX/SKIN.TGA",
        "A/TEX/SKIN2.BSL",
        "A/TEX/ARM.BSL",
        "A/NOTES.TXT",
    ];
    assert_eq!(offered("A/TEX/SKIN.BSL"), expected.map(at));
    let slices = offered("A/TEX/SKIN.BSL#slice:2");
    assert_eq!(slices[0], at("B/TEX/SKIN.BSL#slice:2"));
    assert!(!slices.contains(&at("A/TEX/SKIN.BSL#slice:2")));
    assert!(!slices.contains(&at("A/TEX/SKIN.BSL")));
}

#[test]
fn without_the_lines_that_are_listed_any_two_texts_are_the_same() {
    let text = |digits: usize, length: u32| -> Vec<u8> {
        (0..length).flat_map(|at| [b'a' + (digits / 3_usize.pow(at) % 3) as u8, b'\n']).collect()
    };
    let texts: Vec<_> =
        (1..=4).flat_map(|length| (0..3_usize.pow(length)).map(move |digits| text(digits, length))).collect();
    let unlisted = |file: &[u8], listed: Vec<Span>| -> Vec<u8> {
        let is_listed = |offset: &usize| listed.iter().any(|span| (span.start..span.end).contains(offset));
        (0..file.len()).filter(|offset| !is_listed(offset)).map(|offset| file[offset]).collect()
    };
    for left in &texts {
        for right in &texts {
            let changes = compare_lone(["A.TXT", "B.TXT"], [left, right]).changes;
            let ours = changes.iter().filter_map(left_span).collect();
            let theirs = changes.iter().filter_map(|change| change.right.as_ref()?.span).collect();
            assert_eq!(unlisted(left, ours), unlisted(right, theirs), "{changes:#?}");
        }
    }
}

#[test]
fn a_difference_counts_changed_pixels_and_hides_none() {
    let row = |last| tga(Storage::Raw, 2, &[[9; 3], [9, last, 9]]);
    let mut archive = Archive::of([("A.TGA", row(9)), ("B.TGA", row(10)), ("C.TGA", dot([9; 3]))]);
    let slight = archive.inspector().difference(&at("A.TGA"), &at("B.TGA")).unwrap();
    assert_eq!(slight.changed, 1);
    assert_eq!(slight.greatest, 1);
    assert_eq!(slight.image.pixels[0], grey(0));
    assert!(slight.image.pixels[1][1] >= 64);
    assert_eq!(archive.inspector().difference(&at("A.TGA"), &at("C.TGA")).unwrap().changed, 1);
}

#[test]
fn two_libraries_differ_by_field_and_by_record() {
    let library = |red, extra| {
        let shared =
            Library::new().with(Material::new("same")).with(Material::new("m").diffuse([red, 0.0, 0.0]));
        shared.with(Material::new(extra)).write()
    };
    let mut archive = Archive::of([("A.BMF", library(0.5, "old")), ("B.BMF", library(0.500_001, "new"))]);
    let changes = archive.inspector().compare(&at("A.BMF"), &at("B.BMF")).unwrap().changes;
    assert!(changes.iter().all(|change| change.kind == Kind::Material));
    let summary: Vec<_> = changes
        .iter()
        .map(|one| (&*one.name, &*one.field, one.left.is_some(), one.right.is_some()))
        .collect();
    assert_eq!(summary, [("m", "Diffuse", true, true), ("old", "", true, false), ("new", "", false, true)]);
}

#[test]
fn a_change_to_the_second_of_two_repeated_keys_is_not_missed() {
    let settings = |last: &str| format!("[video]\nspeed=1\nspeed={last}").into_bytes();
    let change = only(compare("mod", "", [settings("2"), settings("3")]));
    assert_eq!(
        [&change.left, &change.right].map(|side| side.as_ref().unwrap().value.to_string()),
        ["2", "3"]
    );
}
