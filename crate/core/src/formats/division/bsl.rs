//! `DIV-BSL2`: up to six 4-bit pictures that share one array of 32-bit words.

use super::links::undescribed_slice;
use crate::{
    asset::{
        Asset, Caption, Content, Fact, Format, Heading, Kind, Outline, Part, Sheet, Show, Support, Value,
        raster::{Raster, Reading, Size, Style, Trace},
    },
    base::{
        Code, Span, Spanned,
        words::{counted, listed},
    },
    image::{CLEAR, Canvas, convert, grey},
    prelude::*,
    read::{Detail, Parsed, Reader},
};

const SIGNATURE: &[u8] = b"DIV-BSL2";

pub static BSL: Format = Format {
    name: "BSL",
    extensions: &["bsl"],
    recognise: |head, _| head.starts_with(SIGNATURE),
    support: Support::Decoded(read),
    ..Format::MAP
};

/// The lowest bit of each grey slice. Within a byte, the even slice has the high nibble.
const SLICE_BITS: [u8; 6] = [12, 8, 20, 16, 28, 24];
const RGB444: u8 = 7;
pub const RGBA4444: u8 = 8;
const SLICE_TYPES: [u8; 8] = [0, 1, 2, 3, 4, 5, RGB444, RGBA4444];
/// A slice's white, and RGBA4444's full alpha.
pub const WHITE: u8 = 0xF0;

/// The grey slices that a slice type reads, in channel order; none for a type that is not described.
fn grey_slices(slice_type: u8) -> &'static [u8] {
    match slice_type {
        0..=5 => core::slice::from_ref(&SLICE_TYPES[usize::from(slice_type)]),
        RGB444 => &[5, 4, 3],
        RGBA4444 => &[5, 4, 3, 2],
        _ => &[],
    }
}

const SHEET: Sheet = Sheet::of(&[Heading { title: "Slices", kind: Kind::Slice, caption: Caption::Users }]);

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
    Ok(Box::new(bsl))
}

fn read_directory(mut r: Reader, directory: &mut Vec<Entry>) -> Parsed<()> {
    if r.is_done() {
        return Ok(());
    }
    let _directory = r.group("directory", r.rest().len());
    for _ in 0..r.read::<u32>("entries")? {
        r.log.count_block(r.rest_span())?;
        let mut ahead = r;
        let claimed_length = ahead.next::<u32>().map_or(0, |length| (length as usize).saturating_add(4));
        let entry = r.group("entry", claimed_length);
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

/// The lowest bit of the nibble that feeds each of red, green, blue and alpha.
fn channel_bits(slices: &[u8]) -> [u8; 4] {
    core::array::from_fn(|channel| SLICE_BITS[usize::from(slices[channel % slices.len()])])
}

/// For each of red, green, blue and alpha, what each nibble becomes.
fn channel_levels(slices: &[u8], style: &Style) -> [[u8; 16]; 4] {
    let colour_of = |nibble: usize| {
        let level = nibble as u8 * 16;
        match (slices.len(), &style.shades) {
            (1, Some(shades)) => shades[nibble],
            (4, _) => [level; 4],
            _ => grey(level),
        }
    };
    core::array::from_fn(|channel| core::array::from_fn(|nibble| colour_of(nibble)[channel]))
}

/// One slice's four bits of a word.
struct Nibble {
    slice: u8,
    bit: usize,
    value: u8,
}

impl Nibble {
    fn of(word: u32, slice: u8) -> Self {
        let bit = usize::from(SLICE_BITS[usize::from(slice)]);
        Self { slice, bit, value: (word >> bit & 15) as u8 }
    }

    /// Its position in the text of its word, which starts with `0x`.
    fn digit(&self) -> usize {
        9 - self.bit / 4
    }

    fn step(&self, label: &str, word: Span) -> Fact {
        let Self { slice, bit, value } = *self;
        let step =
            Fact::new(label, format!("{value:X}")).noting(format!("slice {slice}, bits {bit}–{}", bit + 3));
        step.at(Span::at(word.start + bit / 8, 1))
    }

    fn level(&self) -> u8 {
        self.value << 4
    }

    fn grey_step(&self) -> Fact {
        let level = self.level();
        Fact::new("Grey", format!("0x{level:02X} ({level})")).coloured(grey(level)).noting("× 16")
    }
}

impl Raster for Bsl {
    fn size(&self) -> Size {
        self.size
    }

    fn paint(&self, file: &[u8], style: &Style, canvas: &mut Canvas) -> bool {
        let all_words = self.words(file);
        let slices = slices_of(style.reading);
        let bits = channel_bits(slices);
        let levels = channel_levels(slices, style);
        for (start, out) in canvas.stretches() {
            let words = Span::at(start * 4, out.len() * 4).of(all_words);
            if style.reading == Reading::PadRgb {
                convert::packed(words, 4, [1, 2, 3, convert::FULL], out);
            } else {
                convert::nibbles(words, bits, &levels, out);
            }
            out[words.len() / 4..].fill(CLEAR);
        }
        all_words.len() / 4 == self.size.count()
    }

    fn trace(&self, file: &[u8], style: &Style, x: usize, y: usize) -> Option<Trace> {
        let reading = style.reading;
        let span = Span::at(self.start + (y * self.size.width + x) * 4, 4);
        let bytes @ [_, red, green, blue] = *span.of(file).first_chunk()?;
        let word = u32::from_le_bytes(bytes);
        let word_step = |marked| Fact { marked, ..Fact::new("Word", Value::Word(word)).at(span) };
        let mut trace = Trace::default();
        trace.push(Fact::offset("File offset", span));
        if reading == Reading::PadRgb {
            trace.push(word_step((2..8).collect()));
            trace
                .push(Fact::pixel("Colour", [red, green, blue, u8::MAX]).noting("its bytes, from the right"));
            return Some(trace);
        }
        let nibbles: Vec<_> = slices_of(reading).iter().map(|&slice| Nibble::of(word, slice)).collect();
        trace.push(word_step(nibbles.iter().map(Nibble::digit).collect()));
        if let [nibble] = &nibbles[..] {
            trace.push(nibble.step("Nibble", span));
            trace.push(nibble.grey_step());
            return Some(trace);
        }
        let mut pixel = [u8::MAX; 4];
        for (channel, nibble) in nibbles.iter().enumerate() {
            trace.push(nibble.step(["Red", "Green", "Blue", "Alpha"][channel], span));
            pixel[channel] = nibble.level();
        }
        trace.push(Fact::pixel("Colour", pixel).noting("each × 16"));
        Some(trace)
    }

    fn offers(&self, reading: Reading) -> bool {
        matches!(reading, Reading::Usual | Reading::Slice(_) | Reading::PadRgb)
            && !slices_of(reading).is_empty()
    }
}

impl Asset for Bsl {
    fn raster(&self) -> Option<&dyn Raster> {
        Some(self)
    }

    fn outline(&self, outline: &mut Outline) {
        for slice_type in SLICE_TYPES {
            let entry = self.entries(slice_type).next();
            let span = entry.map_or(Span::at(self.start, 0), |entry| entry.name.span);
            let reading = Reading::Slice(slice_type);
            let part = outline.define(Kind::Slice, slice_type.into(), reading.name(), span);
            part.reading = reading;
            // Only the directory shows that a slice holds anything.
            if let Some(entry) = entry {
                part.meant_for = &[Kind::Library, Kind::Model];
                outline.set_label(&entry.name.value);
            }
        }
    }

    fn show(&self, part: &Part) -> Show {
        if part.kind == Kind::Slice { Show::Picture } else { Show::Sheet(SHEET) }
    }

    fn facts(&self, part: &Part) -> Vec<Fact> {
        let mut facts = vec![self.size.fact(Span::at(8, 8))];
        if part.kind != Kind::Slice {
            facts.push(Fact::new("Depth", format!("{} bits a slice", self.depth)).at(Span::at(16, 4)));
            facts.push(
                Fact::new("Directory", Value::Quantity(self.directory.len(), "entry"))
                    .at(Span::from(24..self.start)),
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
