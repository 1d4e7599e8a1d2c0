//! Alpha, palettes and map modes: nothing that we made up is shown as the file's.

use texeltrace::{Body, Code, Reading, Rgba, Span, decode, describe};
use texeltrace_fixtures::raster::{PcxHeader, SgiHeader, Storage, TgaHeader, pcx, tga, with_attribute_type};

use crate::support::{
    Archive, CLEAR, codes, grey, opaque, pixels,
    raster::{trace, usual},
    step,
};

const STAND_IN: &str = "Stand-in for the missing palette";

/// The readings that the view offers, and how many swatches it shows.
fn offered(file: &[u8]) -> (Vec<String>, usize) {
    let Body::Picture { readings, palette, .. } = Archive::of([("image", file.to_vec())]).view("image").body
    else {
        panic!("it is a picture");
    };
    (readings.into_iter().map(|choice| choice.id.name().to_owned()).collect(), palette.len())
}

fn with_alpha(pixels: &[Rgba], attribute_type: u8) -> Vec<u8> {
    with_attribute_type(&tga(Storage::Rle, pixels.len(), pixels), attribute_type)
}

#[test]
fn premultiplied_colour_is_divided_out_and_the_trace_says_so() {
    let stored = [[0x33, 0x11, 0, 0x33], [9, 9, 9, 255], [200, 0, 0, 100], [5, 5, 5, 0]];
    let file = with_alpha(&stored, 4);
    assert_eq!(usual(&file), [[255, 85, 0, 0x33], [9, 9, 9, 255], [255, 0, 0, 100], [5, 5, 5, 0]]);
    assert_eq!(pixels("image", &file, Reading::StoredAlpha), stored);
    assert_eq!(step(&trace(&file, 0), "Premultiplied").span.unwrap().of(&file), [4]);
    assert_eq!(usual(&with_alpha(&stored, 3)), stored);
}

#[test]
fn a_premultiplied_colour_map_is_divided_out_too() {
    let header = TgaHeader { map: Some((0, 32, vec![0, 0, 0x33, 0x33])), ..TgaHeader::new(1, 1, 1, 8) };
    assert_eq!(usual(&with_attribute_type(&header.write(&[0]), 4)), [[255, 0, 0, 0x33]]);
}

#[test]
fn alpha_that_the_extension_area_denies_is_a_conflict_with_both_readings() {
    let stored = [[1, 2, 3, 255], [4, 5, 6, 7]];
    for attribute_type in 0..=2 {
        let file = with_alpha(&stored, attribute_type);
        assert_eq!(codes("image", &file), [Code::AlphaConflict]);
        assert_eq!(usual(&file), stored);
        assert_eq!(pixels("image", &file, Reading::NoAlpha), [[1, 2, 3], [4, 5, 6]].map(opaque));
        assert!(offered(&file).0.contains(&"no-alpha".to_owned()));
    }
    assert_eq!(codes("image", &with_alpha(&[[1, 2, 3, 255]], 0)), []);
    assert_eq!(codes("image", &with_alpha(&[[1, 2, 3, 0]], 0)), [Code::Adjusted]);
    assert_eq!(codes("image", &with_alpha(&stored, 3)), []);
}

#[test]
fn a_one_bit_tga_has_rows_of_whole_bytes() {
    let file = TgaHeader::new(3, 9, 2, 1).write(&[0xFF, 0x00, 0x40, 0x80]);
    let top = [0, 255, 0, 0, 0, 0, 0, 0, 255];
    let bottom = [255, 255, 255, 255, 255, 255, 255, 255, 0];
    assert_eq!(usual(&file), [top.map(grey), bottom.map(grey)].concat());
    assert_eq!(codes("image", &file), []);
    assert_eq!(step(&trace(&file, 8), "File offset").span, Some(Span::at(21, 1)));
    assert_eq!(step(&trace(&file, 1), "Bit 6").value.to_string(), "1");
    assert_eq!(usual(&file[..21])[7..9], [grey(0), CLEAR]);
}

#[test]
fn a_cut_tga_whose_alpha_is_zero_keeps_its_black_pixels() {
    let file = TgaHeader::new(2, 3, 1, 32).write(&[0, 0, 0, 0, 9, 9, 9, 0]);
    assert_eq!(usual(&file), [grey(0), grey(9), CLEAR]);
    assert_eq!(codes("image", &file), [Code::Truncated, Code::Adjusted]);
    assert!(step(&trace(&file, 0), "Made opaque").note.contains("zero"));
}

#[test]
fn an_index_outside_a_tgas_map_has_no_colour() {
    let map = Some((1, 24, vec![9; 3]));
    for (kind, bits, indices) in [(1, 8, &[1, 2, 0][..]), (9, 8, &[2, 1, 2, 0]), (1, 16, &[1, 0, 2, 0, 0, 0])]
    {
        let file = TgaHeader { map: map.clone(), ..TgaHeader::new(kind, 3, 1, bits) }.write(indices);
        assert_eq!(usual(&file), [grey(9), CLEAR, CLEAR]);
        assert_eq!(codes("image", &file), [Code::PastPalette]);
        assert_eq!(file[describe("image", &file).findings[0].offset], 2);
        assert_eq!(step(&trace(&file, 1), "Past the palette").colour, None);
    }
}

#[test]
fn the_greys_of_a_pcx_without_its_palette_are_called_stand_ins() {
    let whole = pcx(3, &[1, 2, 3], &[[9; 3]; 4]);
    for file in [&whole[..130], &whole[..131], &whole[..132]] {
        assert_eq!(usual(file)[0], grey(1));
        assert_eq!(step(&trace(file, 0), STAND_IN).span, None);
        assert_eq!(offered(file).1, 0);
        assert!(describe("image", file).findings.iter().any(|finding| finding.message.contains("as greys")));
    }
    assert_eq!(offered(&whole).1, 256);
}

#[test]
fn a_cut_pcx_palette_gives_the_colours_that_it_still_has() {
    let whole = pcx(2, &[1, 2], &[[7; 3], [8; 3], [9; 3]]);
    let file = &whole[..131 + 7];
    assert_eq!(usual(file), [grey(8), CLEAR]);
    assert_eq!(codes("image", file), [Code::Truncated, Code::PastPalette]);
    assert_eq!(offered(file).1, 2);
    step(&trace(file, 1), "Past the palette");

    // Its marker and 767 bytes are as long as a palette that has no marker.
    let file = &whole[..whole.len() - 1];
    assert_eq!(usual(file), [grey(8), grey(9)]);
    assert_eq!(codes("image", file), [Code::Truncated]);
}

#[test]
fn colours_that_a_pcx_only_implies_are_called_standard() {
    let file = PcxHeader::new(2, 1, 1, 1).write(&[0x40]);
    assert_eq!(step(&trace(&file, 1), "Standard colour").value.to_string(), "255, 255, 255");
}

#[test]
fn a_dithered_sgi_packs_three_colours_in_a_byte() {
    let header = SgiHeader { map_mode: 1, ..SgiHeader::new(Storage::Raw, 3, 1, 1) };
    let file = header.write(&[0b00_000_111, 0b00_111_000, 0b01_000_001]);
    assert_eq!(usual(&file), [[255, 0, 0], [0, 255, 0], [36, 0, 85]].map(opaque));
}

#[test]
fn each_obsolete_sgi_mode_is_named() {
    let file = |map_mode| SgiHeader { map_mode, ..SgiHeader::new(Storage::Raw, 1, 1, 1) }.write(&[7]);
    for (mode, name) in [(1, "dithered"), (2, "screen"), (3, "colour map")] {
        let description = describe("image", &file(mode));
        assert_eq!(step(&description.facts, "Map mode").value.to_string(), name);
        assert!(description.findings[0].message.contains(name));
    }
    step(&trace(&file(2), 0), STAND_IN);
}

#[test]
fn a_cut_sgi_shows_greys_for_colours_that_are_not_whole_and_says_so() {
    let file = SgiHeader::new(Storage::Raw, 2, 1, 3).write(&[10, 11, 20, 21, 30, 31]);
    let cut = &file[..file.len() - 1];
    assert_eq!(usual(cut), [opaque([10, 20, 30]), grey(11)]);
    assert!(codes("image", cut).contains(&Code::Adjusted));
    step(&trace(cut, 1), "Stand-in for a missing plane");
}

#[test]
fn sgi_channels_that_are_not_drawn_are_counted() {
    let file = SgiHeader::new(Storage::Raw, 1, 1, 5).write(&[1, 2, 3, 4, 5]);
    assert!(decode("image", &file, Reading::Usual).unwrap().complete);
    assert!(describe("image", &file).findings[0].message.contains("4 of the 5 channels"));
}

#[test]
fn a_reading_is_its_word_in_json() {
    for reading in Reading::OF_FILES.into_iter().chain([0, 5, 7, 8].map(Reading::Slice)) {
        let json = serde_json::to_value(reading).unwrap();
        assert_eq!(json, reading.name());
        assert_eq!(serde_json::from_value::<Reading>(json).unwrap(), reading);
    }
    assert!(serde_json::from_str::<Reading>("\"9\"").is_err());
}
