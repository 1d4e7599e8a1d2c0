//! Knowing a file by its content.

use texeltrace::{Body, Code, Entry, Format, HEAD_BYTES, Kind, describe};
use texeltrace_fixtures::{sample, specimens};

use crate::support::{Archive, codes, dot};

const EXTENSIONS: [&str; 11] = ["bsl", "vtx", "bmf", "bgf", "pcc", "tga", "sgi", "gim", "gat", "mod", "lwo"];

#[test]
fn every_format_is_known_from_its_first_bytes_with_no_extension() {
    for (path, bytes) in specimens().into_iter().chain(sample()) {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        assert_eq!(Some(Format::of("nameless", head)), Format::by_extension(&path), "{path}");
    }
}

#[test]
fn content_outranks_a_wrong_extension_which_is_pointed_out() {
    assert_eq!(describe("DOT.PCC", &dot([1; 3])).format, "TGA");
    assert_eq!(codes("DOT.PCC", &dot([1; 3])), [Code::Misnamed]);
}

#[test]
fn an_empty_file_of_any_format_is_called_empty() {
    for extension in EXTENSIONS {
        assert_eq!(codes(&format!("a.{extension}"), &[]), [Code::Empty], "{extension}");
    }
}

#[test]
fn foreign_content_under_our_extension_is_an_error() {
    for foreign in
        [&b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0\x3E\0"[..], b"Dear reader,\nthis is a letter.\n"]
    {
        for extension in EXTENSIONS {
            let read = describe(&format!("a.{extension}"), foreign);
            assert_eq!(read.format, "unknown");
            assert!(read.findings.iter().any(|finding| finding.code == Code::Unrecognised), "{extension}");
        }
    }
}

#[test]
fn a_file_that_is_none_of_ours_is_listed_without_complaint() {
    let mut archive =
        Archive::of([("README.TXT", b"Hello".to_vec()), ("SETUP.INI", b"[colors]\na=1".to_vec())]);
    assert_eq!(archive.linked().findings(), []);
    let view = archive.view("SETUP.INI");
    assert_eq!(view.row.kind, Kind::Other);
    assert!(matches!(view.body, Body::Nothing { .. }));
}

#[test]
fn a_file_that_could_not_be_read_is_named_and_the_rest_stay_open() {
    let mut archive = Archive::of([("DOT.TGA", dot([1; 3]))]);
    archive.catalog.insert(Entry::unreadable("LOCKED.BMF", 9, "access is denied"));
    assert!(archive.findings(Code::Unreadable)[0].message.contains("access is denied"));
    assert!(matches!(archive.view("LOCKED.BMF").body, Body::Nothing { reason } if reason.contains("denied")));
    assert_eq!(archive.picture("DOT.TGA"), [[1, 1, 1, 255]]);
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
