//! JPEG's framing: segments and scans, from SOI to EOI. A thumbnail lies within a segment, so its own EOI is
//! never met.

use super::framing::{Picture, framed, skip};
use crate::{
    asset::{Format, Support},
    base::Code,
    prelude::*,
    read::{Detail, Endian, Log, Parsed, Reader},
};

pub static JPEG: Format = Format {
    name: "JPEG",
    extensions: &["jpg", "jpeg"],
    recognise: |head, _| head.starts_with(b"\xFF\xD8\xFF"),
    support: Support::Framed(|r| framed(r, walk)),
    ..Format::IMAGE
};

const START_OF_IMAGE: u8 = 0xD8;
const END_OF_IMAGE: u8 = 0xD9;
const START_OF_SCAN: u8 = 0xDA;

/// Whether a file is a JPEG that ends too soon, which some decoders pass over in silence.
pub fn is_cut_jpeg(file: &[u8]) -> bool {
    let log = Log::new("", Detail::Checked);
    let _ = walk(&mut Reader::new(file, &log), &mut None);
    log.take_findings().iter().any(|finding| finding.code == Code::Truncated)
}

fn walk(r: &mut Reader, picture: &mut Option<Picture>) -> Parsed<()> {
    r.endian = Endian::Big;
    r.signature("a JPEG file", &[0xFF, START_OF_IMAGE])?;
    let mut has_scan = false;
    loop {
        r.log.count_block(r.rest_span())?;
        // Decoders pass over stray bytes between segments, as they do over a scan's.
        let Some(distance) = find_marker(r.rest()) else {
            let place =
                if has_scan { "inside its pixels, with no end-of-image marker" } else { "before its pixels" };
            return Err(r.cut(format!("The file ends {place}.")));
        };
        skip(r, if has_scan { "coded pixels" } else { "filler" }, distance as u64)?;
        let marker = r.rest()[1];
        match marker {
            END_OF_IMAGE if has_scan => return r.bytes("end of image", 2).map(drop),
            END_OF_IMAGE => {
                return Err(r.malformed(0, "The image ends before any scan of pixels.".to_owned()));
            }
            START_OF_IMAGE => skip(r, "start of image", 2)?,
            _ => read_segment(r, marker, picture)?,
        }
        has_scan |= marker == START_OF_SCAN;
    }
}

/// The offset of the next marker, other than the stuffing, filling and restarts that a scan holds.
fn find_marker(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(0xFF, bytes).find(|&at| matches!(bytes.get(at + 1), Some(0xC0..=0xCF | 0xD8..=0xFE)))
}

fn starts_frame(marker: u8) -> bool {
    matches!(marker, 0xC0..=0xC3 | 0xC5..=0xC7 | 0xC9..=0xCB | 0xCD..=0xCF)
}

fn segment_name(marker: u8) -> &'static str {
    match marker {
        _ if starts_frame(marker) => "frame header",
        0xC4 => "Huffman tables",
        START_OF_SCAN => "scan header",
        0xDB => "quantisation tables",
        0xE0..=0xEF => "application segment",
        0xFE => "comment",
        _ => "segment",
    }
}

fn read_segment(r: &mut Reader, marker: u8, picture: &mut Option<Picture>) -> Parsed<()> {
    let name = segment_name(marker);
    let mut ahead = *r;
    ahead.split(2);
    // The length counts itself, but not the marker.
    let length = usize::from(ahead.next::<u16>().unwrap_or(2).max(2));
    let mut segment = r.take(name, 2 + length)?;
    let _group = segment.group(name, 2 + length);
    segment.bytes("marker", 2)?;
    segment.read::<u16>("length")?;
    if starts_frame(marker) {
        segment.read::<u8>("bits per sample")?;
        let height = segment.read::<u16>("height")?.into();
        let width = segment.read::<u16>("width")?.into();
        *picture = Some(Picture::new(width, height, segment.behind(4)));
    }
    let unread = segment.rest().len();
    skip(&mut segment, "data", unread as u64)
}
