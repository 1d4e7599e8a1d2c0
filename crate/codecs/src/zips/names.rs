//! Members' names as paths with `/`.

use texeltrace::Name;

/// The path of a member whose name is stored as `bytes`, and which the zip library reads as `text`.
/// `is_unicode` says whether that text came from UTF-8, as against one character for each byte.
pub fn member_path(bytes: &[u8], text: &str, is_unicode: bool) -> Name {
    let bytes = with_slashes(bytes, str::from_utf8(bytes).is_ok());
    let text = with_slashes(text.as_bytes(), is_unicode);
    Name::with_text(&bytes, String::from_utf8_lossy(&text))
}

/// DOS tools wrote `\` between folders. Outside UTF-8, one that follows a byte above ASCII may be
/// the second half of a Shift-JIS letter, and stays.
fn with_slashes(name: &[u8], is_unicode: bool) -> Vec<u8> {
    let mut path = name.to_vec();
    for (at, byte) in path.iter_mut().enumerate() {
        let may_end_a_letter = !is_unicode && name[..at].last().is_some_and(|before| !before.is_ascii());
        if *byte == b'\\' && !may_end_a_letter {
            *byte = b'/';
        }
    }
    let dots = path.chunks(2).take_while(|pair| pair == b"./").count();
    path.split_off(2 * dots)
}

/// The path of something inside `folder`.
pub fn joined(folder: &Name, path: Name) -> Name {
    if folder.is_empty() {
        return path;
    }
    let bytes = [folder.bytes(), b"/", path.bytes()].concat();
    Name::with_text(&bytes, format!("{folder}/{path}"))
}
