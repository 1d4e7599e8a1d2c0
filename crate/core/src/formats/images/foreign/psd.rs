//! Photoshop's framing: a header, three sections that state their lengths, and the merged picture.

use super::framing::{Picture, framed, skip};
use crate::{
    asset::{Format, Support},
    base::words::counted,
    read::{Endian, Parsed, Reader},
};

pub static PSD: Format = Format {
    name: "PSD",
    extensions: &["psd"],
    recognise: |head, _| head.starts_with(b"8BPS"),
    support: Support::Framed(|r| framed(r, walk)),
    ..Format::IMAGE
};

const RAW: u16 = 0;
const RUN_LENGTH: u16 = 1;

fn walk(r: &mut Reader, picture: &mut Option<Picture>) -> Parsed<()> {
    r.endian = Endian::Big;
    r.signature("a PSD file", b"8BPS")?;
    let version: u16 = r.read("version")?;
    r.bytes("reserved", 6)?;
    let channels: u16 = r.read("channels")?;
    let height = r.read("height")?;
    let width = r.read("width")?;
    *picture = Some(Picture::new(width, height, r.behind(8)));
    let bits: u16 = r.read("bits per sample")?;
    r.read::<u16>("colour mode")?;
    // Version 2, for large documents, has wider lengths.
    if version != 1 {
        return Ok(());
    }
    for section in ["colour mode data", "image resources", "layers and masks"] {
        let length: u32 = r.read("length of a section")?;
        skip(r, section, length.into())?;
    }

    let rows = u64::from(height) * u64::from(channels);
    let row_bytes = (u64::from(width) * u64::from(bits)).div_ceil(8);
    let bytes =
        match r.choice("compression", &["none", "run-length", "deflate", "deflate with prediction"])? {
            RAW => rows.saturating_mul(row_bytes),
            RUN_LENGTH => sum_row_lengths(r, usize::try_from(rows).unwrap_or(usize::MAX))?,
            // Only inflating it would tell where it ends.
            _ => return Ok(()),
        };
    skip(r, "merged picture", bytes)
}

fn sum_row_lengths(r: &mut Reader, rows: usize) -> Parsed<u64> {
    let mut table = r.take("row lengths", rows.saturating_mul(2))?;
    r.log.field("row lengths", table.rest_span(), || counted(rows, "row"));
    Ok(core::iter::from_fn(|| table.next::<u16>()).map(u64::from).sum())
}
