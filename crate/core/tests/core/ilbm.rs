//! IFF ILBM and PBM, in each display mode, and the bytes behind each pixel.

use std::{fs, io::Cursor, path::Path};

use texeltrace::{Body, Code, Fact, Look, Reading, decode, describe, structure};
use texeltrace_fixtures::raster::{IlbmHeader, Storage, amiga_pictures};

use crate::support::{
    Archive, CLEAR, at, codes,
    corpus::{self, Case},
    exercise, grey, opaque,
    raster::{trace, usual},
    step,
};

const WIDTH: usize = 37;

/// Values of `bits` bits, with runs and without.
fn pattern(bits: u32) -> Vec<u32> {
    let value = |at: u32| if at % 90 < 40 { at / 90 } else { at }.wrapping_mul(0x9E37_79B1) >> (32 - bits);
    (0..WIDTH as u32 * 5).map(value).collect()
}

fn palette(count: usize) -> Vec<[u8; 3]> {
    (0..=255).take(count).map(|index| [index, !index, 7]).collect()
}

/// The bit that a step marks, as the file has it.
fn marked_bit(step: &Fact, file: &[u8]) -> u32 {
    u32::from(file[step.span.unwrap().start] >> (7 - step.marked[0]) & 1)
}

#[test]
fn every_pixel_of_any_number_of_planes_traces_to_its_bits_and_its_entry() {
    for planes in 1..=8 {
        for storage in [Storage::Raw, Storage::Rle] {
            let values = pattern(planes.into());
            let colours = palette(1 << planes);
            let file = IlbmHeader { storage, palette: colours.clone(), ..IlbmHeader::new(WIDTH, planes) }
                .write(&values);
            assert_eq!(codes("a.iff", &file), []);
            let drawn = usual(&file);
            let mut archive = Archive::of([("image", file.clone())]);
            for (position, &value) in values.iter().enumerate() {
                let trace = archive.trace("image", position % WIDTH, position / WIDTH);
                let bit = |plane: u8| marked_bit(step(&trace, &format!("Plane {plane}")), &file) << plane;
                assert_eq!((0..planes).map(bit).sum::<u32>(), value);
                assert_eq!(step(&trace, "Palette entry").span.unwrap().of(&file), colours[value as usize]);
                assert_eq!(drawn[position], opaque(colours[value as usize]));
            }
        }
    }
}

#[test]
fn a_pbm_has_a_byte_for_each_pixel_and_even_rows() {
    for storage in [Storage::Raw, Storage::Rle] {
        let header =
            IlbmHeader { is_chunky: true, storage, palette: palette(256), ..IlbmHeader::new(WIDTH, 8) };
        let file = header.write(&pattern(8));
        let expected: Vec<_> =
            pattern(8).iter().map(|&index| opaque(header.palette[index as usize])).collect();
        assert_eq!(usual(&file), expected);
        let trace = Archive::of([("image", file.clone())]).trace("image", 5, 2);
        assert_eq!(step(&trace, "Byte").span.unwrap().of(&file), [pattern(8)[2 * WIDTH + 5] as u8]);
    }
}

#[test]
fn twenty_four_planes_are_colour_and_eight_more_are_alpha() {
    let expected: Vec<_> = pattern(32).into_iter().map(u32::to_le_bytes).collect();
    assert_eq!(usual(&IlbmHeader::new(WIDTH, 32).write(&pattern(32))), expected);
    let file = IlbmHeader::new(1, 24).write(&[0x03_02_01]);
    assert_eq!(usual(&file), [[1, 2, 3, 255]]);
    assert_eq!(marked_bit(step(&trace(&file, 0), "Green, plane 1"), &file), 1);
}

#[test]
fn without_a_palette_the_values_are_greys() {
    assert_eq!(usual(&IlbmHeader::new(4, 2).write(&[0, 1, 2, 3])), [0, 85, 170, 255].map(grey));
}

#[test]
fn a_palette_of_high_nibbles_is_widened() {
    let file = IlbmHeader { palette: vec![[0xF0, 0x80, 0], [0x10; 3]], ..IlbmHeader::new(1, 1) }.write(&[0]);
    assert_eq!(usual(&file), [[0xFF, 0x88, 0, 255]]);
    step(&trace(&file, 0), "Widened");
}

#[test]
fn a_mask_plane_or_a_transparent_index_makes_pixels_clear() {
    let masked = IlbmHeader { masking: 1, ..IlbmHeader::new(3, 1) }.write(&[0b11, 0b01, 0b10]);
    assert_eq!(usual(&masked), [grey(255), [255, 255, 255, 0], grey(0)]);
    assert_eq!(marked_bit(step(&trace(&masked, 1), "Mask"), &masked), 0);

    let keyed = IlbmHeader { masking: 2, transparent_index: 1, ..IlbmHeader::new(2, 1) }.write(&[0, 1]);
    assert_eq!(usual(&keyed), [grey(0), [255, 255, 255, 0]]);
    assert_eq!(step(&trace(&keyed, 1), "Transparent index").span.unwrap().of(&keyed), [0, 1]);
}

#[test]
fn extra_half_brite_halves_the_first_32_colours() {
    let file =
        IlbmHeader { display_mode: 0x80, palette: palette(32), ..IlbmHeader::new(2, 6) }.write(&[9, 41]);
    assert_eq!(usual(&file), [[9, 246, 7], [4, 123, 3]].map(opaque));
    assert_eq!(codes("image", &file), []);
    assert_eq!(step(&trace(&file, 1), "Palette entry").span.unwrap().of(&file), [9, 246, 7]);
}

#[test]
fn hold_and_modify_replaces_one_channel_and_starts_each_line_black() {
    let ham = |planes| IlbmHeader { display_mode: 0x800, palette: palette(16), ..IlbmHeader::new(3, planes) };
    let file = ham(6).write(&[0x01, 0x1F, 0x28, 0x31, 0x02, 0x02]);
    assert_eq!(usual(&file)[..4], [[1, 254, 7], [1, 254, 255], [0x88, 254, 255], [0, 0x11, 0]].map(opaque));
    assert!(step(&trace(&file, 1), "Hold and modify").note.starts_with("Blue becomes 255"));
    assert_eq!(
        usual(&ham(8).write(&[0x7F, 0xA0, 0x03])),
        [[0, 0, 255], [0x82, 0, 255], [3, 252, 7]].map(opaque)
    );
}

#[test]
fn a_count_of_minus_128_is_skipped_and_a_run_may_cross_rows() {
    let header = IlbmHeader { is_chunky: true, ..IlbmHeader::new(2, 8) };
    assert_eq!(usual(&header.write_body(2, &[0x80, 0xFE, 5, 0x80, 0, 6])), [5, 5, 5, 6].map(grey));
}

#[test]
fn an_index_past_the_palette_has_no_colour() {
    let file = IlbmHeader { palette: palette(3), ..IlbmHeader::new(2, 2) }.write(&[2, 3]);
    assert_eq!(usual(&file), [[2, 253, 7, 255], CLEAR]);
    assert_eq!(codes("image", &file), [Code::PastPalette]);
    step(&trace(&file, 1), "Past the palette");
}

#[test]
fn a_cut_picture_keeps_the_pixels_that_it_has_whole() {
    let file = IlbmHeader::new(WIDTH, 24).write(&pattern(24));
    let whole = usual(&file);
    let cut = decode("image", &file[..file.len() / 2], Reading::Usual).unwrap();
    let known = cut.pixels.iter().position(|&pixel| pixel == CLEAR).unwrap();
    assert!(!cut.complete && known >= WIDTH);
    assert_eq!(cut.pixels[..known], whole[..known]);
    assert!(cut.pixels[known..].iter().all(|&pixel| pixel == CLEAR));
}

#[test]
fn every_variant_is_explained_to_the_byte_and_survives_any_cut_or_change() {
    for (path, bytes) in amiga_pictures() {
        assert_eq!(structure(&path, &bytes).unexplained, [], "{path}");
        for offset in 1..bytes.len() {
            assert!(codes(&path, &bytes[..offset]).contains(&Code::Truncated), "{path}: {offset}");
            let changed =
                [0, 0x81, 0xFF].map(|byte| [&bytes[..offset], &[byte], &bytes[offset + 1..]].concat());
            for damaged in changed.into_iter().chain([bytes[..offset].to_vec()]) {
                exercise::file(&path, &damaged);
                exercise::archive(&[(path.clone(), damaged)], 1);
            }
        }
    }
}

#[test]
fn other_iff_pictures_stay_foreign_and_are_not_called_damaged() {
    const COMPRESSION: usize = 30;
    let mut atari = IlbmHeader::new(1, 1).write(&[0]);
    atari[COMPRESSION] = 2;
    for file in [atari, b"FORM\0\0\0\x04DEEP".to_vec()] {
        assert_eq!(describe("a.iff", &file).format, "IFF");
        assert_eq!(codes("a.iff", &file), []);
    }
}

fn png_colours(file: &[u8]) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let channels = reader.next_frame(&mut samples).unwrap().color_type.samples();
    samples.chunks(channels).map(|pixel| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3])).collect()
}

#[test]
fn real_pictures_match_another_decoder() {
    let Some(images) = corpus::amiga_images() else { return };
    let folder = Path::new(corpus::ROOT).join("ilbm");
    for Case { path, bytes, expected } in images {
        let mut archive = Archive::of([(&path, bytes)]);
        let view = archive.view(&path);
        assert!(matches!(view.body, Body::Picture { .. }), "{path}");
        assert!(view.findings.iter().all(|finding| finding.code == Code::UnusedImage), "{:?}", view.findings);

        let ours = archive.inspector().picture(&at(&path), &Look::default()).unwrap();
        let reference = folder.join(expected["picture"].as_str().unwrap());
        let theirs = png_colours(&fs::read(reference).unwrap());
        assert_eq!(ours.pixels.len(), theirs.len(), "{path}");
        let tolerance = expected["tolerance"].as_u64().unwrap() as u8;
        for (ours, theirs) in ours.pixels.iter().zip(theirs) {
            assert!((0..3).all(|channel| ours[channel].abs_diff(theirs[channel]) <= tolerance), "{path}");
        }
    }
}
