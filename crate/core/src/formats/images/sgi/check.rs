//! Checks an SGI image's samples as they are stored, so that runs and shared rows cost no more than their bytes.

use super::{
    header::{self, Header, MapMode},
    packets::Packets,
};
use crate::{
    base::{Code, Span, limits, sort, words::counted},
    image::runs::clipped,
    prelude::*,
    read::{Parsed, Reader},
};

pub const STAND_INS: &str = "A pixel that has lost its green or blue is shown as the grey of its red, and one that has lost its alpha, opaque.";

/// A packed row that ends before the image's edge.
struct ShortRow {
    /// Its number, through all the planes.
    row: usize,
    packets: Span,
}

/// Reports what is not drawn, or not drawn as it is stored.
pub fn check_meaning(header: &Header, r: &Reader) {
    let report = |code: Code, message: &str| r.log.report(code, header::MAP_MODE, message.to_owned());
    if header.stored_channels > header.channels() {
        let message = format!("Only the first 4 of the {} channels are drawn.", header.stored_channels);
        r.log.report(Code::NotDescribed, header::CHANNELS, message);
    }
    match header.map_mode {
        Some(MapMode::Normal) => return,
        Some(MapMode::Dithered) if header.is_dithered() => report(
            Code::Adjusted,
            "The map mode is dithered: each byte holds 3 bits of red, 3 of green and 2 of blue, which are widened.",
        ),
        Some(MapMode::Dithered) => report(
            Code::BadValue,
            "The map mode is dithered, but a pixel is not one byte, so the samples are shown as they are.",
        ),
        Some(MapMode::Screen) => report(
            Code::NoPalette,
            "The map mode is screen: the samples are indices into a colour map that is not in the file, \
             and are shown as greys.",
        ),
        Some(MapMode::ColourMap) => report(
            Code::NotDescribed,
            "The map mode is colour map: the file holds a screen's colours and no picture. \
             The samples are shown as they are.",
        ),
        None => report(
            Code::NotDescribed,
            "This map mode is not described, so the samples are shown as they are.",
        ),
    };
}

/// Records the tables and the pixels, and reports the first that is cut. Only a refusal is an `Err`.
pub fn check_pixels(header: &Header, r: Reader) -> Parsed<()> {
    let mut is_whole = record(header, r).is_ok();
    if is_whole
        && header.is_packed
        && let Some(short) = walk_rows(header, &r, |_| ())?
    {
        report_short_row(header, &r, &short);
        is_whole = false;
    }
    if !is_whole && header.channels() > 1 {
        r.log.report(Code::Adjusted, header::CHANNELS, STAND_INS.to_owned());
    }
    Ok(())
}

fn record(header: &Header, mut r: Reader) -> Parsed<()> {
    let rows = header.size.height * header.stored_channels;
    let pixels = if header.is_packed {
        for name in ["row offsets", "row lengths"] {
            let table = r.take(name, rows.saturating_mul(4))?.rest_span();
            r.log.field(name, table, || counted(rows, "row"));
        }
        r
    } else {
        r.take("pixels", rows.saturating_mul(header.row_bytes()))?
    };
    r.log.field("pixels", pixels.rest_span(), || counted(header.stored_channels, "plane"));
    Ok(())
}

fn report_short_row(header: &Header, r: &Reader, short: &ShortRow) {
    let y = short.row % header.size.height;
    let plane = short.row / header.size.height;
    let place = format!("inside row {y} of plane {plane}, counting from the bottom");
    if short.packets.end == r.file.len() {
        r.log.report(Code::Truncated, short.packets, format!("The file ends {place}."));
    } else {
        r.log.report(Code::Malformed, short.packets, format!("The data ends {place}."));
    }
}

/// Whether no sample exceeds the header's greatest.
pub fn keeps_to_greatest(header: &Header, r: &Reader) -> Parsed<bool> {
    let fits = |samples: Span| header.samples(samples.of(r.file)).all(|sample| sample <= header.greatest);
    if !header.is_packed {
        return Ok(fits(Span::at(header::BYTES, header.size.count() * header.unit * header.channels())));
    }
    let mut all_fit = true;
    walk_rows(header, r, |samples| all_fit = all_fit && fits(samples))?;
    Ok(all_fit)
}

/// Visits the samples of each packet, once however many rows share it, and returns the first short row.
fn walk_rows(header: &Header, r: &Reader, mut visit: impl FnMut(Span)) -> Parsed<Option<ShortRow>> {
    let file = r.file;
    let mut first_short = None;
    let mut unspent = file.len().saturating_mul(limits::SGI_OVERLAP);
    for (start, row) in distinct_rows(header, file) {
        let mut packets = Packets { file, at: start, unit: header.unit };
        let mut filled = 0;
        for packet in clipped(packets.by_ref(), header.row_bytes()) {
            visit(packet.values(header.unit));
            filled += packet.bytes;
        }
        let packets = Span::from(start..packets.at.min(file.len()));
        if filled < header.row_bytes() {
            first_short.get_or_insert(ShortRow { row, packets });
        }
        unspent = unspent.checked_sub(packets.len()).ok_or_else(|| {
            let limit = limits::SGI_OVERLAP;
            let message =
                format!("The rows overlap to more than {limit} times the file's size, which is the limit.");
            r.log.report(Code::Limit, packets, message)
        })?;
    }
    Ok(first_short)
}

/// Each offset at which rows start, in order, with the first of those rows.
fn distinct_rows(header: &Header, file: &[u8]) -> Vec<(usize, usize)> {
    let listed = (file.len() - header::BYTES) / 4;
    let count = listed.min(header.size.height * header.channels());
    let mut rows: Vec<_> = (0..count).map(|row| (header.row_start(file, row), row)).collect();
    sort::by(&mut rows, Ord::cmp);
    rows.dedup_by_key(|(start, _)| *start);
    rows
}
