//! PNG's framing: chunks, from IHDR to IEND.

use crc::{CRC_32_ISO_HDLC, Crc, Table};

use super::{
    colours::{Colours, Layout},
    framing::{Picture, framed, skip},
};
use crate::{
    asset::{Format, Support},
    base::{
        Code,
        words::{hex, short_text},
    },
    prelude::*,
    read::{Detail, Endian, Parsed, Reader},
};

pub static PNG: Format = Format {
    name: "PNG",
    extensions: &["png"],
    recognise: |head, _| head.starts_with(b"\x89PNG"),
    support: Support::Framed(|r| framed(r, walk)),
    ..Format::IMAGE
};

/// A chunk's length, type and checksum.
const FRAME_BYTES: usize = 12;

/// IHDR is always the first chunk.
const COLOUR_TYPE_OFFSET: usize = 25;
/// The colour type of a picture with a palette.
const INDEXED_COLOUR: u8 = 3;

/// Its tables take microseconds to make, and 16 KB to download.
type Checksummer = Crc<u32, Table<16>>;

fn walk(r: &mut Reader, picture: &mut Option<Picture>) -> Parsed<()> {
    r.endian = Endian::Big;
    r.signature("a PNG file", b"\x89PNG\r\n\x1A\n")?;
    let checksummer = (r.log.detail >= Detail::Checked).then(|| Checksummer::new(&CRC_32_ISO_HDLC));
    let mut has_pixels = false;
    loop {
        match &read_chunk(r, picture, checksummer.as_ref())? {
            b"IDAT" => has_pixels = true,
            b"IEND" if has_pixels => return Ok(()),
            b"IEND" => return Err(r.malformed(FRAME_BYTES, "No IDAT chunk holds any pixels.".to_owned())),
            _ => {}
        }
    }
}

/// Returns the chunk's type.
fn read_chunk(
    r: &mut Reader,
    picture: &mut Option<Picture>,
    checksummer: Option<&Checksummer>,
) -> Parsed<[u8; 4]> {
    r.log.count_block(r.rest_span())?;
    let mut ahead = *r;
    let (Some(length), Some(id)) = (ahead.next::<u32>(), ahead.next::<u32>()) else {
        return Err(r.cut("The file ends before its IEND chunk.".to_owned()));
    };
    let id = id.to_be_bytes();
    if !id.iter().all(u8::is_ascii_alphabetic) {
        let message = format!("A chunk should start here, but {} is no chunk type.", hex(&id));
        return Err(ahead.malformed(4, message));
    }
    let name = short_text(&id);
    let whole_length = (length as usize).saturating_add(FRAME_BYTES);
    let mut chunk = r.take(&format!("{name} chunk"), whole_length)?;
    let _group = chunk.group(&name, whole_length);
    chunk.read::<u32>("length")?;
    let type_and_data = &chunk.rest()[..id.len() + length as usize];
    chunk.text("type", 4)?;
    let mut data = chunk.split(length as usize);
    if &id == b"IHDR" {
        let width = data.read("width")?;
        let height = data.read("height")?;
        *picture = Some(Picture::new(width, height, data.behind(8)));
    }
    // A picture in true colour may suggest a palette too.
    if let Some(picture) = picture.as_mut().filter(|_| &id == b"PLTE")
        && r.file.get(COLOUR_TYPE_OFFSET) == Some(&INDEXED_COLOUR)
    {
        picture.colours = Colours::new(data.rest_span(), Layout::ChunkOfTriples);
    }
    let unread = data.rest().len();
    skip(&mut data, "data", unread as u64)?;
    let checksum = chunk.bytes("checksum", 4)?;
    if checksummer.is_some_and(|crc| checksum != crc.checksum(type_and_data).to_be_bytes()) {
        report_mismatch(&chunk, &name);
    }
    Ok(id)
}

/// A capital first letter marks a chunk that the picture needs. The decoder passes over any other that is damaged.
fn report_mismatch(chunk: &Reader, name: &str) {
    let is_critical = name.starts_with(|letter: char| letter.is_ascii_uppercase());
    let code = if is_critical { Code::Malformed } else { Code::BadValue };
    let outcome = if is_critical { "damaged" } else { "ignored" };
    let message = format!("The {name} chunk does not match its checksum, so it is {outcome}.");
    chunk.log.report(code, chunk.behind(4), message);
}
