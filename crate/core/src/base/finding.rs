use super::Span;
use crate::prelude::*;

/// How much a finding matters.
#[apply(keyword)]
pub enum Severity {
    /// Something is lost, and nothing stands in for it.
    Error,
    /// Something is wrong, but a picture can still be made.
    Warning,
    /// Worth knowing.
    Info,
}

impl Severity {
    /// The severity as reports write it.
    pub const fn name(self) -> &'static str {
        ["error", "warning", "info"][self as usize]
    }
}

macro_rules! codes {
    ($($severity:ident $variant:ident $name:literal $title:literal)*) => {
        /// The stable name of a kind of finding.
        #[apply(keyword)]
        pub enum Code {
            $(#[doc = $title] $variant,)*
        }

        impl Code {
            /// Every code, gravest first.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// The code as reports write it.
            pub const fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            /// A heading for findings of this code.
            pub const fn title(self) -> &'static str {
                match self { $(Code::$variant => $title,)* }
            }

            /// How much findings of this code matter.
            pub const fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Error Unreadable "unreadable" "Could not be read"
    Error Encrypted "encrypted" "Encrypted"
    Error Empty "empty" "Empty file"
    Error Unrecognised "unrecognised" "Not what its extension says"
    Error Truncated "truncated" "Cut short"
    Error Malformed "malformed" "Damaged structure"
    Error Limit "limit" "Over a limit"
    Error MissingLibrary "missing-library" "Missing library"
    Error MissingMaterial "missing-material" "Missing material"
    Warning MissingTexture "missing-texture" "Missing texture"
    Warning MissingMap "missing-map" "Missing map"
    Warning MissingRamp "missing-ramp" "Missing ramp"
    Warning MissingFile "missing-file" "Missing file"
    Warning UnreadableTarget "unreadable-target" "Present but unreadable"
    Warning Substituted "substituted" "Another file stands in"
    Warning NotOpened "not-opened" "Archive not opened"
    Warning UndefinedVertex "undefined-vertex" "Undefined vertex"
    Warning UndefinedGroup "undefined-group" "Undefined group"
    Warning UndefinedColour "undefined-colour" "Undefined colour"
    Warning DanglingIndex "dangling-index" "Index of nothing"
    Warning Cycle "cycle" "Refers to itself"
    Warning Syntax "syntax" "Line not understood"
    Warning BadValue "bad-value" "Unexpected value"
    Warning BadOrdinal "bad-ordinal" "Ordinal ends in 1"
    Warning RepeatedOrdinal "repeated-ordinal" "Repeated ordinal"
    Warning DuplicateName "duplicate-name" "Name defined twice"
    Warning NoPalette "no-palette" "No palette"
    Warning PastPalette "past-palette" "Index past the palette"
    Warning AlphaConflict "alpha-conflict" "Alpha that the file denies"
    Warning PadByte "pad-byte" "Pad byte in use"
    Warning TrailingBytes "trailing-bytes" "Bytes after the end"
    Warning SamePath "same-path" "Two files with one path"
    Warning RepeatedEntry "repeated-entry" "Name repeated in a zip"
    Info ShortName "short-name" "Found by its DOS short name"
    Info Shadowed "shadowed" "Files that shadow one another"
    Info Misnamed "misnamed" "Extension of another format"
    Info Adjusted "adjusted" "Adjusted to be visible"
    Info NotDescribed "not-described" "Not described"
    Info NotEvaluated "not-evaluated" "Not evaluated"
    Info UnusedImage "unused-image" "Unused image"
    Info UnusedSlice "unused-slice" "Unused slice"
    Info UnusedMaterial "unused-material" "Unused material"
}

/// Something wrong or notable, with its place and its cause.
#[apply(plain_data)]
pub struct Finding {
    /// What kind of finding it is.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// The path of the file.
    pub file: String,
    /// The first byte concerned.
    pub offset: usize,
    /// How many bytes are concerned.
    pub length: usize,
    /// The line, counted from 1, in a text file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// A sentence that names the cause.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(code: Code, file: &str, span: Span, line: Option<usize>, message: String) -> Self {
        let (offset, length) = (span.start, span.len());
        Self { code, severity: code.severity(), file: file.to_owned(), offset, length, line, message }
    }

    /// Whether something is lost.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl core::fmt::Display for Finding {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.message),
            None => write!(f, "{}, byte {}: {}", self.file, self.offset, self.message),
        }
    }
}

impl core::error::Error for Finding {}
