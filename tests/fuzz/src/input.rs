//! What an input stands for.

use texeltrace_fixtures::File;

/// Each parser's target, and the extensions under which it reads an input.
pub const PARSERS: [(&str, &[&str]); 18] = [
    ("bsl", &["bsl"]),
    ("vtx", &["vtx"]),
    ("biz", &["bmf", "bgf"]),
    ("pcx", &["pcc"]),
    ("tga", &["tga"]),
    ("sgi", &["sgi"]),
    ("ilbm", &["iff"]),
    ("png", &["png"]),
    ("jpeg", &["jpg"]),
    ("bmp", &["bmp"]),
    ("gif", &["gif"]),
    ("tiff", &["tif"]),
    ("psd", &["psd"]),
    ("gim", &["gim"]),
    ("gat", &["gat"]),
    ("mod", &["mod"]),
    ("lightwave", &["lwo"]),
    ("scene", &["lws"]),
];

/// Parts the files of an input that has several, and ends each one's path. Unlike a length, it survives an insertion.
const SEPARATOR: &[u8] = b"\xF5\xF5";

/// The input is paths and files in turn.
pub fn files_in(input: &[u8]) -> Vec<File> {
    let mut pieces = Vec::new();
    let mut rest = input;
    while let Some(end) = rest.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        pieces.push(&rest[..end]);
        rest = &rest[end + SEPARATOR.len()..];
    }
    let file = |[path, bytes]: &[&[u8]; 2]| (String::from_utf8_lossy(path).into_owned(), bytes.to_vec());
    pieces.as_chunks().0.iter().map(file).collect()
}

pub fn input_of(files: &[File]) -> Vec<u8> {
    let pieces = files.iter().flat_map(|(path, bytes)| [path.as_bytes(), SEPARATOR, bytes, SEPARATOR]);
    pieces.flatten().copied().collect()
}
