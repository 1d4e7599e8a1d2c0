//! A few bytes that stand for many pixels cost what the bytes warrant. Nothing here is timed:
//! the command's tests of limits check such files under a cap on processor time.

use texeltrace::{Code, Look, Reading, Span, decode};
use texeltrace_fixtures::raster::{SgiHeader, Storage, TgaHeader, pcx, sgi, tga};

use crate::support::{Archive, at, codes, grey, step};

const SIDE: usize = 8192;

/// Packets of one sample each, which are the slowest to walk.
fn slow_sgi(starts: impl Fn(usize) -> usize) -> Vec<u8> {
    let starts: Vec<_> = (0..4 * SIDE).map(starts).collect();
    let header = SgiHeader { greatest: 63, ..SgiHeader::new(Storage::Rle, SIDE, SIDE, 4) };
    header.write_rows(&starts, &[1, 63].repeat(5 * SIDE))
}

#[test]
fn sgi_rows_may_be_shared_in_any_order() {
    assert_eq!(codes("a.sgi", &slow_sgi(|row| row % 3 * 2)), [Code::Adjusted]);
}

#[test]
fn sgi_rows_that_all_overlap_are_refused() {
    assert_eq!(codes("a.sgi", &slow_sgi(|row| row * 2)), [Code::Limit]);
}

#[test]
fn a_tga_of_the_largest_size_is_found_to_be_invisible() {
    let file = TgaHeader::new(10, SIDE, SIDE, 32).write(&[0xFF, 1, 2, 3, 0].repeat(SIDE * SIDE / 128));
    assert_eq!(codes("a.tga", &file), [Code::Adjusted]);
}

#[test]
fn a_thumbnail_draws_only_the_rows_that_it_samples() {
    let mut archive = Archive::of([("a.sgi", slow_sgi(|_| 0))]);
    let thumbnail = archive.inspector().thumbnail(&at("a.sgi"), &Look::default(), 8).unwrap();
    assert_eq!(thumbnail.pixels, [grey(255); 64]);
}

#[test]
fn a_thumbnail_from_sampled_rows_is_that_of_the_whole_picture() {
    let indices: Vec<_> = (0..37 * 91).map(|at: usize| (at * at / 50) as u8).collect();
    let palette: Vec<_> = (0..=255).map(|index| [index, !index, 7]).collect();
    let colours: Vec<_> = indices.iter().map(|&index| palette[usize::from(index)]).collect();
    for file in
        [pcx(37, &indices, &palette), tga(Storage::Rle, 37, &colours), sgi(Storage::Rle, 37, &colours)]
    {
        let whole = decode("image", &file, Reading::Usual).unwrap();
        let mut archive = Archive::of([("image", file)]);
        for side in [1, 8, 60, 91, 200] {
            let thumbnail = archive.inspector().thumbnail(&at("image"), &Look::default(), side).unwrap();
            assert_eq!(thumbnail, whole.thumbnail(side), "{side}");
        }
    }
}

#[test]
fn only_the_first_trace_of_a_packed_image_walks_all_of_it() {
    let indices: Vec<_> = (0..2048 * 2048).map(|at| (at % 191) as u8).collect();
    let mut archive = Archive::of([("a.pcx", pcx(2048, &indices, &[]))]);
    for y in 0..2048 {
        let offset = 128 + y * 2048 + 2047;
        assert_eq!(step(&archive.trace("a.pcx", 2047, y), "Byte").span, Some(Span::at(offset, 1)));
    }
}

#[test]
fn a_thumbnail_of_a_slice_or_vtx_is_that_of_the_whole_picture() {
    let mut compared = 0;
    for (path, bytes) in texeltrace_fixtures::specimens() {
        let parts: &[&str] = match texeltrace::Format::of(&path, &bytes).name {
            "BSL" => &["image#slice:0", "image#slice:rgba4444"],
            "VTX" => &["image"],
            _ => continue,
        };
        for length in [bytes.len(), bytes.len() - 5] {
            let mut archive = Archive::of([("image", bytes[..length].to_vec())]);
            let inspector = archive.inspector();
            for part in parts {
                let Ok(whole) = inspector.picture(&at(part), &Look::default()) else { continue };
                for side in [1, 3, 1024] {
                    let thumbnail = inspector.thumbnail(&at(part), &Look::default(), side).unwrap();
                    assert_eq!(thumbnail, whole.thumbnail(side), "{path}, {length} bytes, {side}");
                }
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 6);
}
