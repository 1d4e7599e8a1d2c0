//! A few bytes that stand for many pixels are refused, or cost what the bytes warrant.

use std::fs;

use texeltrace::limits;
use texeltrace_fixtures::{
    division::{Block, Bsl, file},
    raster::{PcxHeader, SgiHeader, Storage, TgaHeader},
};

use crate::{
    caps::{LITTLE, check},
    sandbox::Sandbox,
};

/// Of the largest square picture.
const SIDE: usize = 8192;

/// Checks so many copies that a walk over each one's pixels would pass the cap on time.
#[track_caller]
fn assert_many_are_checked(count: usize, extension: &str, picture: Vec<u8>) {
    let first = format!("0.{extension}");
    let sandbox = Sandbox::with([(&first, picture)]);
    for number in 1..count {
        fs::hard_link(sandbox.path(&first), sandbox.path(&format!("{number}.{extension}"))).unwrap();
    }
    sandbox.capped(LITTLE, "check .").exits(0).says(&format!("{count} files opened, with no damage"));
}

#[test]
fn a_header_that_claims_too_many_pixels_is_refused() {
    let mut sliced = Bsl::new(1, 1).write();
    sliced[8..16].copy_from_slice(&[0, 0, 1, 0, 0, 0, 1, 0]); // 2^32 pixels, which is 0 in 32 bits
    for bytes in [
        file(b"DIV-VTX2", &[Block::bytes(0x2062, &sliced[8..16])]),
        sliced,
        PcxHeader::new(65_535, 65_535, 8, 1).write(&[]),
        TgaHeader::new(10, 65_535, 65_535, 32).write(&[]),
        SgiHeader::new(Storage::Rle, 65_535, 65_535, 4).write(&[]),
    ] {
        let run = Sandbox::with([("a", bytes)]).capped(LITTLE, "export a --out a.png");
        run.exits(2).refuses(limits::PIXELS, "pixels");
    }
}

#[test]
fn a_few_bytes_do_not_get_a_canvas_of_the_largest_size() {
    let sandbox = Sandbox::with([("a", TgaHeader::new(10, SIDE, SIDE, 32).write(&[0xFF; 500]))]);
    sandbox.capped(LITTLE, "export a --out a.png").exits(2).says("far too soon");
}

#[test]
fn shared_sgi_rows_are_checked_without_being_expanded() {
    let row = [127, 9].repeat(66);
    let starts: Vec<_> = (0..SIDE * 4).map(|number| number % 2 * 2).collect();
    check(LITTLE, "a.sgi", SgiHeader::new(Storage::Rle, SIDE, SIDE, 4).write_rows(&starts, &row)).exits(0);
    let beyond = SgiHeader::new(Storage::Rle, SIDE + 1, SIDE, 4).write_rows(&starts, &row);
    check(LITTLE, "a.sgi", beyond).exits(1).refuses(limits::PIXELS, "pixels");
}

#[test]
fn many_of_the_largest_pictures_are_checked_without_drawing_them() {
    let row = [127, 9].repeat(65);
    let header = SgiHeader::new(Storage::Rle, SIDE, SIDE, 4);
    assert_many_are_checked(500, "sgi", header.write_rows(&[0; SIDE * 4], &row));
}

#[test]
fn sgi_rows_that_are_shared_in_any_order_are_checked_once() {
    // Packets of one sample each are the slowest to walk.
    let packets = [1, 63].repeat(5 * SIDE);
    let starts: Vec<_> = (0..4 * SIDE).map(|row| row % 3 * 2).collect();
    let header = SgiHeader { greatest: 63, ..SgiHeader::new(Storage::Rle, SIDE, SIDE, 4) };
    assert_many_are_checked(500, "sgi", header.write_rows(&starts, &packets));
}

#[test]
fn the_runs_of_an_invisible_tga_are_checked_without_being_expanded() {
    let run = [0xFF, 1, 2, 3, 0];
    let header = TgaHeader::new(10, SIDE, SIDE, 32);
    assert_many_are_checked(100, "tga", header.write(&run.repeat(SIDE * SIDE / 128)));
}
