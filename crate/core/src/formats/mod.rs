//! The formats, and how a file's content picks one.
//!
//! To add a format, write a module that defines a [`Format`] and add it to [`SIGNED`].

mod archives;
pub(crate) mod division;
pub(crate) mod images;
pub(crate) mod lightwave;
pub mod zip;

use self::images::foreign;
use crate::{
    asset::{Contender, Fact, Kind, Outline, Part, PartId, Search},
    base::{Code, Finding, Key, Span, limits, path},
    image::Image,
    prelude::*,
    read::{Detail, Log, Parsed, Reader, Structure},
};

/// Formats that have a signature.
static SIGNED: &[&Format] = &[
    &division::bsl::BSL,
    &division::vtx::VTX,
    &division::biz::BGF,
    &division::biz::BMF,
    &lightwave::LWO,
    &images::sgi::SGI,
    &images::pcx::PCX,
    &foreign::PNG,
    &foreign::JPEG,
    &foreign::BMP,
    &foreign::TIFF,
    &foreign::IFF,
    &foreign::GIF,
    &foreign::PSD,
];

/// Formats that have none, and are known by looking plausible.
static UNSIGNED: &[&Format] =
    &[&division::gim::GIM, &division::gat::GAT, &division::settings::MOD, &images::tga::TGA];

/// Every format, in the order that they are tried.
fn formats() -> impl Iterator<Item = &'static Format> {
    SIGNED.iter().copied().chain(&archives::ALL).chain(UNSIGNED.iter().copied())
}

/// How many bytes from the start of a file are enough to recognise it.
pub const HEAD_BYTES: usize = 4096;

/// A file format.
#[derive(Debug)]
pub struct Format {
    /// Its short name, such as `BSL`.
    pub name: &'static str,
    /// What its files are.
    pub kind: Kind,
    /// Its usual extensions, in lower case.
    pub extensions: &'static [&'static str],
    pub(crate) recognise: fn(head: &[u8], path: &str) -> bool,
    /// Absent for formats that are only recognised, such as archives.
    pub(crate) read: Option<fn(Reader) -> Parsed<Content>>,
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

static UNKNOWN: Format =
    Format { name: "unknown", kind: Kind::Other, extensions: &[], recognise: |_, _| false, read: None };

impl Format {
    /// The format of a file that starts with `head`. The extension only settles what content cannot.
    ///
    /// ```
    /// assert_eq!(texeltrace::Format::of("RENAMED.TGA", b"DIV-BSL2").name, "BSL");
    /// ```
    pub fn of(path: &str, head: &[u8]) -> &'static Self {
        let head = &head[..head.len().min(HEAD_BYTES)];
        let by_content = formats().find(|format| (format.recognise)(head, path));
        by_content.or_else(|| Self::by_extension(path)).unwrap_or(&UNKNOWN)
    }

    /// The format that a path's extension claims.
    pub fn by_extension(path: &str) -> Option<&'static Self> {
        let extension = path::extension(path);
        formats().find(|format| format.has_extension(extension))
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Whether the core reads such files to their end. Of any other, the first [`HEAD_BYTES`] are enough.
    pub fn needs_whole_file(&self) -> bool {
        self.read.is_some()
    }

    /// Whether the core decodes their content. Of a PNG or JPEG, it checks only the framing.
    pub fn is_decoded(&self) -> bool {
        self.read.is_some() && !foreign::FRAMED.contains(&self)
    }
}

/// What every format's content can do.
pub(crate) trait Outlined {
    /// Lists what the file defines and names.
    fn outline(&self, _: &mut Outline) {}

    /// Describes a part of the outline.
    fn facts(&self, part: &Part) -> Vec<Fact>;
}

/// The typed content of a file. It holds offsets, not bytes, so it outlives them.
pub(crate) enum Content {
    Raster(Box<dyn images::Raster>),
    /// A picture for the host to decode.
    Foreign(foreign::Picture),
    Records(division::biz::Records),
    Gauge(division::gim::Gauge),
    Table(division::gat::Table),
    Settings(division::settings::Settings),
    Object(Box<lightwave::Object>),
}

/// A file that has been read.
pub(crate) struct Document {
    pub format: &'static Format,
    /// Absent if nothing could be read, or if the format is only recognised.
    pub content: Option<Content>,
    pub findings: Vec<Finding>,
}

impl Document {
    pub fn read(path: &str, file: &[u8], detail: Detail) -> Self {
        Self::read_into(&Log::new(path, detail), file)
    }

    /// A file that is known only by its path.
    pub fn unread(path: &str) -> Self {
        Self { format: Format::of(path, &[]), content: None, findings: Vec::new() }
    }

    pub fn read_with_structure(path: &str, file: &[u8]) -> (Self, Structure) {
        let log = Log::new(path, Detail::Fields);
        let document = Self::read_into(&log, file);
        let is_text =
            matches!(document.content, Some(Content::Gauge(_) | Content::Table(_) | Content::Settings(_)));
        (document, log.take_structure(file.len(), is_text))
    }

    fn read_into(log: &Log, file: &[u8]) -> Self {
        let format = Format::of(log.path(), file);
        let content = read_content(format, Reader::new(file, log));
        let mut document = Self { format, content, findings: Vec::new() };
        if log.detail >= Detail::Checked
            && let Some(claimed) = Format::by_extension(log.path())
            && !format.has_extension(path::extension(log.path()))
        {
            let message = format!("The extension says {}, but the content is {}.", claimed.name, format.name);
            let lost = claimed.needs_whole_file() && claimed.kind != format.kind && !format.is_decoded();
            log.report(if lost { Code::Unrecognised } else { Code::Misnamed }, Span::default(), message);
        }
        document.findings = log.take_findings();
        document
    }

    /// The format as reports name it: the form type of an object, and `unknown` for an impostor.
    pub fn format_name(&self) -> &'static str {
        let is_impostor = |finding: &Finding| matches!(finding.code, Code::Unrecognised | Code::Empty);
        match &self.content {
            Some(Content::Object(object)) => object.form.name(),
            None if self.findings.iter().any(is_impostor) => UNKNOWN.name,
            _ => self.format.name,
        }
    }

    fn outlined(&self) -> Option<&dyn Outlined> {
        Some(match self.content.as_ref()? {
            Content::Raster(raster) => &**raster,
            Content::Foreign(picture) => picture,
            Content::Records(records) => records,
            Content::Gauge(gauge) => gauge,
            Content::Table(table) => table,
            Content::Settings(settings) => settings,
            Content::Object(object) => &**object,
        })
    }

    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(self.format.kind);
        if let Some(content) = self.outlined() {
            content.outline(&mut outline);
        }
        if self.format.kind == Kind::Table {
            outline.aliases.push(Key::of(division::searches::ANY_TABLE));
        }
        outline.palette_len = self.raster().map_or(0, |raster| raster.palette_len());
        outline.part_mut(PartId::WholeFile).meant_for = self.meant_for();
        outline
    }

    /// The kinds of file that should name this one.
    fn meant_for(&self) -> &'static [Kind] {
        match self.format.name {
            // No chain names a HUD bitmap.
            "PCX" => &[],
            "VTX" | "TGA" | "SGI" | "BSL" => &[Kind::Library, Kind::Object],
            _ if self.format.kind == Kind::Image => &[Kind::Object],
            _ => &[],
        }
    }

    /// The search in which it competes with other files of its name.
    pub fn search(&self, path: &str) -> Option<&'static Search> {
        let contender = Contender { path, kind: self.format.kind, format: self.format.name, is_sound: true };
        let searches = [&division::searches::LIBRARY, &division::searches::MAP, &lightwave::links::IMAGE];
        searches.into_iter().find(|search| (search.admits)(contender))
    }

    pub fn facts(&self, part: &Part) -> Vec<Fact> {
        self.outlined().map(|content| content.facts(part)).unwrap_or_default()
    }

    pub fn raster(&self) -> Option<&dyn images::Raster> {
        if let Some(Content::Raster(raster)) = &self.content { Some(&**raster) } else { None }
    }

    pub fn records(&self) -> Option<&division::biz::Records> {
        if let Some(Content::Records(records)) = &self.content { Some(records) } else { None }
    }

    pub fn gauge(&self) -> Option<&division::gim::Gauge> {
        if let Some(Content::Gauge(gauge)) = &self.content { Some(gauge) } else { None }
    }

    pub fn object(&self) -> Option<&lightwave::Object> {
        if let Some(Content::Object(object)) = &self.content { Some(object) } else { None }
    }

    /// Decodes a file of pixels into `image`, reusing its memory.
    pub fn draw_into(
        &self,
        path: &str,
        file: &[u8],
        style: &images::Style,
        image: &mut Image,
    ) -> Result<(), Finding> {
        let raster = self.raster().ok_or_else(|| self.refusal(path, "pixels"))?;
        if !raster.offers(style.reading) {
            return Err(self.refusal(path, &format!("slice or reading \"{}\"", style.reading.name())));
        }
        let size = raster.size();
        if image.pixels.len() < size.count() {
            // Zeroed memory comes faster from the allocator than from `resize`. The old is freed for it first.
            image.pixels = Vec::new();
            image.pixels = vec![[0; 4]; size.count()];
        }
        image.pixels.truncate(size.count());
        (image.width, image.height) = (size.width, size.height);
        image.complete = raster.draw(file, style, &mut image.pixels);
        Ok(())
    }

    /// Why the file cannot serve as `wanted`: its first error, or else what it is instead.
    pub fn refusal(&self, path: &str, wanted: &str) -> Finding {
        self.findings.iter().find(|finding| finding.is_error()).cloned().unwrap_or_else(|| {
            let message = match self.format.name {
                "unknown" => "The content is in no format that Texeltrace knows.".to_owned(),
                name => format!("This {name} file cannot be read as {wanted}."),
            };
            Finding::new(Code::Unrecognised, path, Span::default(), None, message)
        })
    }
}

fn read_content(format: &Format, reader: Reader) -> Option<Content> {
    let Reader { file, log, .. } = reader;
    // Files such as .gitkeep are meant to be empty.
    let is_marker = *format == UNKNOWN && path::is_hidden(log.path());
    if file.is_empty() && !is_marker {
        log.report(Code::Empty, Span::default(), "The file is empty.".to_owned());
        return None;
    }
    let Some(read) = format.read else {
        if format.kind == Kind::Image {
            foreign::check_signature(format, &reader);
        } else if archives::ALL.contains(format) {
            archives::report(format, &reader);
        }
        return None;
    };
    log.within(Span::default(), file.len(), limits::FILE_BYTES as usize, "bytes in the file").ok()?;
    read(reader).ok()
}
