//! The variants of PCX, TGA and SGI that real files rarely show, and the bytes behind each pixel.

use texeltrace::{Code, Image, Reading, Rgba, Span, decode};
use texeltrace_fixtures::raster::{PcxHeader, SgiHeader, Storage, TgaHeader, pcx, sgi, tga};

use crate::support::{Archive, codes, grey, opaque, pixels, raster::usual, step};

const WIDTH: usize = 150;

/// Runs of growing length between stretches without any, in values that also look like counts.
fn pattern() -> Vec<Rgba> {
    let level = |at: usize| (if at.isqrt().is_multiple_of(3) { at * 37 } else { at.isqrt() * 29 }) as u8;
    (0..WIDTH * 9).map(level).map(|level| [level, !level, level ^ 0x55, level | 1]).collect()
}

/// Checks every pixel, and that the step labelled `labels[n]` of its trace points at `stored(pixel)[n]`.
fn assert_traces(file: Vec<u8>, expected: &[Rgba], labels: &[&str], stored: fn(Rgba) -> Vec<u8>) {
    assert_eq!(usual(&file), expected.to_vec());
    assert_eq!(codes("image", &file), []);
    let mut archive = Archive::of([("image", file.clone())]);
    for (at, &pixel) in expected.iter().enumerate() {
        let trace = archive.trace("image", at % WIDTH, at / WIDTH);
        let bytes = labels.iter().flat_map(|label| step(&trace, label).span.unwrap().of(&file).to_vec());
        assert_eq!(bytes.collect::<Vec<_>>(), stored(pixel), "pixel {at}");
    }
}

#[test]
fn an_indexed_pcx_traces_to_its_index_and_its_palette_entry() {
    let palette: Vec<_> = (0..=255).map(|index| [index, !index, index ^ 0x55]).collect();
    let indices: Vec<_> = pattern().iter().map(|pixel| pixel[0]).collect();
    let expected: Vec<_> = indices.iter().map(|&index| opaque(palette[usize::from(index)])).collect();
    let file = pcx(WIDTH, &indices, &palette);
    assert_traces(file, &expected, &["Byte", "Palette entry"], |[r, g, b, _]| vec![r, r, g, b]);
}

#[test]
fn a_pcx_of_four_planes_traces_to_a_byte_in_each() {
    let planes =
        |row: &[Rgba]| [0, 1, 2, 3].map(|at| Vec::from_iter(row.iter().map(|pixel| pixel[at]))).concat();
    let rows: Vec<_> = pattern().chunks(WIDTH).flat_map(planes).collect();
    for storage in [Storage::Raw, Storage::Rle] {
        let file = PcxHeader { storage, ..PcxHeader::new(WIDTH, 9, 8, 4) }.write(&rows);
        assert_traces(file, &pattern(), &["Red", "Green", "Blue", "Alpha"], Vec::from);
    }
}

#[test]
fn a_tga_traces_to_its_stored_pixel() {
    for storage in [Storage::Raw, Storage::Rle] {
        let file = tga(storage, WIDTH, &pattern());
        assert_traces(file, &pattern(), &["File offset"], |[r, g, b, a]| vec![b, g, r, a]);
    }
}

#[test]
fn an_sgi_traces_to_a_sample_in_each_plane() {
    for storage in [Storage::Raw, Storage::Rle] {
        let file = sgi(storage, WIDTH, &pattern());
        assert_traces(file, &pattern(), &["Red", "Green", "Blue", "Alpha"], Vec::from);
    }
}

#[test]
fn a_pcx_run_may_cross_rows_and_overshoot_the_image() {
    let file = [PcxHeader::new(3, 2, 8, 1).write(&[]), vec![0xC4, 7, 0xFF, 9]].concat();
    assert_eq!(usual(&file), [7, 7, 7, 7, 9, 9].map(grey));
    assert_eq!(codes("image", &file), [Code::NoPalette]);
}

#[test]
fn a_pcx_window_adds_no_margin_and_padding_adds_no_pixels() {
    let header = PcxHeader { window: [10, 20, 11, 21], bytes_per_line: 5, ..PcxHeader::new(2, 2, 8, 1) };
    assert_eq!(usual(&header.write(&[1, 2, 0, 0, 0, 3, 4, 0, 0, 0])), [1, 2, 3, 4].map(grey));
    assert_eq!(codes("image", &PcxHeader { bytes_per_line: 1, ..header }.write(&[1, 2])), [Code::Malformed]);
}

#[test]
fn a_pcx_palette_is_found_after_filler_before_filler_or_without_its_marker() {
    let image = PcxHeader::new(1, 1, 8, 1).write(&[1]);
    let palette = [[0; 3], [5, 6, 7]].repeat(128).concat();
    for (before, after) in [(&[0, 0, 0x0C][..], &[][..]), (&[0x0C], &[1, 1]), (&[], &[])] {
        assert_eq!(usual(&[&image, before, &palette, after].concat()), [[5, 6, 7, 255]], "{before:?}");
    }
    assert_eq!(codes("image", &[&image[..], &[0x0C], &palette[..99]].concat()), [Code::Truncated]);
}

#[test]
fn a_24_bit_pcx_is_blue_green_red() {
    assert_eq!(usual(&PcxHeader::new(1, 1, 24, 1).write(&[1, 2, 3])), [[3, 2, 1, 255]]);
}

#[test]
fn narrow_pcx_pixels_start_in_the_high_bits_and_plane_zero_is_the_low_bit() {
    let colours = std::array::from_fn(|index| [index as u8; 3]);
    let read = |bits, planes, row: &[u8]| {
        usual(&PcxHeader { colours, ..PcxHeader::new(2, 1, bits, planes) }.write(row))
    };
    assert_eq!(read(1, 1, &[0x40]), [0, 255].map(grey));
    assert_eq!(read(1, 3, &[0x80, 0xC0, 0x40]), [3, 6].map(grey));
    assert_eq!(read(2, 1, &[0b1001_0000]), [2, 1].map(grey));
    assert_eq!(read(4, 1, &[0x9E]), [9, 14].map(grey));
}

#[test]
fn a_version_3_pcx_is_reported_and_offered_in_ega_colours() {
    let file = PcxHeader { version: 3, ..PcxHeader::new(2, 1, 4, 1) }.write(&[0x69]);
    assert_eq!(codes("image", &file), [Code::NoPalette]);
    assert_eq!(
        pixels("image", &file, Reading::EgaPalette),
        [[0xAA, 0x55, 0], [0x55, 0x55, 0xFF]].map(opaque)
    );
}

#[test]
fn a_tga_may_start_in_any_corner() {
    for (descriptor, shown) in
        [(0, [3, 4, 1, 2]), (0x10, [4, 3, 2, 1]), (0x20, [1, 2, 3, 4]), (0x30, [2, 1, 4, 3])]
    {
        let file = TgaHeader { descriptor, ..TgaHeader::new(3, 2, 2, 8) }.write(&[1, 2, 3, 4]);
        assert_eq!(usual(&file), shown.map(grey));
        let trace = Archive::of([("image", file.clone())]).trace("image", 0, 0);
        assert_eq!(trace[0].span.unwrap().of(&file), [shown[0]]);
    }
}

#[test]
fn a_tga_packet_may_cross_rows() {
    assert_eq!(usual(&TgaHeader::new(11, 2, 2, 8).write(&[0x82, 5, 0x00, 6])), [5, 6, 5, 5].map(grey));
}

#[test]
fn a_tga_map_counts_from_its_first_index_with_indices_of_either_width() {
    let map = Some((200, 24, vec![1, 2, 3, 4, 5, 6]));
    for (bits, index) in [(8, &[201][..]), (16, &[201, 0])] {
        let file = TgaHeader { map: map.clone(), ..TgaHeader::new(1, 1, 1, bits) }.write(index);
        assert_eq!(usual(&file), [[6, 5, 4, 255]]);
        let trace = Archive::of([("image", file)]).trace("image", 0, 0);
        assert_eq!(step(&trace, "Palette entry").span, Some(Span::at(21, 3)));
    }
}

#[test]
fn a_true_colour_tga_skips_its_id_and_its_map() {
    let header =
        TgaHeader { id: b"note".into(), map: Some((0, 15, vec![9; 4])), ..TgaHeader::new(2, 1, 1, 24) };
    assert_eq!(usual(&header.write(&[1, 2, 3])), [[3, 2, 1, 255]]);
}

#[test]
fn bit_15_of_a_tga_is_alpha_only_if_the_header_says_so() {
    let words = [0b1_11111_00000_10000_u16, 0b0_00000_00001_00000].map(u16::to_le_bytes);
    let read = |descriptor| {
        usual(&TgaHeader { descriptor, ..TgaHeader::new(2, 2, 1, 16) }.write(words.as_flattened()))
    };
    assert_eq!(read(0), [[255, 0, 132, 255], [0, 8, 0, 255]]);
    assert_eq!(read(1), [[255, 0, 132, 255], [0, 8, 0, 0]]);
}

#[test]
fn sixteen_bits_of_grey_are_a_level_and_an_alpha() {
    assert_eq!(usual(&TgaHeader::new(3, 1, 1, 16).write(&[9, 70])), [[9, 9, 9, 70]]);
    assert_eq!(usual(&sgi(Storage::Rle, 1, &[[9, 70]])), [[9, 9, 9, 70]]);
}

#[test]
fn an_invisible_tga_is_shown_opaque_and_says_so() {
    let file = tga(Storage::Raw, 1, &[[1, 2, 3, 0]]);
    assert_eq!(usual(&file), [[1, 2, 3, 255]]);
    assert_eq!(codes("image", &file), [Code::Adjusted]);
    assert_eq!(pixels("image", &file, Reading::StoredAlpha), [[1, 2, 3, 0]]);
}

#[test]
fn sgi_rows_may_be_shared_and_out_of_order() {
    let file = SgiHeader::new(Storage::Rle, 2, 3, 1).write_rows(&[3, 0, 0], &[2, 7, 0, 0x82, 1, 2]);
    assert_eq!(usual(&file), [7, 7, 7, 7, 1, 2].map(grey).to_vec());
    assert_eq!(codes("image", &file), []);
}

#[test]
fn an_sgi_of_one_dimension_is_one_row() {
    let header = SgiHeader { dimension: 1, ..SgiHeader::new(Storage::Raw, 2, 9, 1) };
    assert_eq!(usual(&header.write(&[4, 5])), [4, 5].map(grey));
}

#[test]
fn wide_sgi_samples_keep_their_high_byte() {
    let header = SgiHeader { sample_bytes: 2, greatest: 65_535, ..SgiHeader::new(Storage::Rle, 3, 1, 1) };
    let packets = [0, 2, 0x12, 0xFF, 0, 0x81, 0x34, 0xFF, 0, 0];
    assert_eq!(usual(&header.write_rows(&[0], &packets)), [0x12, 0x12, 0x34].map(grey));
}

#[test]
fn a_six_bit_sgi_is_stretched_unless_a_sample_is_larger() {
    let header = SgiHeader { greatest: 63, ..SgiHeader::new(Storage::Raw, 2, 1, 1) };
    assert_eq!(usual(&header.write(&[21, 63])), [85, 255].map(grey));
    assert_eq!(codes("image", &header.write(&[21, 63])), [Code::Adjusted]);
    assert_eq!(usual(&header.write(&[21, 64])), [21, 64].map(grey));
}

#[test]
fn an_image_cut_in_its_pixels_is_an_error_but_still_drawn() {
    let indices: Vec<_> = pattern().iter().map(|pixel| pixel[0]).collect();
    let packed =
        [Storage::Raw, Storage::Rle].map(|how| [tga(how, WIDTH, &pattern()), sgi(how, WIDTH, &pattern())]);
    for file in packed.concat().into_iter().chain([pcx(WIDTH, &indices, &[])]) {
        let cut = &file[..file.len() / 2 - 200];
        let image = decode("image", cut, Reading::Usual).unwrap();
        assert!(!image.complete);
        assert!(image.pixels.iter().any(|pixel| pixel[3] > 0));
        let mut codes = codes("image", cut);
        codes.retain(|&code| code != Code::Adjusted);
        assert_eq!(codes, [Code::Truncated]);
    }
}

#[test]
fn a_thumbnail_of_a_very_wide_image_does_not_overflow_32_bits() {
    let thumbnail = Image::from_fn(1 << 22, 1, &|_, _| grey(9)).thumbnail(1024);
    assert_eq!(thumbnail.pixels, [grey(9); 1024]);
}
