//! The INI dialect of GIM, GAT and MOD: caseless, with repeated keys kept in order, repeated
//! sections continued, and `//`, `;` and `#` comments.

use crate::{
    base::{Code, Span, limits, words::hex},
    prelude::*,
    read::{Detail, Line, Log, Parsed, Reader, Text},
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

    /// The value's words or numbers.
    pub(super) fn items(&self) -> impl Iterator<Item = &str> {
        self.value.split([' ', '\t', ',', '\u{A0}']).filter(|item| !item.is_empty())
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
    let header = |line: &[u8]| {
        let letters = line.iter().filter(|&&byte| byte > b' ' && byte.is_ascii()).map(u8::to_ascii_lowercase);
        letters.take(name.len() + 2).eq(b"[".iter().chain(name.as_bytes()).chain(b"]").copied())
    };
    !Text::is_binary(head) && head.split(|byte| matches!(byte, b'\r' | b'\n')).any(header)
}

pub fn read(r: Reader) -> Parsed<Vec<Setting>> {
    let (text, log) = (Text::new(r.file), r.log);
    if let Some(span) = text.first_binary() {
        let message = format!("This is not INI text: it holds the byte {}.", hex(span.of(r.file)));
        return Err(log.report(Code::Unrecognised, span, message));
    }
    if text.start > 0 {
        log.field("byte-order mark", Span::at(0, text.start), String::new);
    }
    let (mut settings, mut section, mut group, mut unread) = (Vec::new(), String::new(), None, None);
    for Line { number: line, span, whole } in text.lines(log) {
        let written = text.decode(span);
        let statement = without_comment(&written).trim();
        if statement.is_empty() {
            log.field(if written.trim().is_empty() { "blank line" } else { "comment" }, whole, || {
                clipped(&written)
            });
        } else if let Some((title, _)) = statement.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            section = name(title).to_ascii_lowercase();
            drop(group.take());
            group = Some(log.open_ended_group(&format!("[{section}]"), whole));
            log.field("section", whole, || section.clone());
        } else if let Some((key, value)) = statement.split_once(['=', ':']) {
            let (key, value) = (name(key), unquoted(value.trim()).to_owned());
            log.field(&key, whole, || clipped(&value));
            settings.push(Setting { section: section.clone(), key, value, line, span });
        } else {
            let message = format!("\"{}\" is neither a [section] nor a key=value.", clipped(statement));
            log.report_line(Code::Syntax, span, Some(line), message);
            unread = unread.or(Some((span, line)));
        }
    }
    drop(group);
    if text.bytes.len() < r.file.len() {
        log.field("DOS end-of-file mark", Span::at(text.bytes.len(), text.width), String::new);
    }
    match unread {
        Some((span, line)) if settings.is_empty() && section.is_empty() => Err(log.report_line(
            Code::Unrecognised,
            span,
            Some(line),
            "This is not INI text: no line is a setting.".to_owned(),
        )),
        _ => Ok(settings),
    }
}

fn without_comment(line: &str) -> &str {
    let (bytes, mut quoted) = (line.as_bytes(), false);
    let start = (0..bytes.len()).find(|&at| {
        quoted ^= bytes[at] == b'"';
        !quoted
            && match bytes[at] {
                b';' => true,
                b'/' => bytes.get(at + 1) == Some(&b'/'),
                // A DOS file name may hold a #, but not at its start or after a space.
                b'#' => at == 0 || bytes[at - 1].is_ascii_whitespace() || bytes.get(at + 1) == Some(&b' '),
                _ => false,
            }
    });
    &line[..start.unwrap_or(line.len())]
}

fn unquoted(value: &str) -> &str {
    let inside =
        |quote: char| value.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).map_or(value, str::trim)
}

/// Trimmed, and no longer than a section, key or group name may be.
pub fn name(text: &str) -> String {
    shortened(text, limits::INI_NAME_BYTES)
}

/// Trimmed, and no longer than any other string may be.
pub fn clipped(text: &str) -> String {
    shortened(text, limits::TEXT_BYTES)
}

fn shortened(text: &str, most: usize) -> String {
    let text = text.trim();
    let end = (0..=most.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    text[..end.unwrap_or(0)].to_owned()
}
