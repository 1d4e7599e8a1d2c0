//! A cut picture shows what it still has, and nothing else.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use texeltrace_codecs::decode;

const SIDE: u32 = 256;

fn noisy(format: ImageFormat) -> Vec<u8> {
    let noise = |x: u32, y: u32| (x * x * 31 + y * y * 17 + x * y * 7) as u8;
    let picture = RgbImage::from_fn(SIDE, SIDE, |x, y| [x as u8, y as u8, noise(x, y)].into());
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn two_thirds_of_a_file_give_more_than_half_its_rows_and_leave_the_rest_clear() {
    // A JPEG's last row of blocks may be decoded from too few bits.
    for (format, doubtful_rows) in [(ImageFormat::Png, 0), (ImageFormat::Bmp, 0), (ImageFormat::Jpeg, 16)] {
        let file = noisy(format);
        let whole = decode(&file).unwrap();
        let cut = decode(&file[..file.len() * 2 / 3]).unwrap();
        assert!(whole.complete && !cut.complete, "{format:?}");

        let kept = cut.pixels.iter().zip(&whole.pixels).filter(|(cut, whole)| cut == whole).count();
        let clear = cut.pixels.iter().filter(|&&pixel| pixel == [0; 4]).count();
        let invented = whole.pixels.len() - kept - clear;
        assert!(kept > whole.pixels.len() / 2, "{format:?}: {kept}");
        assert!(invented <= doubtful_rows * whole.width, "{format:?}: {invented}");
    }
}
