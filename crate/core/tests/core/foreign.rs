//! Pictures that the host decodes.

use std::fs;

use texeltrace::{Body, Code, Format, describe};
use texeltrace_fixtures::raster::{framed_pictures, indexed_dots};
use walkdir::WalkDir;

use crate::support::{Archive, codes, corpus, exercise};

fn picture(path: &str) -> Vec<u8> {
    framed_pictures().into_iter().find(|(own, _)| own == path).unwrap().1
}

#[test]
fn a_whole_picture_is_sound_whatever_follows_it() {
    for (path, bytes) in framed_pictures() {
        let format = Format::of("nameless", &bytes);
        assert!(format.needs_whole_file() && !format.is_decoded(), "{path}");
        assert_eq!(describe(&path, &bytes).facts[0].value.to_string(), "3 × 2", "{path}");
        assert_eq!(codes(&path, &bytes), [], "{path}");
        assert_eq!(codes(&path, &[&bytes[..], b"\0\xFF\xD8 and more"].concat()), [], "{path}");
    }
}

#[test]
fn a_picture_cut_at_any_length_is_cut_short() {
    for (path, bytes) in framed_pictures() {
        for length in 1..bytes.len() {
            assert_eq!(codes(&path, &bytes[..length]), [Code::Truncated], "{path}: {length}");
            exercise::file(&path, &bytes[..length]);
        }
    }
}

#[test]
fn a_picture_survives_a_change_to_any_byte() {
    for (path, bytes) in framed_pictures() {
        for at in 0..bytes.len() {
            for byte in [0, 1, 0x80, 0xFF] {
                let mut changed = bytes.clone();
                changed[at] = byte;
                exercise::file(&path, &changed);
            }
        }
    }
}

#[test]
fn a_cut_png_names_the_chunk() {
    let finding = describe("a.png", &picture("plain.png")[..45]).findings.remove(0);
    assert_eq!(finding.offset, 33);
    assert!(finding.message.contains("inside the IDAT chunk"), "{finding}");
}

#[test]
fn a_png_with_any_byte_changed_is_damaged() {
    let sound = picture("plain.png");
    for at in 0..sound.len() {
        let mut changed = sound.clone();
        changed[at] ^= 1;
        assert!(describe("a.png", &changed).findings.iter().any(|finding| finding.is_error()), "{at}");
    }
}

#[test]
fn a_damaged_png_chunk_that_the_picture_does_not_need_is_a_warning() {
    const AFTER_HEADER: usize = 33;
    let mut bytes = picture("plain.png");
    bytes.splice(AFTER_HEADER..AFTER_HEADER, *b"\0\0\0\x03tEXta\0b\0\0\0\0");
    assert_eq!(codes("a.png", &bytes), [Code::BadValue]);
}

#[test]
fn a_tiff_that_has_lost_a_later_page_is_cut_short() {
    const NEXT_DIRECTORY: usize = 58;
    let mut bytes = picture("strips.tif");
    bytes[NEXT_DIRECTORY] = 200;
    assert_eq!(codes("a.tif", &bytes), [Code::Truncated]);
}

#[test]
fn a_download_that_stopped_in_a_file_of_zeros_is_damaged() {
    for (path, code) in [("plain.png", Code::Malformed), ("thumbnailed.jpg", Code::Truncated)] {
        let mut bytes = picture(path);
        bytes[45..].fill(0);
        assert_eq!(codes(path, &bytes).last(), Some(&code));
    }
}

#[test]
fn a_picture_that_no_decoder_reads_says_so() {
    let body = Archive::of([("a.gif", picture("plain.gif"))]).view("a.gif").body;
    assert!(matches!(body, Body::Nothing { reason } if reason.contains("(GIF) cannot be read here")));
}

#[test]
fn real_pictures_are_sound_until_they_are_cut() {
    let Some(root) = corpus::root() else { return };
    let is_foreign = |format: &Format| format.needs_whole_file() && !format.is_decoded();
    let mut count = 0;
    for entry in WalkDir::new(root).follow_links(true) {
        let path = entry.unwrap().into_path();
        let name = path.to_string_lossy();
        if path.is_file() && Format::by_extension(&name).is_some_and(is_foreign) {
            let bytes = fs::read(&path).unwrap();
            assert_eq!(codes(&name, &bytes), [], "{name}");
            assert_eq!(codes(&name, &bytes[..bytes.len() * 2 / 3]), [Code::Truncated], "{name}");
            count += 1;
        }
    }
    assert_eq!(count, 204);
}

#[test]
fn an_indexed_picture_takes_a_palette_and_survives_every_cut() {
    let dots = indexed_dots([[1, 2, 3], [4, 5, 6]]);
    assert_eq!(dots.len(), 4);
    for (path, bytes) in dots {
        assert!(exercise::palette(&path, &bytes), "{path}");
        for length in 0..bytes.len() {
            exercise::palette(&path, &bytes[..length]);
        }
    }
}
