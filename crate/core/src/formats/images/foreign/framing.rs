//! What the walks of all foreign pictures share.

use crate::{
    asset::{Asset, Content, Fact, Part, Value},
    base::{Span, words::counted},
    prelude::*,
    read::{Parsed, Reader},
};

/// What the framing tells of a picture.
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// The bytes that give the size.
    pub span: Span,
    /// Whether the file stores indices, which the host's decoder turns to colours.
    pub is_indexed: bool,
}

impl Picture {
    pub fn new(width: u32, height: u32, span: Span) -> Self {
        Self { width, height, span, is_indexed: false }
    }
}

impl Asset for Picture {
    fn facts(&self, _: &Part) -> Vec<Fact> {
        let size = Value::Size([self.width as usize, self.height as usize]);
        let mut facts = vec![Fact::new("Size", size).at(self.span)];
        if self.is_indexed {
            let note =
                "This format is decoded straight to colours, so it takes no other palette and lends none.";
            facts.push(Fact::new("Palette", "its own only").noting(note));
        }
        facts
    }
}

/// Walks a file. Whatever stops the walk after it has found the picture, the host may still decode a part.
pub fn framed(mut r: Reader, walk: fn(&mut Reader, &mut Option<Picture>) -> Parsed<()>) -> Parsed<Content> {
    let mut picture = None;
    let walked = walk(&mut r, &mut picture);
    if picture.is_none() {
        walked?;
    }
    let picture = picture.ok_or_else(|| r.malformed(0, "The file describes no picture.".to_owned()))?;
    Ok(Box::new(picture))
}

/// Moves past `length` bytes that only a decoder understands.
pub fn skip(r: &mut Reader, name: &str, length: u64) -> Parsed<()> {
    let skipped = r.take(name, usize::try_from(length).unwrap_or(usize::MAX))?.rest_span();
    if !skipped.is_empty() {
        r.log.field(name, skipped, || counted(skipped.len(), "byte"));
    }
    Ok(())
}
