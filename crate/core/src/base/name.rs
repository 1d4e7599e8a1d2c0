//! Names of files and of their parts. No format says which code page its names are in.

use core::{borrow::Borrow, fmt, ops::Deref};

use compact_str::CompactString;
use unicase::UniCase;

use super::{path, unicode::decomposed};
use crate::prelude::*;

/// A name that keeps its bytes beside its text.
///
/// Two names match if their bytes do, or if their texts do after Unicode normalisation and case folding.
///
/// ```
/// use texeltrace::Name;
///
/// let latin_1 = Name::from_bytes(b"\xE4ste.tga");
/// assert!(latin_1.matches(&Name::from("A\u{308}STE.TGA")));
/// ```
#[apply(worded)]
#[derive(Default, Eq)]
pub struct Name {
    /// Most names are short enough to need no allocation.
    text: CompactString,
    /// Absent where they are the text's own UTF-8.
    bytes: Option<Box<[u8]>>,
}

impl Name {
    /// A name as a file or a disk stores it.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => Self::with_text(bytes, text_of(bytes)),
        }
    }

    /// A string in a field that a NUL may end early.
    pub(crate) fn before_nul(field: &[u8]) -> Self {
        Self::from_bytes(before_nul(field))
    }

    /// A name whose text is known from elsewhere, as a zip's is.
    pub fn with_text(bytes: &[u8], text: impl Into<String>) -> Self {
        let text = text.into();
        let bytes = (bytes != text.as_bytes()).then(|| bytes.into());
        Self { text: text.into(), bytes }
    }

    /// The name as people read it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name as it was stored.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// Whether the two stand for the same thing.
    pub fn matches(&self, other: &Self) -> bool {
        self.bytes() == other.bytes() || Key::of(self) == Key::of(other)
    }

    /// This name without the spaces around it.
    pub(crate) fn trimmed(self) -> Self {
        let bytes = self.bytes().trim_ascii();
        if bytes.len() == self.bytes().len() { self } else { Self::from_bytes(bytes) }
    }

    /// This name with some text before it.
    pub fn prefixed(&self, prefix: &str) -> Self {
        let bytes = [prefix.as_bytes(), self.bytes()].concat();
        Self::with_text(&bytes, format!("{prefix}{self}"))
    }

    /// The last segment of a path. Only in UTF-8 is every backslash known to be a separator.
    pub fn file_name(&self) -> &str {
        match self.bytes {
            None => path::file_name(self),
            Some(_) => path::possible_file_names(self).next().unwrap_or_default(),
        }
    }

    /// The name that a file gives when it holds the same bytes, if that has another text.
    pub(crate) fn as_files_spell_it(&self) -> Option<Self> {
        let spelling = Self::from_bytes(self.bytes.as_deref()?);
        (spelling.text != self.text).then_some(spelling)
    }
}

/// A field as far as its first NUL.
pub(super) fn before_nul(field: &[u8]) -> &[u8] {
    field.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// UTF-8 stands for itself, and any other byte for the Latin-1 character of its number. No byte is lost,
/// so equal bytes give equal texts in every code page.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self { text: text.into(), bytes: None }
    }
}

impl<Text: AsRef<str> + ?Sized> From<&Text> for Name {
    fn from(text: &Text) -> Self {
        Self { text: CompactString::new(text), bytes: None }
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.text.into()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// A text without its letter case and with its accents in one form, for comparing and looking up.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(CompactString);

impl Key {
    /// The key of a text.
    pub fn of(text: &str) -> Self {
        if text.is_ascii() {
            let mut key = CompactString::new(text);
            key.make_ascii_lowercase();
            return Self(key);
        }
        // Folding can undo a decomposition, so Unicode's caseless match decomposes on both sides of it.
        let folded = UniCase::unicode(decomposed(text)).to_folded_case();
        Self(decomposed(&folded).into())
    }
}

impl Deref for Key {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Key {
    fn borrow(&self) -> &str {
        &self.0
    }
}
