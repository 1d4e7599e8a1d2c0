use super::{Span, remark::Remark};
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
    pub fn name(self) -> &'static str {
        self.into()
    }
}

macro_rules! codes {
    ($($severity:ident $variant:ident $title:literal)*) => {
        /// The stable name of a kind of finding.
        #[apply(keyword)]
        pub enum Code {
            $(#[doc = $title] $variant,)*
        }

        impl Code {
            /// Every code, gravest first.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// The code as reports write it.
            pub fn name(self) -> &'static str {
                self.into()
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
    Error Unreadable "Could not be read"
    Error Encrypted "Encrypted"
    Error Empty "Empty file"
    Error Unrecognised "Not what its extension says"
    Error Truncated "Cut short"
    Error Malformed "Damaged structure"
    Error Limit "Over a limit"
    Error MissingLibrary "Missing library"
    Error MissingMaterial "Missing material"
    Warning MissingTexture "Missing texture"
    Warning MissingMap "Missing map"
    Warning MissingObject "Missing object"
    Warning MissingLayer "Missing layer"
    Warning MissingRamp "Missing ramp"
    Warning MissingFile "Missing file"
    Warning UnreadableTarget "Present but unreadable"
    Warning Substituted "Another file stands in"
    Warning NotOpened "Archive not opened"
    Warning UndefinedVertex "Undefined vertex"
    Warning UndefinedGroup "Undefined group"
    Warning UndefinedColour "Undefined colour"
    Warning DanglingIndex "Index of nothing"
    Warning Cycle "Refers to itself"
    Warning Syntax "Line not understood"
    Warning BadValue "Unexpected value"
    Warning BadOrdinal "Ordinal ends in 1"
    Warning RepeatedOrdinal "Repeated ordinal"
    Warning DuplicateName "Name defined twice"
    Warning NoPalette "No palette"
    Warning PastPalette "Index past the palette"
    Warning AlphaConflict "Alpha that the file denies"
    Warning PadByte "Pad byte in use"
    Warning TrailingBytes "Bytes after the end"
    Warning SamePath "Two files with one path"
    Warning RepeatedEntry "Name repeated in a zip"
    Info ShortName "Found by its DOS short name"
    Info Shadowed "Files that shadow one another"
    Info Misnamed "Extension of another format"
    Info Adjusted "Adjusted to be visible"
    Info NotDescribed "Not described"
    Info NotEvaluated "Not evaluated"
    Info UnusedImage "Unused image"
    Info UnusedSlice "Unused slice"
    Info UnusedMaterial "Unused material"
    Info UnusedObject "Unused object"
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
    /// The user's mark on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<Box<Remark>>,
}

impl Finding {
    pub(crate) fn new(code: Code, file: &str, span: Span, line: Option<usize>, message: String) -> Self {
        let offset = span.start;
        let length = span.len();
        Self {
            code,
            severity: code.severity(),
            file: file.to_owned(),
            offset,
            length,
            line,
            message,
            remark: None,
        }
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
