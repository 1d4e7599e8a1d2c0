//! Which files are zips of loose files, and which of those files count. The host does the unpacking.

use super::archives::ZIP;
use crate::{
    asset::Format,
    base::path::{file_name, has_extension},
};

/// Documents and programs that are packed as zips. Each is one file to its owner.
#[rustfmt::skip]
const PACKAGES: &[&str] = &[
    "docx", "docm", "dotx", "xlsx", "xlsm", "xlsb", "xltx", "pptx", "pptm", "ppsx", "potx", "vsdx", "xps", "oxps",
    "odt", "ods", "odp", "odg", "odf", "odb", "ott", "ots", "otp", "sxw", "sxc", "pages", "numbers", "key",
    "epub", "kra", "ora", "sketch", "kmz", "3mf", "usdz", "npz",
    "jar", "war", "ear", "aar", "apk", "aab", "ipa", "appx", "msix", "xpi", "crx", "vsix", "nupkg", "whl", "egg",
];

/// DOS and Windows, Unix, and scripts.
const PROGRAM_SIGNATURES: [&[u8]; 3] = [b"MZ", b"\x7FELF", b"#!"];
const PROGRAM_EXTENSIONS: &[&str] = &["exe", "com", "sfx", "run"];

/// How a file shows that it may hold a zip.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
pub enum Packing {
    /// Its name ends in `.zip`.
    Named,
    /// It starts as a zip does, under another name.
    Renamed,
    /// It is a program, which may be a self-extracting zip.
    Program,
    /// Something else comes first, and then a zip's first member.
    Prefixed,
}

impl Packing {
    /// Nothing, if a file that starts with `head` is not worth trying as a zip.
    ///
    /// ```
    /// use texeltrace::zip::Packing;
    ///
    /// assert_eq!(Packing::of("DISK1.001", b"PK\x03\x04"), Some(Packing::Renamed));
    /// assert_eq!(Packing::of("NOTES.DOCX", b"PK\x03\x04"), None);
    /// ```
    pub fn of(path: &str, head: &[u8]) -> Option<Self> {
        if head.is_empty() || has_extension(path, PACKAGES) {
            return None;
        }
        let format = Format::of(path, head);
        if *format == ZIP {
            return Some(if is_named_zip(path) { Self::Named } else { Self::Renamed });
        }
        if *format != Format::UNKNOWN || has_extension(path, &["dll"]) {
            return None;
        }
        let starts_as_program = PROGRAM_SIGNATURES.iter().any(|signature| head.starts_with(signature));
        if starts_as_program || has_extension(path, PROGRAM_EXTENSIONS) {
            return Some(Self::Program);
        }
        head.windows(4).any(|bytes| bytes == b"PK\x03\x04").then_some(Self::Prefixed)
    }
}

/// Whether a file's name ends in `.zip`.
pub fn is_named_zip(path: &str) -> bool {
    has_extension(path, &["zip"])
}

/// Whether a file in a folder or a zip needs a look for a zip in it. One with an asset's extension does not.
pub fn name_allows_zip(path: &str) -> bool {
    Format::by_extension(path).is_none_or(|format| *format == ZIP)
}

/// Whether a file is one that macOS adds beside another, to keep its attributes.
pub fn is_mac_litter(path: &str) -> bool {
    file_name(path).starts_with("._") || path.split('/').any(|folder| folder == "__MACOSX")
}
