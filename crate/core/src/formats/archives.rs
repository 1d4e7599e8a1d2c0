//! Archives, which the core never opens. They are recognised so that the files in them are not passed over in silence.

use crate::{
    asset::{Format, Support},
    base::{Code, Span, path},
    prelude::*,
    read::Reader,
};

/// They claim no extensions: many files are archives inside under other names, and none is misnamed for that.
const fn archive(name: &'static str, recognise: fn(head: &[u8], path: &str) -> bool) -> Format {
    Format { name, recognise, support: Support::Recognised(report), ..Format::UNKNOWN }
}

pub const ZIP: Format = Format {
    extensions: &["zip"],
    ..archive("ZIP", |head, _| head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06"))
};

pub static ALL: [Format; 23] = [
    ZIP,
    archive("gzip", |head, _| head.starts_with(b"\x1F\x8B\x08")),
    archive("compress", |head, _| head.starts_with(b"\x1F\x9D")),
    archive("bzip2", |head, _| head.starts_with(b"BZh") && has_at(head, 4, b"1AY&SY")),
    archive("xz", |head, _| head.starts_with(b"\xFD7zXZ\0")),
    archive("lzip", |head, _| head.starts_with(b"LZIP\x01")),
    archive("Zstandard", |head, _| head.starts_with(b"\x28\xB5\x2F\xFD")),
    // Before POSIX, a tar had no signature.
    archive("tar", |head, path| has_at(head, 257, b"ustar") || path::has_extension(path, &["tar"])),
    archive("cpio", |head, _| matches!(head, [b'0', b'7', b'0', b'7', b'0', b'1' | b'2' | b'7', ..])),
    archive("RAR", |head, _| head.starts_with(b"Rar!\x1A\x07") || head.starts_with(b"RE~^")),
    archive("7z", |head, _| head.starts_with(b"7z\xBC\xAF\x27\x1C")),
    archive("LHA", |head, _| matches!(head, [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..])),
    archive("LZX", |head, _| head.starts_with(b"LZX\0")),
    archive("DMS", |head, _| head.starts_with(b"DMS!")),
    // Two bytes are too little, so the first header's length must be one that ARJ allows.
    archive("ARJ", |head, _| matches!(head, [0x60, 0xEA, _, 0..=0x0A, ..])),
    archive("ACE", |head, _| has_at(head, 7, b"**ACE**")),
    archive("ZOO", |head, _| has_at(head, 20, b"\xDC\xA7\xC4\xFD")),
    archive("CAB", |head, _| head.starts_with(b"MSCF\0\0\0\0") || head.starts_with(b"ISc(")),
    archive("MS-DOS compress", |head, _| has_at(head, 4, b"\x88\xF0\x27")),
    archive("StuffIt", |head, _| {
        has_at(head, 10, b"rLau")
            || [&b"SIT!"[..], b"StuffIt (c)", b"StuffIt!"].iter().any(|start| head.starts_with(start))
    }),
    archive("BinHex", |head, _| head.starts_with(b"(This file must be converted with BinHex")),
    // A disc's signature lies beyond the head, and a Mac disk's at its end.
    archive("ISO", |_, path| path::has_extension(path, &["iso"])),
    archive("DMG", |_, path| path::has_extension(path, &["dmg"])),
];

fn has_at(head: &[u8], offset: usize, signature: &[u8]) -> bool {
    Span::at(offset, signature.len()).of(head) == signature
}

/// Says of a file in one of these formats that it was not opened.
fn report(format: &Format, r: &Reader) {
    let log = r.log;
    let start = Span::at(0, r.file.len().min(4));
    if *format == ZIP && !path::has_extension(log.path(), &["zip"]) {
        let message = "This file is a zip inside, as many documents are. It is listed as one file.";
        log.report(Code::NotEvaluated, start, message.to_owned());
    } else {
        let message =
            format!("This {} archive was not opened. Unpack it first to read its files.", format.name);
        log.report(Code::NotOpened, start, message);
    }
}
