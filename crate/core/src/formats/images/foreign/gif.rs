//! GIF's framing: images and extensions, each a chain of blocks of up to 255 bytes.

use super::{
    colours::{Colours, Layout},
    framing::{Picture, framed, skip},
};
use crate::{
    asset::{Format, Support},
    prelude::*,
    read::{Parsed, Reader},
};

pub static GIF: Format = Format {
    name: "GIF",
    extensions: &["gif"],
    recognise: |head, _| head.starts_with(b"GIF8"),
    support: Support::Framed(|r| framed(r, walk)),
    ..Format::IMAGE
};

const EXTENSION: u8 = 0x21;
const IMAGE: u8 = 0x2C;

fn walk(r: &mut Reader, found: &mut Option<Picture>) -> Parsed<()> {
    r.signature("a GIF file", b"GIF8")?;
    r.text("version", 2)?;
    let width = r.read::<u16>("width")?.into();
    let height = r.read::<u16>("height")?.into();
    let picture = found.insert(Picture::new(width, height, r.behind(4)));
    let flags = r.read("flags")?;
    r.bytes("background and aspect", 2)?;
    picture.colours = read_colour_table(r, flags)?;

    let mut has_image = false;
    loop {
        r.log.count_block(r.rest_span())?;
        match r.rest().first() {
            Some(&EXTENSION) => {
                r.bytes("extension", 2)?;
                skip_blocks(r, "extension's data")?;
            }
            Some(&IMAGE) => {
                r.bytes("image descriptor", 9)?;
                let flags = r.read("flags")?;
                let own_colours = read_colour_table(r, flags)?;
                // The first image is the one that is shown.
                if !has_image {
                    picture.colours = own_colours.or(picture.colours);
                }
                r.read::<u8>("code size")?;
                skip_blocks(r, "coded pixels")?;
                has_image = true;
            }
            None if !has_image => return Err(r.cut("The file ends before its pixels.".to_owned())),
            // The trailer, which some writers leave out.
            _ => return Ok(()),
        }
    }
}

fn read_colour_table(r: &mut Reader, flags: u8) -> Parsed<Option<Colours>> {
    let colours = if flags & 0x80 == 0 { 0 } else { 2 << (flags & 7) };
    skip(r, "colour table", 3 * colours)?;
    Ok(Colours::new(r.behind(3 * colours as usize), Layout::Triples))
}

fn skip_blocks(r: &mut Reader, name: &str) -> Parsed<()> {
    let mut ahead = *r;
    loop {
        match ahead.next::<u8>() {
            Some(0) => return skip(r, name, (ahead.offset() - r.offset()) as u64),
            Some(length) => ahead.split(length.into()),
            None => return Err(r.cut(format!("The file ends inside the {name}."))),
        };
    }
}
