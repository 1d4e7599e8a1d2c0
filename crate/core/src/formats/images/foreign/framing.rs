//! What the walks of all foreign pictures share.

use super::colours::Colours;
use crate::{
    asset::{Asset, Content, Fact, Part, Value, raster::ColourTable},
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
    /// Present if the file stores indices.
    pub colours: Option<Colours>,
}

impl Picture {
    pub fn new(width: u32, height: u32, span: Span) -> Self {
        Self { width, height, span, colours: None }
    }
}

impl Asset for Picture {
    fn facts(&self, _: &Part) -> Vec<Fact> {
        let size = Value::Size([self.width as usize, self.height as usize]);
        vec![Fact::new("Size", size).at(self.span)]
    }

    fn colour_table(&self) -> Option<&dyn ColourTable> {
        Some(self.colours.as_ref()?)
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
