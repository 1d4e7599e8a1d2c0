//! Whenever a byte differs, a comparison says so, and where.

use texeltrace::{Change, Comparison, Span, limits};
use texeltrace_fixtures::{
    division::{Library, Material, Texture},
    raster::{Storage, pcx, tga},
    specimens,
};

use crate::support::{Archive, at};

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
    assert!(change.left.unwrap().value.to_string().contains("(01 at byte "));
    assert!(change.right.unwrap().value.to_string().contains("(02 at byte "));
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
