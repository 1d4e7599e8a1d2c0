//! IFF pictures whose pixels are not described.

use crate::{
    asset::{Format, Support},
    base::{Code, Span, words::hex},
    prelude::*,
    read::Reader,
};

pub static IFF: Format = Format {
    name: "IFF",
    extensions: &["iff", "lbm"],
    recognise: |head, _| {
        head.starts_with(b"FORM")
            && matches!(head.get(8..12), Some(b"ILBM" | b"PBM " | b"DEEP" | b"RGB8" | b"RGBN" | b"FPBM"))
    },
    support: Support::Recognised(check_signature),
    ..Format::IMAGE
};

/// Reports a file that has only a picture's extension to show.
fn check_signature(format: &Format, r: &Reader) {
    if !(format.recognise)(r.file, "") {
        let start = Span::at(0, r.file.len().min(4));
        let message =
            format!("This is no {} picture: it starts with {}.", format.name, hex(start.of(r.file)));
        r.log.report(Code::Unrecognised, start, message);
    }
}
