//! Paths within an opened folder, and the DOS, Amiga and Mac paths that files name.

use alloc::borrow::Cow;

use crate::prelude::*;

/// The folders and the file name, in order.
pub(crate) fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\', ':']).filter(|segment| !segment.is_empty())
}

/// The last segment.
pub fn file_name(path: &str) -> &str {
    let start = path.bytes().rposition(|byte| matches!(byte, b'/' | b'\\' | b':'));
    &path[start.map_or(0, |at| at + 1)..]
}

/// The file name, split at its last dot.
pub(crate) fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// The file name without its extension.
pub fn stem(path: &str) -> &str {
    stem_and_extension(path).0
}

pub(crate) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = stem_and_extension(path).1;
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// A name in lower case. Files hold Latin-1 names, so the rest of Unicode's tables need not be in the wasm.
pub(crate) fn folded(name: &str) -> Cow<'_, str> {
    let is_capital = |c: char| matches!(c, 'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ');
    let fold = |c: char| if is_capital(c) { char::from(c as u8 | 0x20) } else { c };
    if name.chars().any(is_capital) { name.chars().map(fold).collect() } else { name.into() }
}

/// Whether a file lies below a `BUILD` folder, where sources and staging copies are kept.
pub(crate) fn is_staged(path: &str) -> bool {
    segments(path).rev().skip(1).any(|folder| folder.eq_ignore_ascii_case("build"))
}

/// Folders to climb from `from` and then to descend, to reach `to`.
pub(crate) fn distance(from: &str, to: &str) -> (usize, usize) {
    let depth = |path| segments(path).count().saturating_sub(1);
    let (from_depth, to_depth) = (depth(from), depth(to));
    let shared = matching(segments(from), segments(to)).min(from_depth).min(to_depth);
    (from_depth - shared, to_depth - shared)
}

/// How many folders two paths share, counting outward from their files.
pub(crate) fn shared_suffix(a: &str, b: &str) -> usize {
    matching(segments(a).rev().skip(1), segments(b).rev().skip(1))
}

fn matching<'a>(a: impl Iterator<Item = &'a str>, b: impl Iterator<Item = &'a str>) -> usize {
    a.zip(b).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// Bytes that sort as people expect: caseless, with `lib2` before `lib10`.
pub(crate) fn sort_key(path: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(path.len() * 2 + 4);
    for run in path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.push(b'0' + run.len().min(9) as u8);
        }
        key.extend(run.iter().map(|byte| if *byte == b'/' { 1 } else { byte.to_ascii_lowercase() }));
    }
    // Paths that differ only in case must still differ.
    key.push(0);
    key.extend(path.as_bytes());
    key
}

/// One segment that is safe to create on any system: it cannot climb, hide or name a device.
pub fn safe_segment(segment: &str) -> String {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let is_unsafe = |c: char| c.is_control() || is_bidi_control(c) || r#"<>:"/\|?*"#.contains(c);
    let start = segment.char_indices().take_while(|(at, _)| *at < 160);
    let safe: String = start.map(|(_, c)| if is_unsafe(c) { '_' } else { c }).collect();
    let safe = safe.trim_matches(['.', ' ']);
    let base = safe.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = DEVICES.iter().any(|device| device.eq_ignore_ascii_case(base));
    if safe.is_empty() || is_device { format!("_{safe}") } else { safe.to_owned() }
}

/// Whether a character reorders the text around it, and so can disguise a name.
pub fn is_bidi_control(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
