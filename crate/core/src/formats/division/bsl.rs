//! `DIV-BSL2`: up to six 4-bit pictures that share one array of 32-bit words.

use super::links::undescribed_slice;
use crate::{
    asset::{Fact, Kind, Outline, Part},
    base::{
        Code, Span, Spanned,
        words::{counted, listed},
    },
    formats::{
        Content, Format, Outlined,
        images::{Raster, Reading, Size, Style},
    },
    image::{CLEAR, Rgba, convert, grey},
    prelude::*,
    read::{Detail, Parsed, Reader},
};

const SIGNATURE: &[u8] = b"DIV-BSL2";

pub static BSL: Format = Format {
    name: "BSL",
    kind: Kind::Image,
    extensions: &["bsl"],
    recognise: |head, _| head.starts_with(SIGNATURE),
    read: Some(read),
};

/// The lowest bit of each grey slice. Within a byte, the even slice has the high nibble.
const SLICE_BITS: [u8; 6] = [12, 8, 20, 16, 28, 24];
const RGB444: u8 = 7;
const RGBA4444: u8 = 8;
const SLICE_TYPES: [u8; 8] = [0, 1, 2, 3, 4, 5, RGB444, RGBA4444];
/// A slice's white, and RGBA4444's full alpha.
pub const WHITE: u8 = 0xF0;

/// The grey slices that a slice type reads, in channel order; none for a type that is not described.
pub fn grey_slices(slice_type: u8) -> &'static [u8] {
    match slice_type {
        0..=5 => core::slice::from_ref(&SLICE_TYPES[usize::from(slice_type)]),
        RGB444 => &[5, 4, 3],
        RGBA4444 => &[5, 4, 3, 2],
        _ => &[],
    }
}

struct Entry {
    slice_type: i32,
    name: Spanned<String>,
}

struct Bsl {
    size: Size,
    depth: i32,
    /// It only labels slices: any slice can be read, whatever it lists.
    directory: Vec<Entry>,
    start: usize,
}

fn read(mut r: Reader) -> Parsed<Content> {
    let header = r.group("header", 24);
    r.signature("a BSL", SIGNATURE)?;
    let sides = [r.read::<i32>("width")?, r.read("height")?].map(i64::from);
    let depth: i32 = r.read("bits per slice")?;
    if depth != 4 {
        r.log.report(
            Code::BadValue,
            r.behind(4),
            format!("The depth is {depth}. Only 4 is described, so it is read as 4."),
        );
    }
    let table_bytes = r.read::<u32>("directory length")? as usize;
    drop(header);

    let size = Size::checked(&r, Span::at(8, 8), sides, r.rest().len() / 4)?;
    let mut directory = Vec::new();
    let _ = read_directory(r.take("directory", table_bytes)?, &mut directory);
    let bsl = Bsl { size, depth, directory, start: r.offset() };
    if r.log.detail >= Detail::Checked {
        size.check_plain(&mut r, "texel words", 4);
        bsl.check(r);
    }
    Ok(Content::Raster(Box::new(bsl)))
}

fn read_directory(mut r: Reader, directory: &mut Vec<Entry>) -> Parsed<()> {
    if r.is_done() {
        return Ok(());
    }
    let _directory = r.group("directory", r.rest().len());
    for _ in 0..r.read::<u32>("entries")? {
        r.log.count_block(r.rest_span())?;
        let entry =
            r.group("entry", { r }.next::<u32>().map_or(0, |length| (length as usize).saturating_add(4)));
        let length = r.read::<u32>("length")? as usize;
        let mut record = r.take("directory entry", length)?;
        let slice_type: i32 = record.read("slice type")?;
        if grey_slices(u8::try_from(slice_type).unwrap_or(u8::MAX)).is_empty() {
            r.log.report(Code::NotDescribed, record.behind(4), undescribed_slice(slice_type.into()));
        }
        let name = record.text("name", record.rest().len())?;
        entry.label(&name.value);
        directory.push(Entry { slice_type, name });
    }
    Ok(())
}

impl Bsl {
    fn words<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        Span::at(self.start, self.size.count() * 4).of(file)
    }

    fn check(&self, after: Reader) {
        let words = self.words(after.file).as_chunks::<4>().0;
        if let Some(first) = words.iter().position(|word| word[0] != 0) {
            let count = counted(words.iter().filter(|word| word[0] != 0).count(), "word");
            let message =
                format!("The pad byte is not zero in {count}. It may hold data that no slice shows.");
            after.log.report(Code::PadByte, Span::at(self.start + first * 4, 1), message);
        }
        if !after.is_done() {
            let message = format!("The texels are followed by {}.", counted(after.rest().len(), "more byte"));
            after.log.report(Code::TrailingBytes, after.rest_span(), message);
        }
    }

    fn entries(&self, slice_type: u8) -> impl Iterator<Item = &Entry> {
        self.directory.iter().filter(move |entry| entry.slice_type == i32::from(slice_type))
    }
}

fn slices_of(reading: Reading) -> &'static [u8] {
    grey_slices(if let Reading::Slice(slice_type) = reading { slice_type } else { 0 })
}

impl Raster for Bsl {
    fn size(&self) -> Size {
        self.size
    }

    fn draw(&self, file: &[u8], style: &Style, out: &mut [Rgba]) -> bool {
        let (words, slices) = (self.words(file), slices_of(style.reading));
        if style.reading == Reading::PadRgb {
            convert::packed(words, 4, [1, 2, 3, convert::FULL], out);
        } else {
            let (mut bits, mut levels) = ([0; 4], [[0; 16]; 4]);
            for nibble in 0..16 {
                let level = nibble as u8 * 16;
                let colour = match (slices.len(), &style.shades) {
                    (1, Some(shades)) => shades[nibble],
                    (4, _) => [level; 4],
                    _ => grey(level),
                };
                levels.iter_mut().zip(colour).for_each(|(levels, level)| levels[nibble] = level);
            }
            for (bit, &slice) in bits.iter_mut().zip(slices.iter().cycle()) {
                *bit = SLICE_BITS[usize::from(slice)];
            }
            convert::nibbles(words, bits, &levels, out);
        }
        out[words.len() / 4..].fill(CLEAR);
        words.len() / 4 == out.len()
    }

    fn trace(&self, file: &[u8], reading: Reading, x: usize, y: usize) -> Option<Vec<Fact>> {
        let span = Span::at(self.start + (y * self.size.width + x) * 4, 4);
        let word = u32::from_le_bytes(*span.of(file).first_chunk()?);
        let mut steps =
            vec![Fact::offset("File offset", span), Fact::new("Word", format!("0x{word:08X}")).at(span)];
        if reading == Reading::PadRgb {
            steps[1].marked.extend(2..8);
            return Some(steps);
        }
        let slices = slices_of(reading);
        for (&slice, channel) in slices.iter().zip(["Red", "Green", "Blue", "Alpha"]) {
            let bit = usize::from(SLICE_BITS[usize::from(slice)]);
            let (nibble, byte) = ((word >> bit & 15) as u8, Span::at(span.start + bit / 8, 1));
            steps[1].marked.push(9 - bit / 4);
            let label = if slices.len() == 1 { "Nibble" } else { channel };
            steps.push(
                Fact::new(label, format!("{nibble:X} (slice {slice}, bits {bit}–{})", bit + 3)).at(byte),
            );
            if slices.len() == 1 {
                steps.push(
                    Fact::new("Grey", format!("0x{0:02X} ({0})", nibble << 4)).coloured(grey(nibble << 4)),
                );
            }
        }
        Some(steps)
    }

    fn offers(&self, reading: Reading) -> bool {
        matches!(reading, Reading::Usual | Reading::Slice(_) | Reading::PadRgb)
            && !slices_of(reading).is_empty()
    }
}

impl Outlined for Bsl {
    fn outline(&self, outline: &mut Outline) {
        for slice_type in SLICE_TYPES {
            let entry = self.entries(slice_type).next();
            let span = entry.map_or(Span::at(self.start, 0), |entry| entry.name.span);
            let part =
                outline.define(Kind::Slice, slice_type.into(), Reading::Slice(slice_type).name(), span);
            // Only the directory shows that a slice holds anything.
            if entry.is_some() {
                part.meant_for = &[Kind::Library, Kind::Model];
            }
        }
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        let mut facts = vec![self.size.fact(Span::at(8, 8))];
        if part.kind != Kind::Slice {
            facts.push(Fact::new("Depth", format!("{} bits a slice", self.depth)).at(Span::at(16, 4)));
            facts.push(
                Fact::new("Directory", counted(self.directory.len(), "entry")).at(Span::from(24..self.start)),
            );
            return facts;
        }
        let bits = grey_slices(part.index as u8).iter().map(|&slice| SLICE_BITS[usize::from(slice)]);
        facts.push(Fact::new("Bits", listed(bits.map(|bit| format!("{bit}–{}", bit + 3)))));
        let names = self.entries(part.index as u8);
        facts.extend(names.map(|entry| Fact::new("Directory name", &*entry.name.value).at(entry.name.span)));
        facts
    }
}
