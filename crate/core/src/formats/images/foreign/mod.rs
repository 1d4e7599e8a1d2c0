//! Pictures that the core does not decode. It walks the framing of the common ones, so that a
//! cut one is known without the host's decoder. Knowing the rest lets a chain say "present but unreadable"
//! instead of "missing".

mod bmp;
mod gif;
mod jpeg;
mod png;
mod psd;
mod tiff;

pub use self::{
    bmp::BMP,
    gif::GIF,
    jpeg::{JPEG, is_cut_jpeg},
    png::PNG,
    psd::PSD,
    tiff::TIFF,
};
use crate::{
    asset::{Fact, Kind, Part},
    base::{
        Code, Span,
        words::{counted, hex},
    },
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Parsed, Reader},
};

/// The formats that are read only for their framing.
pub static FRAMED: [&Format; 6] = [&PNG, &JPEG, &BMP, &TIFF, &GIF, &PSD];

pub static IFF: Format = Format {
    name: "IFF",
    kind: Kind::Image,
    extensions: &["iff", "lbm"],
    recognise: |head, _| {
        head.starts_with(b"FORM")
            && matches!(head.get(8..12), Some(b"ILBM" | b"PBM " | b"DEEP" | b"RGB8" | b"RGBN" | b"FPBM"))
    },
    read: None,
};

/// What the framing tells of a picture.
pub struct Picture {
    width: u32,
    height: u32,
    /// The bytes that give the size.
    span: Span,
}

impl Outlined for Picture {
    fn facts(&self, _: &Part) -> Vec<Fact> {
        vec![Fact::new("Size", format!("{} × {}", self.width, self.height)).at(self.span)]
    }
}

/// Walks a file. Whatever stops the walk after it has found the picture, the host may still decode a part.
fn framed(mut r: Reader, walk: fn(&mut Reader, &mut Option<Picture>) -> Parsed<()>) -> Parsed<Content> {
    let mut picture = None;
    let walked = walk(&mut r, &mut picture);
    if picture.is_none() {
        walked?;
    }
    let picture = picture.ok_or_else(|| r.malformed(0, "The file describes no picture.".to_owned()))?;
    Ok(Content::Foreign(picture))
}

/// Moves past `length` bytes that only a decoder understands.
fn skip(r: &mut Reader, name: &str, length: u64) -> Parsed<()> {
    let skipped = r.take(name, usize::try_from(length).unwrap_or(usize::MAX))?.rest_span();
    if !skipped.is_empty() {
        r.log.field(name, skipped, || counted(skipped.len(), "byte"));
    }
    Ok(())
}

/// Reports a file that has only a picture's extension to show.
pub fn check_signature(format: &Format, r: &Reader) {
    if !(format.recognise)(r.file, "") {
        let start = Span::at(0, r.file.len().min(4));
        let message =
            format!("This is no {} picture: it starts with {}.", format.name, hex(start.of(r.file)));
        r.log.report(Code::Unrecognised, start, message);
    }
}
