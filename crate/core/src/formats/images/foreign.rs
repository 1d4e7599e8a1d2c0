//! Formats that are recognised but not read here. The host decodes the common pictures;
//! knowing the rest lets a chain say "present but unreadable" instead of "missing".

use crate::{
    asset::Kind,
    base::{Code, Span, words::hex},
    formats::Format,
    prelude::*,
    read::Reader,
};

const fn picture(
    name: &'static str,
    extensions: &'static [&'static str],
    recognise: fn(&[u8], &str) -> bool,
) -> Format {
    Format { name, kind: Kind::Image, extensions, recognise, read: None }
}

pub static PNG: Format = picture("PNG", &["png"], |head, _| head.starts_with(b"\x89PNG"));
pub static JPEG: Format = picture("JPEG", &["jpg", "jpeg"], |head, _| head.starts_with(b"\xFF\xD8\xFF"));
pub static GIF: Format = picture("GIF", &["gif"], |head, _| head.starts_with(b"GIF8"));
pub static PSD: Format = picture("PSD", &["psd"], |head, _| head.starts_with(b"8BPS"));
pub static TIFF: Format =
    picture("TIFF", &["tif", "tiff"], |head, _| head.starts_with(b"II*\0") || head.starts_with(b"MM\0*"));
pub static BMP: Format = picture("BMP", &["bmp"], |head, _| {
    // Two letters are too little, so the size of the second header must be plausible too.
    head.starts_with(b"BM") && matches!(head.get(14..18), Some([12..=124, 0, 0, 0]))
});
pub static IFF: Format = picture("IFF", &["iff", "lbm"], |head, _| {
    head.starts_with(b"FORM")
        && matches!(head.get(8..12), Some(b"ILBM" | b"PBM " | b"DEEP" | b"RGB8" | b"FPBM"))
});
pub static ZIP: Format = Format {
    kind: Kind::Other,
    ..picture("ZIP", &["zip"], |head, _| head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06"))
};

/// Reports a picture that has only its extension to show, and a zip that was not opened.
pub fn check(format: &Format, reader: Reader) {
    let start = Span::at(0, reader.file.len().min(4));
    if *format == ZIP {
        let message = "This zip lies inside a folder or another zip. Open it by itself to read its files.";
        reader.log.report(Code::NotEvaluated, start, message.to_owned());
    } else if format.kind == Kind::Image && !(format.recognise)(reader.file, "") {
        let message =
            format!("This is not a {} file: it starts with {}.", format.name, hex(start.of(reader.file)));
        reader.log.report(Code::Unrecognised, start, message);
    }
}
