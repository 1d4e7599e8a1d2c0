//! DOS short names. A copy of `BrickWallOld.tga` that has been through DOS is `BRICKW~1.TGA`.

use super::name::Key;
use crate::prelude::*;

const STEM_LETTERS: usize = 8;
const EXTENSION_LETTERS: usize = 3;
/// What a short name keeps of a long one, before `~1`.
const KEPT_LETTERS: usize = 6;
const DROPPED: [char; 2] = [' ', '.'];
const REPLACED: [char; 6] = ['+', ',', ';', '=', '[', ']'];

#[derive(Clone, Copy)]
enum Form {
    Long,
    Short,
}

/// The key that a file of this name shares with all others that DOS would shorten alike.
pub(crate) fn of_file(stem: &str, extension: &str) -> Option<Key> {
    let (form, start) = shared_start(stem, extension)?;
    Some(key(form, &start))
}

/// The key of the files that are this name's short form, or if it is short, its long form.
pub(crate) fn of_counterpart(stem: &str, extension: &str) -> Option<Key> {
    Some(match shared_start(stem, extension)? {
        (Form::Long, start) => key(Form::Short, &start),
        (Form::Short, start) => key(Form::Long, &start),
    })
}

/// What DOS keeps of an extension.
pub(crate) fn extension(long: &str) -> &str {
    long.char_indices().nth(EXTENSION_LETTERS).map_or(long, |(end, _)| &long[..end])
}

/// No stem holds a slash, so these keys are never a file's own.
fn key(form: Form, start: &str) -> Key {
    let prefix = match form {
        Form::Long => "long/",
        Form::Short => "short/",
    };
    Key::of(&[prefix, start].concat())
}

/// The letters that the two forms share. A name that DOS leaves alone has only one form.
fn shared_start(stem: &str, extension: &str) -> Option<(Form, String)> {
    let fits = stem.chars().count() <= STEM_LETTERS && extension.len() <= EXTENSION_LETTERS;
    if !fits || stem.contains(DROPPED) || stem.contains(REPLACED) {
        let kept = stem.chars().filter(|letter| !DROPPED.contains(letter)).take(KEPT_LETTERS);
        let start = kept.map(|letter| if REPLACED.contains(&letter) { '_' } else { letter });
        return Some((Form::Long, start.collect()));
    }
    let (start, number) = stem.rsplit_once('~')?;
    number.parse::<u8>().ok()?;
    Some((Form::Short, start.to_owned()))
}
