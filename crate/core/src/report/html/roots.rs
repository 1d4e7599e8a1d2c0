//! Takes the roots off absolute paths, which say whose machine a file was on and where.
//!
//! Such paths are written in LightWave's files, and a program may give them to a catalog. Messages repeat both.

use crate::{base::path::extension, prelude::*};

const SLASHES: [char; 2] = ['/', '\\'];
const SEPARATORS: [char; 3] = ['/', '\\', ':'];
/// The folders nearest to a file help to find it.
const KEPT_FOLDERS: usize = 2;
/// The folder within one of these is named after a person.
const HOMES: [&str; 3] = ["home", "users", "documents and settings"];

/// A text in which `C:\Users\me\Ship\Images\hull.tga` has become `…\Ship\Images\hull.tga`.
pub(super) fn without_roots(text: &str) -> String {
    let mut shown = String::new();
    let mut rest = text;
    while !rest.is_empty() {
        let word = rest.split_inclusive([' ', '"']).next().unwrap_or(rest);
        let path = if is_rooted(word) { path_at_start(rest) } else { "" };
        if path.is_empty() {
            shown += word;
            rest = &rest[word.len()..];
        } else {
            shown += "…";
            shown += tail(path);
            rest = &rest[path.len()..];
        }
    }
    shown
}

/// Whether a word starts at a root, a home, a drive or a volume. `library:material` does not.
fn is_rooted(word: &str) -> bool {
    let Some((head, rest)) = word.split_once(SEPARATORS) else { return false };
    let goes_on = rest.starts_with(|c: char| c != ' ' && c != '"');
    let is_drive = head.len() == 1 && head.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_volume = word[head.len()..].starts_with(':') && (is_drive || rest.contains(SEPARATORS));
    goes_on && (is_volume || matches!(head, "" | "~"))
}

/// A path may hold spaces, so it runs to a quotation mark, or to the first space after an extension. One that has no
/// folder gives nothing away, and is passed over.
fn path_at_start(text: &str) -> &str {
    let mut has_extension = false;
    let mut end = text.len();
    for (at, c) in text.char_indices() {
        if c == '"' || (c == ' ' && has_extension) {
            end = at;
            break;
        }
        // The dot after an initial, as in `Pat Q. Doe`, starts none.
        let starts_extension = c == '.' && !text[at..].starts_with(". ");
        has_extension = starts_extension || (has_extension && !SLASHES.contains(&c));
    }
    let path = &text[..end];
    if path.matches(SEPARATORS).count() > 1 { path } else { "" }
}

/// A path from the separator before its last few folders, or after the person's home if that comes later.
fn tail(path: &str) -> &str {
    let mut tail = "";
    for (at, _) in path.rmatch_indices(SEPARATORS).take(KEPT_FOLDERS + 1) {
        let folder = path[..at].rsplit(SEPARATORS).next().unwrap_or_default();
        let is_file = tail.is_empty() && !extension(path).is_empty();
        if is_home(folder) && !is_file {
            break;
        }
        tail = &path[at..];
        if folder.is_empty() {
            break;
        }
    }
    tail
}

fn is_home(folder: &str) -> bool {
    HOMES.iter().any(|home| home.eq_ignore_ascii_case(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_last_folders_and_never_a_home() {
        let cases = [
            ("/srv/art/BT/VIDEO/TEX/A.BSL", "…/VIDEO/TEX/A.BSL"),
            ("/home/pat/a.tga", "…/a.tga"),
            ("/home/pat", "…"),
            ("/game/home/a.tga", "…/game/home/a.tga"),
            ("/Users/pat/Images/a.tga", "…/Images/a.tga"),
            (r"C:\Documents and Settings\Pat Doe\a.tga", r"…\a.tga"),
            (r"C:\Users\Pat Q. Doe\Images\a.tga", r"…\Images\a.tga"),
            ("c:Documents and Settings/pat/a.tga", "…/a.tga"),
            (r"D:\Images\a.tga", r"…\Images\a.tga"),
            ("C:Program Files/LightWave/Images/Wood/a.iff", "…/Images/Wood/a.iff"),
            ("Disk:Users:pat:a.iff", "…:a.iff"),
            (r"\\server\share\My Ship\Images\a.tga", r"…\My Ship\Images\a.tga"),
            ("~/one/two/three/a.tga", "…/two/three/a.tga"),
            (
                "/a/b/c/d.tga stands in for \"/e/f/g/h\", alas.",
                "…/b/c/d.tga stands in for \"…/f/g/h\", alas.",
            ),
        ];
        for (text, expected) in cases {
            assert_eq!(without_roots(text), expected);
        }
    }

    #[test]
    fn other_text_is_left_alone() {
        for text in
            ["VIDEO/TEX/BUILD/OLD/A.TGA", "lib:skin", "A:skin", "a.lwo, byte 4: 1 / 2", "/a", "é:", ""]
        {
            assert_eq!(without_roots(text), text);
        }
    }
}
