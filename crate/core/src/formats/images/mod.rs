//! Files of pixels: what they have in common, and the three public formats.

pub mod foreign;
pub mod pcx;
pub mod sgi;
pub mod tga;

use super::Outlined;
use crate::{
    asset::Fact,
    base::{
        Code, Span, limits,
        words::{counted, grouped, hex},
    },
    image::Rgba,
    prelude::*,
    read::{Parsed, Reader},
};

/// One way of reading a file's pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Reading {
    /// The picture as the file means it; for a BSL, slice 0.
    #[default]
    Usual,
    /// A BSL slice type: 0 to 5 for grey, 7 for RGB444, 8 for RGBA4444.
    Slice(u8),
    /// A BSL's words as `[pad,R,G,B]`. That reading is wrong, and serves to recognise ports that use it.
    PadRgb,
    /// A PCX of up to 16 colours in the EGA's default colours, for when its own palette is junk.
    EgaPalette,
    /// A TGA's alpha as stored, even if that hides every pixel.
    StoredAlpha,
}

impl Reading {
    const NAMED: [(&str, Self); 12] = [
        ("", Self::Usual),
        ("0", Self::Slice(0)),
        ("1", Self::Slice(1)),
        ("2", Self::Slice(2)),
        ("3", Self::Slice(3)),
        ("4", Self::Slice(4)),
        ("5", Self::Slice(5)),
        ("rgb444", Self::Slice(7)),
        ("rgba4444", Self::Slice(8)),
        ("pad-rgb", Self::PadRgb),
        ("ega", Self::EgaPalette),
        ("stored-alpha", Self::StoredAlpha),
    ];

    /// The word that [`str::parse`] takes for this reading.
    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, reading)| *reading == self).map_or("unknown", |(name, _)| name)
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Usual | Self::Slice(_) => "As the file means it",
            Self::PadRgb => "Diagnostic: old [pad,R,G,B] reading",
            Self::EgaPalette => "Default EGA colours",
            Self::StoredAlpha => "Alpha as stored",
        }
    }
}

impl core::str::FromStr for Reading {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "6" => Err("slice type 6 (BILINEAR) is not described, so it cannot be drawn"),
            "7" => Ok(Self::Slice(7)),
            "8" => Ok(Self::Slice(8)),
            _ => (Self::NAMED
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word))
                .map(|(_, reading)| *reading))
            .ok_or("a slice is 0 to 5, rgb444 or rgba4444; other readings are pad-rgb, ega and stored-alpha"),
        }
    }
}

/// A reading, with the colours of a grey slice's sixteen levels where a material gives it some.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub reading: Reading,
    pub shades: Option<[Rgba; 16]>,
}

impl From<Reading> for Style {
    fn from(reading: Reading) -> Self {
        Self { reading, shades: None }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// Checks a header's claim before anything is allocated for it.
    /// `most` is how many pixels the bytes after the header could hold at best.
    pub fn checked(reader: &Reader, span: Span, [width, height]: [i64; 2], most: usize) -> Parsed<Self> {
        if width <= 0 || height <= 0 {
            let message = format!("The size is {width} × {height}, so there are no pixels.");
            return Err(reader.log.report(Code::Malformed, span, message));
        }
        let count = usize::try_from(width.saturating_mul(height)).unwrap_or(usize::MAX);
        reader.log.within(span, count, limits::PIXELS, "pixels in the image")?;
        // A cut file is worth showing; a few bytes that claim a vast canvas are not.
        if count > 1 << 20 && count / 64 > most {
            let size = counted(reader.file.len(), "byte");
            let message = format!("The file ends after {size}, far too soon for {width} × {height} pixels.");
            return Err(reader.log.report(Code::Truncated, span, message));
        }
        Ok(Self { width: width as usize, height: height as usize })
    }

    pub fn count(self) -> usize {
        self.width * self.height
    }

    pub fn fact(self, span: Span) -> Fact {
        Fact::new("Size", format!("{} × {}", self.width, self.height)).at(span)
    }

    /// Reports that the file ends with only `rows` of the image whole.
    pub fn report_cut(self, reader: &Reader, rows: usize) {
        let (rows, height) = (grouped(rows), counted(self.height, "row"));
        let message = format!("The file ends inside the pixels, after {rows} of {height}.");
        reader.log.report(Code::Truncated, Span::at(reader.file.len(), 0), message);
    }

    /// Records an unpacked array of pixels, `unit` bytes each, and reports it if it is cut.
    pub fn check_plain(self, reader: &mut Reader, name: &str, unit: usize) {
        let stored = reader.split(self.count() * unit).rest_span();
        reader.log.field(name, stored, || {
            format!("{} × {}, {} each", self.width, self.height, counted(unit, "byte"))
        });
        if stored.len() < self.count() * unit {
            self.report_cut(reader, stored.len() / (self.width * unit));
        }
    }
}

pub(crate) trait Raster: Outlined {
    fn size(&self) -> Size;

    /// Writes every pixel of `out`, and returns whether the file held them all.
    fn draw(&self, file: &[u8], style: &Style, out: &mut [Rgba]) -> bool;

    /// Tells how the file gives the pixel at `x`, `y`, or nothing if it ends before that.
    fn trace(&self, file: &[u8], reading: Reading, x: usize, y: usize) -> Option<Vec<Fact>>;

    /// Whether the file can be read that way.
    fn offers(&self, reading: Reading) -> bool {
        reading == Reading::Usual
    }

    fn palette(&self, _file: &[u8], _: Reading) -> Option<Palette> {
        None
    }
}

/// Colours by index, and where the file keeps them.
#[derive(Clone, PartialEq)]
pub(crate) struct Palette {
    pub colours: [Rgba; 256],
    pub count: usize,
    /// The bytes of entry 0, which the others follow; absent for colours that the file does not store.
    pub first: Option<Span>,
}

impl Palette {
    pub fn black(count: usize, first: Option<Span>) -> Self {
        Self { colours: [[0, 0, 0, 255]; 256], count, first }
    }

    pub fn new(count: usize, first: Option<Span>, colour: &dyn Fn(usize) -> Rgba) -> Self {
        let mut palette = Self::black(count, first);
        for (index, entry) in palette.colours.iter_mut().enumerate().take(count) {
            *entry = colour(index);
        }
        palette
    }

    pub fn span(&self, index: usize) -> Option<Span> {
        self.first
            .filter(|_| index < self.count)
            .map(|first| Span::at(first.start + index * first.len(), first.len()))
    }

    /// The steps from an index to its colour.
    pub fn trace(&self, index: u8) -> [Fact; 2] {
        let index = usize::from(index);
        let entry = Fact { span: self.span(index), ..Fact::pixel("Palette entry", self.colours[index]) };
        [Fact::new("Index", index.to_string()), entry]
    }
}

/// The steps that find a stored value: where it is, and what is there.
pub(crate) fn stored(label: &str, file: &[u8], span: Span, in_run: bool) -> Option<[Fact; 2]> {
    let bytes = hex(file.get(span.start..span.end)?);
    let value = if in_run { format!("{bytes}, repeated by a run") } else { bytes };
    Some([Fact::offset("File offset", span), Fact::new(label, value).at(span)])
}
