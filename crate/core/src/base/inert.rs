//! Text from a file or a note, made unable to drive a terminal or to reorder what is around it.

use super::path::is_bidi_control;
use crate::prelude::*;

/// Whether a character acts on what shows it, instead of being shown.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || is_bidi_control(c)
}

/// The same JSON, with escapes for the unprintable characters that JSON itself lets stand in a string.
pub fn json(json: String) -> String {
    const DELETE: u8 = 0x7F;
    if json.bytes().all(|byte| byte < DELETE) {
        return json;
    }
    let mut inert = String::with_capacity(json.len());
    for c in json.chars() {
        if c >= char::from(DELETE) && is_unprintable(c) {
            inert += &format!("\\u{:04x}", u32::from(c));
        } else {
            inert.push(c);
        }
    }
    inert
}
