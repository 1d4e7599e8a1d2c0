//! The INI dialect of GIM, GAT and MOD: caseless, with repeated keys kept in order, repeated
//! sections continued, and `//`, `;` and `#` comments.

use crate::{
    prelude::*,
    read::{Detail, Log, Parsed, Reader},
    words::hex,
};

const DOS_END_OF_FILE: u8 = 0x1A;
const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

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
        self.value.split([' ', '\t', ',']).filter(|item| !item.is_empty())
    }
}

/// The first byte that no text file would hold.
fn first_binary_byte(text: &[u8]) -> Option<usize> {
    text.iter().take(256).position(|byte| matches!(byte, 1..=8 | 0x0E..=0x1F))
}

/// The settings in the first bytes of a file, for recognising it.
pub fn peek(head: &[u8]) -> Vec<Setting> {
    if !head.contains(&b'[') || first_binary_byte(content(head)).is_some() {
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
    first_binary_byte(content(head)).is_none() && head.split(|byte| matches!(byte, b'\r' | b'\n')).any(header)
}

fn content(file: &[u8]) -> &[u8] {
    file.split(|&byte| byte == DOS_END_OF_FILE).next().unwrap_or_default()
}

pub fn read(r: Reader) -> Parsed<Vec<Setting>> {
    let (text, log) = (content(r.file), r.log);
    if let Some(at) = first_binary_byte(text) {
        let message = format!("This is not INI text: it holds the byte {}.", hex(&text[at..=at]));
        return Err(log.report(Code::Unrecognised, Span::at(at, 1), message));
    }
    let start = BYTE_ORDER_MARKS.iter().find(|mark| text.starts_with(mark)).map_or(0, |mark| mark.len());
    if start > 0 {
        log.field("byte-order mark", Span::at(0, start), String::new);
    }
    let (mut settings, mut section, mut group, mut unread) = (Vec::new(), String::new(), None, None);
    for (line, (span, whole)) in (1..).zip(lines(text, start)) {
        if log.count_block(span).is_err() {
            break;
        }
        let mut written = String::from_utf8_lossy(span.of(text));
        if written.contains('\0') {
            // Names are ASCII, so without its NULs a file saved as UTF-16 reads the same.
            written.to_mut().retain(|c| c != '\0');
        }
        let statement = without_comment(&written).trim();
        if statement.is_empty() {
            log.field(if written.trim().is_empty() { "blank line" } else { "comment" }, whole, || {
                clipped(&written)
            });
        } else if let Some((name, _)) = statement.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            section = clipped(name).to_ascii_lowercase();
            drop(group.take());
            group = Some(log.open_ended_group(&format!("[{section}]"), whole));
            log.field("section", whole, || section.clone());
        } else if let Some((key, value)) = statement.split_once(['=', ':']) {
            let (key, value) = (clipped(key), unquoted(value.trim()).to_owned());
            log.field(&key, whole, || clipped(&value));
            settings.push(Setting { section: section.clone(), key, value, line, span });
        } else {
            let message = format!("\"{}\" is neither a [section] nor a key=value.", clipped(statement));
            log.report_line(Code::Syntax, span, Some(line), message);
            unread = unread.or(Some((span, line)));
        }
    }
    drop(group);
    if text.len() < r.file.len() {
        log.field("DOS end-of-file mark", Span::at(text.len(), 1), String::new);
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

/// Each line without and with its ending, which may be CR, LF or both.
fn lines(text: &[u8], mut start: usize) -> impl Iterator<Item = (Span, Span)> {
    core::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.iter().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(rest.len());
        let ending = match rest[length..] {
            [b'\r', b'\n', ..] => 2,
            [b'\r', 0, b'\n', ..] => 3,
            [] => 0,
            _ => 1,
        };
        let line = (Span::at(start, length), Span::at(start, length + ending));
        start = line.1.end;
        Some(line)
    })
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

/// Trimmed, and no longer than a name may be.
pub fn clipped(text: &str) -> String {
    let text = text.trim();
    let end = (0..=limits::TEXT_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    text[..end.unwrap_or(0)].to_owned()
}
