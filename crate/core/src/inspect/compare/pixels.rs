//! How two pictures differ.

use super::side::Side;
use crate::{
    asset::Role,
    base::limits,
    image::{Image, Rgba},
    inspect::error::{Error, Result},
    prelude::*,
};

/// Gives the pixels of a file in a format that the core does not decode, if it can.
pub type Decoder<'a> = &'a dyn Fn(&[u8]) -> Option<Image>;

/// Two pictures laid over each other at their top left corners.
pub struct Difference {
    /// Black where they agree, and never darker than a quarter where they do not, so that no change hides.
    pub image: Image,
    /// How many pixels differ, counting those that only one has.
    pub changed: usize,
    /// The largest difference in any channel.
    pub greatest: u8,
}

impl Difference {
    /// Fails if together they are past [`limits::PIXELS`].
    pub fn of(left: &Image, right: &Image) -> Result<Self> {
        let width = left.width.max(right.width);
        let height = left.height.max(right.height);
        if width.saturating_mul(height) > limits::PIXELS {
            return Err(Error::TooLargeToCompare);
        }
        let Tally { changed, greatest, .. } = Tally::of(left, right);
        let image = Image::from_fn(width, height, &|x, y| highlight(gaps(left.get(x, y), right.get(x, y))));
        Ok(Self { image, changed, greatest })
    }
}

/// A picture that two files both hold, and that differs: an image, or a slice.
#[apply(plain_data)]
pub struct ChangedPicture {
    /// Its [`crate::Address::part`] in either file.
    pub part: String,
    /// Its name.
    pub name: String,
    /// How many pixels differ, counting those that only one has.
    pub changed: usize,
    /// How many pixels either has.
    pub total: usize,
    /// The largest difference in any channel.
    pub greatest: u8,
}

impl ChangedPicture {
    /// Nothing unless both are pixels that can be decoded, and some of them differ.
    pub(super) fn of(left: Side, right: Side, decode: Decoder) -> Option<Self> {
        let Tally { changed, total, greatest } = Tally::of(&pixels(left, decode)?, &pixels(right, decode)?);
        let definition = left.definition();
        let part =
            if left.is_file() { String::new() } else { format!("{}:{}", definition.kind, definition.name) };
        (changed > 0).then(|| Self { part, name: left.title(), changed, total, greatest })
    }
}

fn pixels(side: Side, decode: Decoder) -> Option<Image> {
    let part = side.definition();
    // An image with parts is no picture itself: each of those is.
    if part.kind.role() != Role::Pixels || (side.is_file() && side.outline.has_parts()) {
        return None;
    }
    if !side.document.format.is_decoded() {
        return decode(side.file.bytes);
    }
    let mut image = Image::default();
    side.document.draw_into(side.file.path, side.file.bytes, &part.reading.into(), &mut image).ok()?;
    Some(image)
}

struct Tally {
    changed: usize,
    total: usize,
    greatest: u8,
}

impl Tally {
    fn of(left: &Image, right: &Image) -> Self {
        let shared = left.width.min(right.width) * left.height.min(right.height);
        let total = left.pixels.len() + right.pixels.len() - shared;
        let mut changed = total - shared;
        let mut greatest = if changed > 0 { u8::MAX } else { 0 };
        for (ours, theirs) in
            left.pixels.chunks(left.width.max(1)).zip(right.pixels.chunks(right.width.max(1)))
        {
            for (&own, &twin) in ours.iter().zip(theirs).filter(|(own, twin)| own != twin) {
                changed += 1;
                greatest = gaps(Some(own), Some(twin)).into_iter().fold(greatest, u8::max);
            }
        }
        Self { changed, total, greatest }
    }
}

/// How far apart two pixels are in each channel.
fn gaps(left: Option<Rgba>, right: Option<Rgba>) -> [u8; 4] {
    match (left, right) {
        (Some(left), Some(right)) => core::array::from_fn(|channel| left[channel].abs_diff(right[channel])),
        (None, None) => [0; 4],
        _ => [255; 4],
    }
}

/// A gap in alpha shows in all three colours.
fn highlight([red, green, blue, alpha]: [u8; 4]) -> Rgba {
    let brightened = |own: u8| match own.max(alpha) {
        0 => 0,
        gap => (gap - gap / 4).saturating_add(64),
    };
    [brightened(red), brightened(green), brightened(blue), 255]
}
