//! What a link carries.

use texeltrace::{bundle::Bundle, limits};

/// Stored data: these bytes must open in every later release.
const VERSION_1: &[u8] = b"\x01\x02\0\0\0{}\x05\0\0\0A.GAT\x03\0\0\0\0\xFF\x1A";

#[test]
fn version_1_keeps_its_layout() {
    let bundle = Bundle { view: "{}", files: vec![("A.GAT", b"\0\xFF\x1A")] };
    assert_eq!(bundle.pack(), VERSION_1);
    assert_eq!(Bundle::unpack(VERSION_1), Ok(bundle));
}

#[test]
fn a_bundle_cut_inside_a_file_is_called_damaged() {
    for length in 8..VERSION_1.len() {
        assert!(
            Bundle::unpack(&VERSION_1[..length]).unwrap_err().to_string().contains("damaged"),
            "{length}"
        );
    }
}

#[test]
fn a_later_version_asks_for_a_newer_release() {
    assert!(Bundle::unpack(b"\x02").unwrap_err().to_string().contains("newer"));
    assert!(Bundle::unpack(b"\x00").unwrap_err().to_string().contains("damaged"), "there was no version 0");
}

#[test]
fn too_many_files_are_refused_by_the_limit() {
    let unpack = |count| Bundle::unpack(&Bundle { view: "", files: vec![("", &[]); count] }.pack()).map(drop);
    assert_eq!(unpack(limits::FILES), Ok(()));
    assert!(unpack(limits::FILES + 1).unwrap_err().to_string().contains("500,000 files"));
}
