//! Bit-sliced images.

use texeltrace::{Body, Code, Reading, Span, decode, describe};
use texeltrace_fixtures::division::{Bsl, Library, Texture};

use crate::support::{Archive, codes, grey, pixels, step};

const PATH: &str = "SKIN.BSL";
/// The offset of the bits in a slice.
const DEPTH: usize = 16;
/// After the 24-byte header and a directory with no entries.
const TEXELS: usize = 28;

/// One texel, 0xABCDEF00, written without the fixtures' table of shifts.
fn one_word() -> Vec<u8> {
    [&Bsl::new(1, 1).write()[..TEXELS], &[0x00, 0xEF, 0xCD, 0xAB]].concat()
}

#[test]
fn even_slices_take_the_high_nibble_of_their_byte() {
    for (slice, level) in (0..).zip([0xE0, 0xF0, 0xC0, 0xD0, 0xA0, 0xB0]) {
        assert_eq!(pixels(PATH, &one_word(), Reading::Slice(slice)), [grey(level)], "slice {slice}");
    }
    assert_eq!(pixels(PATH, &one_word(), Reading::Usual), [grey(0xE0)]);
}

#[test]
fn colour_takes_slices_five_four_and_three_and_alpha_takes_two() {
    assert_eq!(pixels(PATH, &one_word(), Reading::Slice(7)), [[0xB0, 0xA0, 0xD0, 0xFF]]);
    assert_eq!(pixels(PATH, &one_word(), Reading::Slice(8)), [[0xB0, 0xA0, 0xD0, 0xC0]]);
}

#[test]
fn the_old_reading_is_offered_as_a_diagnostic() {
    assert_eq!(pixels(PATH, &one_word(), Reading::PadRgb), [[0xEF, 0xCD, 0xAB, 0xFF]]);
    let Body::Sheet { readings, .. } = Archive::of([(PATH, one_word())]).view(PATH).body else { panic!() };
    assert!(
        readings.iter().any(|choice| choice.id == Reading::PadRgb && choice.label.contains("Diagnostic"))
    );
}

#[test]
fn whole_vectors_and_the_texels_left_over_decode_alike() {
    let levels = |slice: u8| (0..37).map(move |at| (at * 5 + slice * 3) % 16);
    let image =
        (0..6).fold(Bsl::new(37, 1), |image, slice| image.slice(slice, &Vec::from_iter(levels(slice))));
    for slice in 0..6 {
        let expected: Vec<_> = levels(slice).map(|level| grey(level << 4)).collect();
        assert_eq!(pixels(PATH, &image.write(), Reading::Slice(slice)), expected);
    }
}

#[test]
fn slice_type_six_is_named_and_not_drawn() {
    let file = Bsl::new(1, 1).entry(6, "smooth").write();
    let finding = &describe(PATH, &file).findings[0];
    assert_eq!(finding.code, Code::NotDescribed);
    assert_eq!(finding.offset, 32);
    assert!(finding.message.contains("BILINEAR"));
    assert!(decode(PATH, &file, Reading::Slice(6)).is_err());
    assert!("6".parse::<Reading>().unwrap_err().to_string().contains("BILINEAR"));
}

#[test]
fn a_pad_byte_an_odd_depth_and_trailing_bytes_are_each_reported_at_their_place() {
    let mut file = Bsl::new(2, 1).slice(0, &[3, 9]).write();
    file[DEPTH] = 8;
    file[TEXELS + 4] = 1; // the second texel's pad byte
    file.extend([0; 3]);
    let findings = describe(PATH, &file).findings;
    let places: Vec<_> =
        findings.iter().map(|finding| (finding.code, finding.offset, finding.length)).collect();
    assert_eq!(places, [(Code::BadValue, DEPTH, 4), (Code::PadByte, 32, 1), (Code::TrailingBytes, 36, 3)]);
    assert_eq!(pixels(PATH, &file, Reading::Usual), [grey(0x30), grey(0x90)]);
}

#[test]
fn a_cut_image_keeps_the_texels_that_it_has() {
    let file = &Bsl::new(1, 2).slice(0, &[3, 9]).write()[..TEXELS + 6];
    let image = decode(PATH, file, Reading::Usual).unwrap();
    assert_eq!((image.pixels, image.complete), (vec![grey(0x30), [0; 4]], false));
    assert_eq!(codes(PATH, file), [Code::Truncated]);
    assert_eq!(Archive::of([(PATH, file.to_vec())]).trace(PATH, 0, 1)[0].label, "Lost");
}

#[test]
fn a_trace_runs_from_the_offset_through_the_marked_nibble_to_the_grey() {
    let trace = Archive::of([(PATH, one_word())]).trace("SKIN.BSL#slice:3", 0, 0);
    let labels: Vec<_> = trace.iter().map(|fact| &*fact.label).collect();
    assert_eq!(labels, ["File offset", "Word", "Nibble", "Grey", "Result"]);
    assert_eq!(step(&trace, "File offset").span, Some(Span::at(TEXELS, 4)));
    let word = step(&trace, "Word");
    let digits = word.value.to_string();
    assert_eq!(digits, "0xABCDEF00");
    assert_eq!(digits.as_bytes()[word.marked[0]], b'D');
    assert_eq!(step(&trace, "Nibble").span, Some(Span::at(TEXELS + 2, 1)));
    assert_eq!(step(&trace, "Result").colour.unwrap().to_string(), "#D0D0D0");
}

#[test]
fn every_slice_is_shown_with_its_directory_name_and_the_textures_that_select_it() {
    let library = Library::new().with(Texture::new("legs").map("skin").bitslice(4)).write();
    let mut archive =
        Archive::of([(PATH, Bsl::new(1, 1).mono(4, "legs.tga", &[1]).write()), ("A.BMF", library)]);
    let Body::Sheet { sections, .. } = archive.view(PATH).body else { panic!() };
    assert_eq!(sections[0].total, 8);
    assert_eq!(sections[0].tiles[4].note, "legs.tga\nlegs");
}
