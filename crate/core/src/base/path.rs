//! Paths within an opened folder, and the DOS, Amiga and Mac paths that files name.

use crate::prelude::*;

const SEPARATORS: [char; 3] = ['/', '\\', ':'];

/// The folders that lead to a file, outermost first.
pub(crate) fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    let folder = &path[..path.len() - file_name(path).len()];
    folder.split(SEPARATORS).filter(|segment| !segment.is_empty())
}

/// The last segment.
pub fn file_name(path: &str) -> &str {
    let separator = path.bytes().rposition(|byte| SEPARATORS.contains(&byte.into()));
    &path[separator.map_or(0, |at| at + 1)..]
}

/// What the last segment may be, longest first. In Shift-JIS and its like, a backslash can be the second byte
/// of a letter, so one that follows anything but ASCII may not be a separator.
pub(crate) fn possible_file_names(path: &str) -> impl Iterator<Item = &str> {
    /// More letters than a name is likely to have of that sort. It keeps a path of nothing else cheap.
    const MOST_DOUBTFUL: usize = 8;
    let mut names = vec![file_name(path)];
    let mut before = &path[..path.len() - file_name(path).len()];
    while let Some(rest) = before.strip_suffix('\\')
        && rest.ends_with(|letter: char| !letter.is_ascii())
    {
        before = &rest[..rest.len() - file_name(rest).len()];
        names.truncate(MOST_DOUBTFUL);
        names.push(&path[before.len()..]);
    }
    names.into_iter().rev()
}

/// A file name, split at its last dot.
pub(crate) fn split_extension(name: &str) -> (&str, &str) {
    match name.bytes().rposition(|byte| byte == b'.') {
        Some(dot) => (&name[..dot], &name[dot + 1..]),
        None => (name, ""),
    }
}

/// A file name, up to its last dot.
pub(crate) fn without_extension(name: &str) -> &str {
    split_extension(name).0
}

/// The file name without its extension.
pub fn stem(path: &str) -> &str {
    without_extension(file_name(path))
}

/// What follows the file name's last dot.
pub fn extension(path: &str) -> &str {
    split_extension(file_name(path)).1
}

pub(crate) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = extension(path);
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether a file lies below a `BUILD` folder, where sources and staging copies are kept.
pub(crate) fn is_staged(path: &str) -> bool {
    folders(path).any(|folder| folder.eq_ignore_ascii_case("build"))
}

/// Whether a dot hides the file or one of its folders.
pub(crate) fn is_hidden(path: &str) -> bool {
    path.split(SEPARATORS).any(|segment| segment.starts_with('.') && !matches!(segment, "." | ".."))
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
