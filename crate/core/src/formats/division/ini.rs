//! The INI dialect of GIM, GAT and MOD: caseless, with repeated keys kept in order, repeated
//! sections continued, and `//`, `;` and `#` comments.

use crate::{
    base::{
        Code, Span, limits,
        unicode::lowercase,
        words::{abridged, grouped, hex},
    },
    prelude::*,
    read::{Detail, Group, Line, Log, Parsed, Reader, Text},
};

/// One `key=value` line.
#[apply(plain_data)]
pub struct Setting {
    /// The section that it is in, in lower case.
    pub section: String,
    /// The key, as written.
    pub key: String,
    /// The value, without its comment or quotes.
    pub value: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The line's bytes.
    pub span: Span,
}

impl Setting {
    pub(super) fn report(&self, log: &Log, code: Code, message: String) {
        log.report_line(code, self.span, Some(self.line), message);
    }

    /// Whether a name in the value is short enough to use. One that is not is reported.
    pub(super) fn admits_name(&self, log: &Log, what: &str, name: &str) -> bool {
        let is_short_enough = name.len() <= limits::TEXT_BYTES;
        if !is_short_enough {
            self.report(log, Code::Limit, too_long(what, limits::TEXT_BYTES));
        }
        is_short_enough
    }

    /// The value's words or numbers.
    pub(super) fn items(&self) -> impl Iterator<Item = &str> {
        self.value.split([' ', '\t', ',']).filter(|item| !item.is_empty())
    }
}

/// The settings in the first bytes of a file, for recognising it.
pub fn peek(head: &[u8]) -> Vec<Setting> {
    if Text::is_binary(head) || !head.contains(&b'[') {
        return Vec::new();
    }
    read(Reader::new(head, &Log::new("", Detail::Values))).unwrap_or_default()
}

/// Whether the first bytes of a file are text that opens this section.
pub fn opens_section(head: &[u8], name: &str) -> bool {
    let is_header = |line: &[u8]| {
        let letters = line.iter().filter(|byte| byte.is_ascii_graphic()).map(u8::to_ascii_lowercase);
        let header = b"[".iter().chain(name.as_bytes()).chain(b"]").copied();
        letters.take(name.len() + 2).eq(header)
    };
    !Text::is_binary(head) && head.split(|byte| matches!(byte, b'\r' | b'\n')).any(is_header)
}

pub fn read(r: Reader) -> Parsed<Vec<Setting>> {
    let text = Text::new(r.file);
    if let Some(span) = text.first_binary() {
        let message = format!("This is not INI text: it holds the byte {}.", hex(span.of(r.file)));
        return Err(r.log.report(Code::Unrecognised, span, message));
    }
    if text.start > 0 {
        r.log.field("byte-order mark", Span::at(0, text.start), String::new);
    }
    let mut parser = Parser {
        log: r.log,
        section: Some(String::new()),
        group: None,
        settings: Vec::new(),
        first_stray: None,
    };
    for line in text.lines(r.log) {
        parser.read_line(line, &with_plain_spaces(&text, line));
    }
    parser.group = None;
    if text.bytes.len() < r.file.len() {
        r.log.field("DOS end-of-file mark", Span::at(text.bytes.len(), text.width), String::new);
    }
    parser.finish()
}

/// A line's text. Outside Unicode, the byte of a no-break space is more often a letter or half of one, and stays.
fn with_plain_spaces(text: &Text, line: Line) -> String {
    let written = text.decode(line.span);
    if written.is_ascii() || !text.is_unicode(line.span) {
        return written;
    }
    written.replace(char::is_whitespace, " ")
}

struct Parser<'a> {
    log: &'a Log<'a>,
    /// Empty before the first section, and absent within one that is left out.
    section: Option<String>,
    /// The section's row in the tree of fields.
    group: Option<Group<'a>>,
    settings: Vec<Setting>,
    /// The first line that was not understood.
    first_stray: Option<Line>,
}

impl Parser<'_> {
    fn read_line(&mut self, line: Line, written: &str) {
        let statement = without_comment(written).trim_ascii();
        if statement.is_empty() {
            let name = if written.trim_ascii().is_empty() { "blank line" } else { "comment" };
            self.log.field(name, line.whole, || abridged(written.trim_ascii()));
        } else if let Some((title, _)) = statement.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            self.open_section(line, title.trim_ascii());
        } else if let Some((key, value)) = statement.split_once(['=', ':']) {
            self.add_setting(line, key.trim_ascii(), unquoted(value.trim_ascii()));
        } else {
            self.report(
                line,
                Code::Syntax,
                format!("\"{}\" is neither a [section] nor a key=value.", abridged(statement)),
            );
            self.first_stray.get_or_insert(line);
        }
    }

    fn open_section(&mut self, line: Line, title: &str) {
        self.group = None;
        if title.len() > limits::SECTION_BYTES {
            self.section = None;
            return self.report(line, Code::Limit, too_long("section", limits::SECTION_BYTES));
        }
        let section = lowercase(title);
        self.group = Some(self.log.open_ended_group(&format!("[{section}]"), line.whole));
        self.log.field("section", line.whole, || section.clone());
        self.section = Some(section);
    }

    fn add_setting(&mut self, line: Line, key: &str, value: &str) {
        let Some(section) = self.section.clone() else { return };
        if key.len() > limits::TEXT_BYTES {
            return self.report(line, Code::Limit, too_long("key", limits::TEXT_BYTES));
        }
        self.log.field(key, line.whole, || abridged(value));
        self.settings.push(Setting {
            section,
            key: key.to_owned(),
            value: value.to_owned(),
            line: line.number,
            span: line.span,
        });
    }

    fn report(&self, line: Line, code: Code, message: String) {
        self.log.report_line(code, line.span, Some(line.number), message);
    }

    fn finish(self) -> Parsed<Vec<Setting>> {
        let has_no_structure = self.settings.is_empty() && self.section.as_deref() == Some("");
        let Some(line) = self.first_stray.filter(|_| has_no_structure) else { return Ok(self.settings) };
        let message = "This is not INI text: no line is a setting.".to_owned();
        Err(self.log.report_line(Code::Unrecognised, line.span, Some(line.number), message))
    }
}

fn too_long(what: &str, limit: usize) -> String {
    format!(
        "The name of a {what} has more than {} bytes, which is the limit, so it is left out.",
        grouped(limit)
    )
}

fn without_comment(line: &str) -> &str {
    let bytes = line.as_bytes();
    let mut is_quoted = false;
    for (at, &byte) in bytes.iter().enumerate() {
        is_quoted ^= byte == b'"';
        let next = bytes.get(at + 1);
        let starts_comment = match byte {
            b';' => true,
            b'/' => next == Some(&b'/'),
            // A DOS file name may hold a #, but not at its start or after a space.
            b'#' => at == 0 || bytes[at - 1].is_ascii_whitespace() || next == Some(&b' '),
            _ => false,
        };
        if starts_comment && !is_quoted {
            return &line[..at];
        }
    }
    line
}

fn unquoted(value: &str) -> &str {
    let inside =
        |quote: char| value.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).map_or(value, str::trim_ascii)
}
