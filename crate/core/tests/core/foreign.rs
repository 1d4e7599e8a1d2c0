//! Pictures that the host decodes, and archives that nothing opens.

use std::{fs, path::Path};

use texeltrace::{Body, Code, Format, describe};
use texeltrace_fixtures::raster::{framed_pictures, indexed_dots};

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

fn check_pictures_in(folder: &Path) -> usize {
    let mut count = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.to_string_lossy();
        if path.is_dir() {
            count += check_pictures_in(&path);
        } else if Format::by_extension(&name)
            .is_some_and(|format| format.needs_whole_file() && !format.is_decoded())
        {
            let bytes = fs::read(&path).unwrap();
            assert_eq!(codes(&name, &bytes), [], "{name}");
            assert_eq!(codes(&name, &bytes[..bytes.len() * 2 / 3]), [Code::Truncated], "{name}");
            count += 1;
        }
    }
    count
}

#[test]
fn real_pictures_are_sound_until_they_are_cut() {
    if let Some(root) = corpus::root() {
        assert_eq!(check_pictures_in(root), 204);
    }
}

#[test]
fn an_archive_is_named_and_said_not_to_be_opened() {
    let tar = [&[0; 257][..], b"ustar\n[vertices]\n"].concat();
    for (path, head, name) in [
        ("a.tgz", &b"\x1F\x8B\x08\0"[..], "gzip"),
        ("a", &tar, "tar"),
        ("old.TAR", b"hull.lwo\0\0\0", "tar"),
        ("a.r00", b"Rar!\x1A\x07\0", "RAR"),
        ("a.7z", b"7z\xBC\xAF\x27\x1C", "7z"),
        ("a.lzh", b"\x20\x55-lh5-", "LHA"),
        ("a.arj", b"\x60\xEA\x2B\0", "ARJ"),
        ("a.cab", b"MSCF\0\0\0\0", "CAB"),
        ("a.sit", b"SIT!\0\x01", "StuffIt"),
        ("HULL.TG_", b"SZDD\x88\xF0\x27\x33", "MS-DOS compress"),
        ("disc.iso", &[0; 64], "ISO"),
        ("a.zip", b"PK\x03\x04", "ZIP"),
    ] {
        assert_eq!(codes(path, head), [Code::NotOpened], "{path}");
        let message = describe(path, head).findings.remove(0).message;
        assert!(message.contains(name) && message.contains("Unpack it"), "{message}");
    }
}

#[test]
fn a_document_that_is_a_zip_inside_is_one_file_and_no_fault() {
    assert_eq!(codes("notes.docx", b"PK\x03\x04"), [Code::NotEvaluated]);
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
