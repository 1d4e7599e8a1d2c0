//! The choices that change a model's geometry or its images, and what a model offers to choose from.

use crate::prelude::*;

/// How to make a model from its file. Whatever does not apply to it is ignored.
#[apply(options)]
pub struct Shaping {
    /// How many times a cage is subdivided; 0 is the cage itself. The default is enough to look smooth.
    pub subdivision: Option<usize>,
    /// The morph maps to apply. Their moves add up.
    pub morphs: Vec<Morph>,
    /// The frame that a scene and image sequences are shown at. The default is their first.
    pub frame: Option<i32>,
    /// Whether v runs the other way than is guessed, in a model that is [inferred](Controls::is_inferred).
    pub flip_v: bool,
    /// Whether the other side of each face is its front, in such a model.
    pub flip_fronts: bool,
}

/// How far to apply a morph map.
#[apply(options)]
pub struct Morph {
    /// One of [`Controls::morphs`].
    pub name: String,
    /// 0 leaves the points alone, and 1 puts them where the map says.
    pub amount: f32,
}

/// What a [`Shaping`] can change in one model.
#[apply(plain_data)]
#[derive(Default)]
pub struct Controls {
    /// Present if it has a cage.
    pub subdivision: Option<SubdivisionLevels>,
    /// The names of its morph maps, in file order.
    pub morphs: Vec<String>,
    /// Present if it has an image sequence.
    pub frames: Option<Frames>,
    /// Whether its geometry is inferred, so that the direction of v and the front side are only guesses.
    pub is_inferred: bool,
}

/// How finely a model's cage is subdivided.
#[apply(plain_data)]
#[derive(Copy)]
pub struct SubdivisionLevels {
    /// The level that it was made at.
    pub shown: usize,
    /// The highest that the limits allow for it.
    pub highest: usize,
}

/// The frames that a scene plays, or that a model's image sequences cover between them.
#[apply(plain_data)]
#[derive(Copy)]
pub struct Frames {
    /// The earliest.
    pub first: i32,
    /// The latest.
    pub last: i32,
}

impl Shaping {
    /// The same without its frame, which has no say in a model's geometry.
    pub fn timeless(&self) -> Self {
        Self { frame: None, ..self.clone() }
    }

    /// The polygons just as the file stores them.
    pub fn cage() -> Self {
        Self { subdivision: Some(0), ..Self::default() }
    }
}
