//! What may follow a TGA's pixels: an extension area, and the footer that points to it.

use strum::VariantNames;

use crate::{
    base::{Span, Spanned},
    prelude::*,
    read::{Parsed, Reader},
};

const SIGNATURE: &[u8] = b"TRUEVISION-XFILE.\0";
const FOOTER_BYTES: usize = 26;
/// The extension area's last byte. 3ds Max leaves it out of the area's stated size, but writes it.
const ATTRIBUTE_TYPE: usize = 494;

/// What the extension area says of the bits beside the colour.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::FromRepr, VariantNames)]
#[repr(u8)]
pub enum AttributeType {
    #[strum(to_string = "no alpha")]
    Absent,
    #[strum(to_string = "no alpha, but data to be ignored")]
    Ignored,
    #[strum(to_string = "no alpha, but data to be kept")]
    Kept,
    #[strum(to_string = "straight alpha")]
    Straight,
    #[strum(to_string = "premultiplied alpha")]
    Premultiplied,
}

impl AttributeType {
    pub fn is_alpha(self) -> bool {
        matches!(self, Self::Straight | Self::Premultiplied)
    }
}

/// The footer, if `after` ends in one.
fn footer<'a>(after: &Reader<'a>) -> Option<Reader<'a>> {
    let before = after.rest().len().checked_sub(FOOTER_BYTES)?;
    let span = Span::at(after.offset() + before, FOOTER_BYTES);
    after.rest().ends_with(SIGNATURE).then(|| after.within(span))
}

/// The bytes from the extension area to the footer, if `after` has both.
fn extension_area<'a>(after: &Reader<'a>) -> Option<Reader<'a>> {
    let mut footer = footer(after)?;
    let end = footer.offset();
    let start = footer.next::<u32>()? as usize;
    (after.offset()..end).contains(&start).then(|| after.within(Span::from(start..end)))
}

/// The attribute type, if `after` states one that is described.
pub fn attribute_type(after: &Reader) -> Option<Spanned<AttributeType>> {
    let mut area = extension_area(after)?;
    let stated_size: u16 = area.split(ATTRIBUTE_TYPE).next()?;
    if usize::from(stated_size) < ATTRIBUTE_TYPE {
        return None;
    }
    let value = AttributeType::from_repr(area.next()?)?;
    Some(area.behind(1).holding(value))
}

/// Records the fields of what follows the pixels.
pub fn record(after: Reader) -> Parsed<()> {
    if let Some(mut area) = extension_area(&after) {
        let notes = area.split(ATTRIBUTE_TYPE).rest_span();
        area.log.field("extension area", notes, || "author, date and software".to_owned());
        if !area.is_done() {
            area.choice::<u8>("attribute type", AttributeType::VARIANTS)?;
        }
    }
    if let Some(mut footer) = footer(&after) {
        let _footer = footer.group("footer", FOOTER_BYTES);
        footer.read::<u32>("extension offset")?;
        footer.read::<u32>("developer offset")?;
        footer.text("signature", SIGNATURE.len())?;
    }
    Ok(())
}
