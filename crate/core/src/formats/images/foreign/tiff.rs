//! TIFF's framing: a chain of directories, and all that they point to. The first is the picture that is shown.

use super::{
    colours::{Colours, Layout},
    framing::{Picture, framed, skip},
};
use crate::{
    asset::{
        Format, Support,
        raster::{ColourTable, Palette},
    },
    base::{Code, Span, words::grouped},
    image::Image,
    prelude::*,
    read::{Detail, Endian, Log, Parsed, Reader},
};

pub static TIFF: Format = Format {
    name: "TIFF",
    extensions: &["tif", "tiff"],
    recognise: |head, _| head.starts_with(b"II*\0") || head.starts_with(b"MM\0*"),
    support: Support::Framed(|r| framed(r, walk)),
    ..Format::IMAGE
};

const ENTRY_BYTES: usize = 12;
/// Photometric interpretations.
const BLACK_IS_ZERO: u8 = 1;
const INDEXED: u8 = 3;

mod tag {
    pub const WIDTH: u16 = 256;
    pub const HEIGHT: u16 = 257;
    pub const BITS_PER_SAMPLE: u16 = 258;
    pub const INTERPRETATION: u16 = 262;
    pub const STRIP_OFFSETS: u16 = 273;
    pub const STRIP_LENGTHS: u16 = 279;
    pub const COLOUR_MAP: u16 = 320;
    pub const TILE_OFFSETS: u16 = 324;
    pub const TILE_LENGTHS: u16 = 325;
    /// Editors copy these without mending their offsets.
    pub const FIRST_PRIVATE: u16 = 0x8000;
}

/// An entry's values, as an iterator of the integers that they are.
#[derive(Clone, Copy)]
struct Entry<'a> {
    tag: u16,
    /// Bytes in a value.
    unit: usize,
    values: Reader<'a>,
}

impl Iterator for Entry<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        if self.unit == 2 { self.values.next::<u16>().map(u32::from) } else { self.values.next() }
    }
}

/// A TIFF with a palette, relabelled as grey for a decoder that knows no palettes.
pub struct GreyTiff {
    /// The file, whose greys are the indices, spread from black to white.
    pub file: Vec<u8>,
    palette: Palette,
}

impl GreyTiff {
    /// Nothing, for any other file.
    pub fn of_indexed(file: &[u8]) -> Option<Self> {
        let log = Log::new("", Detail::Checked);
        let mut r = Reader::new(file, &log);
        let start = read_header(&mut r).ok()?;
        let directory = Directory::read(from(&r, start, "directory").ok()?).ok()?;
        let bits = directory.find(tag::BITS_PER_SAMPLE).and_then(|mut entry| entry.next()).unwrap_or(1);
        let is_whole = |colours: &Colours| matches!(bits, 1 | 2 | 4 | 8) && colours.count() == 1 << bits;
        let colours = directory.picture()?.colours.filter(is_whole)?;
        let interpretation = directory.find(tag::INTERPRETATION)?.values.rest_span();

        let mut grey = file.to_vec();
        let value = &mut grey[interpretation.start..interpretation.end];
        *value.iter_mut().find(|byte| **byte == INDEXED)? = BLACK_IS_ZERO;
        Some(Self { file: grey, palette: colours.palette(file) })
    }

    /// Gives its decoded pixels their colours.
    pub fn colour(&self, decoded: &mut Image) {
        let step = u8::MAX / (self.palette.len() - 1) as u8;
        for [level, ..] in &mut decoded.pixels {
            *level /= step;
        }
        self.palette.paint_over(decoded);
    }
}

/// Returns the offset of the first directory.
fn read_header(r: &mut Reader) -> Parsed<u32> {
    if r.rest().starts_with(b"M") {
        r.endian = Endian::Big;
    }
    r.signature("a TIFF file", if r.endian == Endian::Big { b"MM" } else { b"II" })?;
    let version: u16 = r.read("version")?;
    if version != 42 {
        let message = format!("This is not a classic TIFF file: its version is {version}, not 42.");
        return Err(r.log.report(Code::Unrecognised, r.behind(2), message));
    }
    r.read("offset of the directory")
}

fn walk(r: &mut Reader, picture: &mut Option<Picture>) -> Parsed<()> {
    let mut start = read_header(r)?;
    loop {
        let directory = Directory::read(from(r, start, "directory")?)?;
        if picture.is_none() {
            *picture = directory.picture();
        }
        directory.skip_pixels(r)?;
        // The last one's next is 0. Going only forward also ends a chain that loops.
        if directory.next <= start {
            return Ok(());
        }
        start = directory.next;
    }
}

/// One page.
struct Directory<'a> {
    entries: Vec<Entry<'a>>,
    /// The offset of the next.
    next: u32,
}

impl<'a> Directory<'a> {
    fn read(mut r: Reader<'a>) -> Parsed<Self> {
        let count = usize::from(r.read::<u16>("entries")?);
        let mut list = r.take("directory", count * ENTRY_BYTES)?;
        let mut entries = Vec::new();
        while !list.is_done() {
            r.log.count_block(list.rest_span())?;
            entries.extend(read_entry(list.split(ENTRY_BYTES))?);
        }
        Ok(Self { entries, next: r.read("offset of the next directory")? })
    }

    fn find(&self, tag: u16) -> Option<Entry<'a>> {
        self.entries.iter().copied().find(|entry| entry.tag == tag)
    }

    fn picture(&self) -> Option<Picture> {
        let mut widths = self.find(tag::WIDTH)?;
        let span = widths.values.rest_span();
        let width = widths.next()?;
        let height = self.find(tag::HEIGHT)?.next()?;
        let map = self.find(tag::COLOUR_MAP).map(|entry| entry.values);
        let colours = map.and_then(|map| Colours::new(map.rest_span(), Layout::Planes(map.endian)));
        Some(Picture { width, height, span, colours })
    }

    fn skip_pixels(&self, r: &Reader) -> Parsed<()> {
        if let Some(offsets) = self.find(tag::STRIP_OFFSETS).or(self.find(tag::TILE_OFFSETS))
            && let Some(lengths) = self.find(tag::STRIP_LENGTHS).or(self.find(tag::TILE_LENGTHS))
        {
            for (offset, length) in offsets.zip(lengths) {
                let mut strip = from(r, offset, "strip of pixels")?;
                r.log.count_block(strip.rest_span())?;
                skip(&mut strip, "strip of pixels", length.into())?;
            }
        }
        Ok(())
    }
}

/// A reader of the file from `offset`, where `name` should be.
fn from<'a>(r: &Reader<'a>, offset: u32, name: &str) -> Parsed<Reader<'a>> {
    let offset = offset as usize;
    if offset > r.file.len() {
        return Err(r.cut(format!("The file ends before the {name}, at byte {}.", grouped(offset))));
    }
    Ok(r.within(Span::from(offset..r.file.len())))
}

/// Nothing, for a private tag or an unknown type.
fn read_entry(mut r: Reader<'_>) -> Parsed<Option<Entry<'_>>> {
    let _entry = r.group("entry", ENTRY_BYTES);
    let tag = r.read("tag")?;
    let unit: usize = match r.read::<u16>("type")? {
        _ if tag >= tag::FIRST_PRIVATE => return Ok(None),
        1 | 2 | 6 | 7 => 1,
        3 | 8 => 2,
        4 | 9 | 11 => 4,
        5 | 10 | 12 => 8,
        _ => return Ok(None),
    };
    let bytes = unit.saturating_mul(r.read::<u32>("count")? as usize);
    let mut holder = r;
    if bytes <= 4 {
        r.bytes("values", 4)?;
    } else {
        let offset = r.read("offset of the values")?;
        holder = from(&r, offset, "values of a tag")?;
    }
    Ok(Some(Entry { tag, unit, values: holder.take("values of a tag", bytes)? }))
}
