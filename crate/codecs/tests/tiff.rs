//! TIFFs of few bits, with palettes and with alpha.

use texeltrace::{Image, Rgba};
use texeltrace_codecs::decode;

const WIDTH: u32 = 3;
const HEIGHT: u32 = 2;
const WHITE_IS_ZERO: u32 = 0;
const BLACK_IS_ZERO: u32 = 1;
const INDEXED: u32 = 3;
const OPAQUE: u8 = u8::MAX;

/// The values 1, 0, 1 and then 0, 0, 1 in one bit; the rest end in their greatest value instead.
const ROWS: [(u32, &[u8]); 3] =
    [(1, &[0b1010_0000, 0b0010_0000]), (2, &[0b0100_0100, 0b0000_1100]), (4, &[0x10, 0x10, 0x00, 0xF0])];

fn colour_of(index: u8) -> Rgba {
    [10 + index, 20 + 2 * index, 200 - index, OPAQUE]
}

/// The header, the strip, the map and then the directory.
fn tiff(bits: u32, samples: u32, interpretation: u32, strip: &[u8]) -> Vec<u8> {
    const SHORT: u32 = 3 << 16;
    const STRIP_OFFSET: u32 = 8;
    let levels = |channel: usize| (0..1 << bits.min(4)).flat_map(move |index| [colour_of(index)[channel]; 2]);
    let map: Vec<u8> = (0..3).flat_map(levels).collect();
    let map_offset = STRIP_OFFSET + strip.len() as u32;
    let mut entries = vec![
        [256 | SHORT, 1, WIDTH],
        [257 | SHORT, 1, HEIGHT],
        [258 | SHORT, 1, bits],
        [262 | SHORT, 1, interpretation],
        [273 | SHORT, 1, STRIP_OFFSET],
        [277 | SHORT, 1, samples],
        [278 | SHORT, 1, HEIGHT],             // rows in the strip
        [279 | SHORT, 1, strip.len() as u32], // its length
    ];
    if interpretation == INDEXED {
        entries.push([320 | SHORT, 3 << bits, map_offset]);
    }
    let directory_offset = map_offset + map.len() as u32;
    let mut file = [b"II*\0", &directory_offset.to_le_bytes()[..], strip, &map].concat();
    file.extend((entries.len() as u16).to_le_bytes());
    file.extend(entries.as_flattened().iter().chain(&[0]).flat_map(|word| word.to_le_bytes()));
    file
}

fn values_of(bits: u32) -> [u8; 6] {
    [1, 0, 1, 0, 0, (1 << bits) - 1]
}

#[test]
fn a_palette_of_2_4_or_16_colours_is_applied() {
    for (bits, strip) in ROWS {
        let image = decode(&tiff(bits, 1, INDEXED, strip)).unwrap();
        assert_eq!(image.pixels, values_of(bits).map(colour_of), "{bits} bits");
    }
}

#[test]
fn few_greys_reach_from_black_to_white_either_way_round() {
    for (bits, strip) in ROWS {
        let levels = values_of(bits).map(|value| value * (u8::MAX / ((1 << bits) - 1)));
        let levels_in = |interpretation| -> Vec<u8> {
            let image = decode(&tiff(bits, 1, interpretation, strip)).unwrap();
            image.pixels.iter().map(|pixel| pixel[0]).collect()
        };
        assert_eq!(levels_in(BLACK_IS_ZERO), levels, "{bits} bits");
        assert_eq!(levels_in(WHITE_IS_ZERO), levels.map(|level| !level), "{bits} bits");
    }
}

#[test]
fn grey_keeps_its_alpha() {
    let samples = [[0, 255], [10, 0], [20, 128], [30, 1], [40, 2], [255, 3]];
    let image = decode(&tiff(8, 2, BLACK_IS_ZERO, samples.as_flattened())).unwrap();
    assert_eq!(image.pixels, samples.map(|[level, alpha]| [level, level, level, alpha]));
}

#[test]
fn a_cut_one_invents_no_pixels() {
    for (bits, strip) in ROWS {
        let file = tiff(bits, 1, INDEXED, strip);
        let is_wrong = |image: Image| image.complete && image.pixels != values_of(bits).map(colour_of);
        for length in 0..file.len() {
            assert!(!decode(&file[..length]).is_ok_and(is_wrong), "{bits} bits, cut at {length}");
        }
    }
}
