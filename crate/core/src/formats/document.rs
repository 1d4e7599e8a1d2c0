//! One file, read by the format that it is in.

use core::any::Any;

use super::registry;
use crate::{
    asset::{
        Asset, Contender, Content, Fact, Format, Outline, Part, PartId, Search, Support,
        raster::{ColourTable, Palette, Raster, Reading, Style},
    },
    base::{Code, Finding, Key, Span, limits, path},
    image::{Canvas, Image},
    prelude::*,
    read::{Detail, Log, Reader, Structure},
};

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

    /// Every field of a file, with its bytes.
    pub fn structure(path: &str, file: &[u8]) -> Structure {
        let log = Log::new(path, Detail::Fields);
        let document = Self::read_into(&log, file);
        log.take_structure(file.len(), document.format.is_text && document.content.is_some())
    }

    fn read_into(log: &Log, file: &[u8]) -> Self {
        let format = Format::of(log.path(), file);
        let content = read_content(format, Reader::new(file, log));
        if log.detail >= Detail::Checked {
            check_extension(format, log);
        }
        Self { format, content, findings: log.take_findings() }
    }

    pub fn asset(&self) -> Option<&dyn Asset> {
        self.content.as_deref()
    }

    /// The content as its own format's type, for reports that are about that format.
    pub fn content_as<T: Asset>(&self) -> Option<&T> {
        let asset: &dyn Any = self.asset()?;
        asset.downcast_ref()
    }

    pub fn raster(&self) -> Option<&dyn Raster> {
        self.asset()?.raster()
    }

    pub fn colour_table(&self) -> Option<&dyn ColourTable> {
        self.asset()?.colour_table()
    }

    /// The colours that its indices are drawn in, whoever decodes them.
    pub fn palette(&self, file: &[u8], reading: Reading) -> Option<Palette> {
        match self.raster() {
            Some(raster) => raster.palette(file, reading),
            None => Some(self.colour_table()?.palette(file)),
        }
    }

    /// The format as reports name it, which is `unknown` for an impostor.
    pub fn format_name(&self) -> &'static str {
        let is_impostor = |finding: &Finding| matches!(finding.code, Code::Unrecognised | Code::Empty);
        match self.asset() {
            Some(asset) => asset.variety().unwrap_or(self.format.name),
            None if self.findings.iter().any(is_impostor) => Format::UNKNOWN.name,
            None => self.format.name,
        }
    }

    pub fn outline(&self) -> Outline {
        let mut outline = Outline::new(self.format.kind);
        if let Some(asset) = self.asset() {
            asset.outline(&mut outline);
        }
        outline.aliases.extend(self.format.alias.map(Key::of));
        if let Some(raster) = self.raster() {
            outline.palette_len = raster.palette_len();
            outline.is_indexed = raster.is_indexed();
        } else if let Some(table) = self.colour_table() {
            outline.palette_len = table.count();
            outline.is_indexed = true;
        }
        outline.part_mut(PartId::WholeFile).meant_for = self.format.meant_for;
        outline
    }

    /// The search in which it competes with other files of its name.
    pub fn search(&self, path: &str) -> Option<&'static Search> {
        registry::contest_of(Contender {
            path,
            kind: self.format.kind,
            format: self.format.name,
            is_sound: true,
        })
    }

    pub fn facts(&self, part: &Part) -> Vec<Fact> {
        self.asset().map(|asset| asset.facts(part)).unwrap_or_default()
    }

    pub fn facts_at(&self, part: &Part, frame: Option<i32>) -> Vec<Fact> {
        match self.asset().zip(frame) {
            Some((asset, frame)) => asset.facts_at(part, frame),
            None => self.facts(part),
        }
    }

    /// Decodes a file of pixels into `image`, reusing its memory.
    pub fn draw_into(
        &self,
        path: &str,
        file: &[u8],
        style: &Style,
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
        image.width = size.width;
        image.height = size.height;
        image.complete = raster.paint(file, style, &mut Canvas::whole(size.width, &mut image.pixels));
        Ok(())
    }

    /// Why the file cannot serve as `wanted`: its first error, or else what it is instead.
    pub fn refusal(&self, path: &str, wanted: &str) -> Finding {
        let is_unsupported = |finding: &Finding| finding.code == Code::NotDescribed && self.content.is_none();
        if let Some(error) =
            self.findings.iter().find(|finding| finding.is_error() || is_unsupported(finding))
        {
            return error.clone();
        }
        let message = if *self.format == Format::UNKNOWN {
            "The content is in no format that Texeltrace knows.".to_owned()
        } else {
            format!("This {} file cannot be read as {wanted}.", self.format.name)
        };
        Finding::new(Code::Unrecognised, path, Span::default(), None, message)
    }
}

fn read_content(format: &Format, reader: Reader) -> Option<Content> {
    let Reader { file, log, .. } = reader;
    // Files such as .gitkeep are meant to be empty.
    let is_marker = *format == Format::UNKNOWN && path::is_hidden(log.path());
    if file.is_empty() && !is_marker {
        log.report(Code::Empty, Span::default(), "The file is empty.".to_owned());
        return None;
    }
    match format.support {
        Support::Decoded(read) | Support::Framed(read) => {
            log.within(Span::default(), file.len(), limits::FILE_BYTES as usize, "bytes in the file").ok()?;
            read(reader).ok()
        }
        Support::Recognised(report) => {
            report(format, &reader);
            None
        }
    }
}

/// Reports an extension that claims another format than the content is in.
fn check_extension(format: &Format, log: &Log) {
    let Some(claimed) = Format::by_extension(log.path()) else { return };
    if format.has_extension(path::extension(log.path())) {
        return;
    }
    let is_lost = claimed.needs_whole_file() && claimed.kind != format.kind && !format.is_decoded();
    let code = if is_lost { Code::Unrecognised } else { Code::Misnamed };
    let message = format!("The extension says {}, but the content is {}.", claimed.name, format.name);
    log.report(code, Span::default(), message);
}
