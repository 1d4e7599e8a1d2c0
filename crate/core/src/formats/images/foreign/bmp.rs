//! BMP's framing: two headers, which say where the pixels are and how many bytes they take.

use super::{
    colours::{Colours, Layout},
    framing::{Picture, framed, skip},
};
use crate::{
    asset::{Format, Support},
    base::{
        Span,
        words::{counted, grouped},
    },
    prelude::*,
    read::{Parsed, Reader},
};

pub static BMP: Format = Format {
    name: "BMP",
    extensions: &["bmp"],
    // Two letters are too little, so the size of the second header must be plausible too.
    recognise: |head, _| head.starts_with(b"BM") && matches!(head.get(14..18), Some([12..=124, 0, 0, 0])),
    support: Support::Framed(|r| framed(r, walk)),
    ..Format::IMAGE
};

/// The second header of OS/2 1 and Windows 2, whose sides have 16 bits.
const CORE_HEADER_BYTES: usize = 12;

enum Storage {
    Rows,
    Runs,
    /// Another coding, such as an embedded JPEG, of this many bytes.
    Coded(u32),
}

fn walk(r: &mut Reader, found: &mut Option<Picture>) -> Parsed<()> {
    r.signature("a BMP file", b"BM")?;
    r.read::<u32>("file size")?;
    r.bytes("reserved", 4)?;
    let pixels_start = r.read::<u32>("offset of the pixels")? as usize;
    let header_bytes = r.read::<u32>("header size")? as usize;
    let mut header = r.take("header", header_bytes.saturating_sub(4))?;
    let picture = found.insert(read_size(&mut header, header_bytes)?);
    header.read::<u16>("planes")?;
    let bits = u64::from(header.read::<u16>("bits per pixel")?);
    let storage = read_storage(&mut header, bits)?;
    header.unknown("rest of the header");

    let colour_bytes = pixels_start.saturating_sub(r.offset());
    skip(r, "colour table", colour_bytes as u64)?;
    if (1..=8).contains(&bits) {
        let entry_bytes = if header_bytes == CORE_HEADER_BYTES { 3 } else { 4 };
        // A gap may follow the table.
        let table = Span::at(r.offset() - colour_bytes, colour_bytes.min(entry_bytes << bits));
        picture.colours = Colours::new(table, Layout::Reversed(entry_bytes));
    }
    match storage {
        Storage::Rows => {
            let row_bytes = (u64::from(picture.width) * bits).div_ceil(32) * 4;
            skip(r, "pixel array", row_bytes.saturating_mul(picture.height.into()))
        }
        Storage::Runs => walk_runs(r, bits as usize, picture.height as usize),
        Storage::Coded(bytes) => skip(r, "coded picture", bytes.into()),
    }
}

fn read_size(header: &mut Reader, header_bytes: usize) -> Parsed<Picture> {
    if header_bytes == CORE_HEADER_BYTES {
        let width = header.read::<u16>("width")?.into();
        let height = header.read::<u16>("height")?.into();
        return Ok(Picture::new(width, height, header.behind(4)));
    }
    let width = header.read::<i32>("width")?.unsigned_abs();
    // A negative height means top row first.
    let height = header.read::<i32>("height")?.unsigned_abs();
    Ok(Picture::new(width, height, header.behind(8)))
}

fn read_storage(header: &mut Reader, bits: u64) -> Parsed<Storage> {
    if header.rest().len() < 8 {
        return Ok(Storage::Rows);
    }
    let meanings = ["none", "8-bit runs", "4-bit runs", "bit fields", "JPEG", "PNG", "bit fields with alpha"];
    let compression: u32 = header.choice("compression", &meanings)?;
    let bytes = header.read("size of the pixels")?;
    Ok(match (compression, bits) {
        // In OS/2, compression 3 of one bit is a fax coding.
        (0, _) | (3 | 6, 16..) => Storage::Rows,
        (1, 8) | (2, 4) => Storage::Runs,
        _ => Storage::Coded(bytes),
    })
}

/// Each packet is a count and a value. A count of 0 makes the value an escape.
fn walk_runs(r: &mut Reader, bits: usize, height: usize) -> Parsed<()> {
    const END_OF_ROW: u8 = 0;
    const END_OF_PICTURE: u8 = 1;
    const JUMP: u8 = 2;

    let start = r.offset();
    let mut rows = 0;
    let mut has_ended = false;
    while !has_ended && let Some(packet) = r.next::<u16>() {
        match packet.to_le_bytes() {
            [0, END_OF_ROW] => rows += 1,
            [0, END_OF_PICTURE] => has_ended = true,
            [0, JUMP] => rows += r.next::<u16>().map_or(0, |jump| usize::from(jump >> 8)),
            [0, copied] => drop(r.split((usize::from(copied) * bits).div_ceil(16) * 2)),
            _ => {}
        }
    }
    r.log.field("runs", Span::from(start..r.offset()), || counted(rows, "row"));
    if !has_ended && rows < height {
        let message = format!(
            "The file ends inside the pixels, after {} of {}.",
            grouped(rows),
            counted(height, "row")
        );
        return Err(r.cut(message));
    }
    Ok(())
}
