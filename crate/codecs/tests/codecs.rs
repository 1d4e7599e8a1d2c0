//! What is written can be read back exactly.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use texeltrace::{Image, Rgba};
use texeltrace_codecs::{decode, encode_png};

#[test]
fn a_png_keeps_every_pixel_on_either_side_of_256_colours() {
    for (colours, alpha) in [1, 256, 257].into_iter().flat_map(|colours| [(colours, 255), (colours, 0)]) {
        let pixels: Vec<Rgba> =
            (0..600).map(|at| at % colours).map(|at| [at as u8, (at >> 8) as u8, 7, alpha]).collect();
        let image = decode(&encode_png(30, 20, &pixels).unwrap()).unwrap();
        assert_eq!((image.width, image.height, image.pixels), (30, 20, pixels));
    }
}

#[test]
fn a_cut_png_is_never_complete() {
    let file = encode_png(2, 1, &[[1; 4], [2; 4]]).unwrap();
    assert!((0..file.len() - 20).all(|length| !decode(&file[..length]).is_ok_and(|image| image.complete)));
}

#[test]
fn a_bmp_that_claims_too_many_pixels_is_refused_by_the_limit() {
    // The file's size, a reserved field and the pixels' offset; then a header of 40 bytes for 24-bit colour.
    let fields = [54, 0, 54, 40, 60_000, 60_000, 1 | (24 << 16), 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    assert!(decode(&[b"BM", fields.as_flattened()].concat()).unwrap_err().to_string().contains("limit"));
}

#[test]
fn a_gif_and_a_tiff_keep_their_pixels_and_a_cut_one_invents_none() {
    let picture = RgbaImage::from_fn(16, 9, |x, y| [16 * x as u8, 20 * y as u8, 7, 255].into());
    for format in [ImageFormat::Gif, ImageFormat::Tiff] {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        let file = file.into_inner();
        assert_eq!(decode(&file).unwrap().bytes(), picture.as_raw(), "{format:?}");
        for length in 0..file.len() {
            let is_wrong = |image: Image| image.complete && image.bytes() != picture.as_raw();
            assert!(!decode(&file[..length]).is_ok_and(is_wrong), "{format:?} cut at {length}");
        }
    }
}
