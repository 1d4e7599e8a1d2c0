//! Why a question has no answer.

use alloc::sync::Arc;

use crate::{
    base::{
        Finding, limits,
        words::{counted, first_names, grouped},
    },
    catalog::Address,
    prelude::*,
    render::Excess,
};

pub(super) type Result<T, E = Error> = core::result::Result<T, E>;

/// Why an [`crate::Inspector`] cannot show something. Its text is a sentence for people.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No open file or part has this address.
    #[error("{} is not among the open files.", .0.in_words())]
    NotOpen(Address),
    /// The store could not give a file.
    #[error("{path} could not be read: {reason}.")]
    Unreadable {
        /// The file.
        path: String,
        /// What the store said.
        reason: Arc<dyn core::error::Error + Send + Sync>,
    },
    /// The store could not decode a picture.
    #[error("{path} could not be decoded: {reason}.")]
    Undecodable {
        /// The file.
        path: String,
        /// What the store said.
        reason: Arc<dyn core::error::Error + Send + Sync>,
    },
    /// The file at this path no longer holds what the catalog read.
    #[error("{0} has changed since it was opened. Open it again.")]
    Changed(String),
    /// The file is damaged, or not of the kind that was asked for.
    #[error("{0}")]
    Refused(Box<Finding>),
    /// A chain breaks before its image, for the reason that the chain's broken link gives.
    #[error("{0}")]
    BrokenChain(String),
    /// The part with this title has nothing to draw.
    #[error("{0} leads to no picture.")]
    NoPicture(String),
    /// The ramp of this name has no colours.
    #[error("The ramp \"{0}\" has no colours that are understood.")]
    RampNotUnderstood(String),
    /// A layer's clip has no path.
    #[error("Its clip names no image.")]
    NoImageNamed,
    /// The picture has no such pixel.
    #[error("That is outside the picture.")]
    OutsidePicture,
    /// The model has no such polygon.
    #[error("There is no polygon {number}: the object has {}, counted from 0.", grouped(*.count))]
    NoPolygon {
        /// The one that was asked for.
        number: usize,
        /// How many there are.
        count: usize,
    },
    /// No layer that is placed has the polygon of this number.
    #[error("No layer that is loaded there has polygon {0}.")]
    NoPlacedPolygon(usize),
    /// The item at this position is not there, or draws nothing.
    #[error("There is no item {0} that draws something. A scene's items are counted from 0.")]
    NoItem(usize),
    /// The model has no such level of detail.
    #[error("{path}: There is no level {level}: it has {}, counted from 0.", counted(*.count, "level"))]
    NoLevel {
        /// The model's file.
        path: String,
        /// The one that was asked for.
        level: usize,
        /// How many there are.
        count: usize,
    },
    /// This size is not from 1 to [`limits::BAKED_SIDE`].
    #[error("A baked texture may have from 1 to {limit} texels a side, and not {0}.", limit = grouped(limits::BAKED_SIDE))]
    BakedSize(usize),
    /// A model could not be written as glTF.
    #[error("{path} could not be written as glTF: {reason}.")]
    Unwritable {
        /// The model's file.
        path: String,
        /// Why not.
        reason: String,
    },
    /// The model has no such surface.
    #[error("There is no surface \"{name}\". The object has: {}.", first_names(.surfaces, limits::LISTED_NAMES))]
    NoSurface {
        /// The one that was asked for.
        name: String,
        /// Those that there are.
        surfaces: Vec<String>,
    },
    /// The lines of the gauge at this path are past [`limits::GAUGE_INK`].
    #[error(
        "{0}: Its lines are more than {limit} times as long as the picture's side, which is the limit. An SVG can hold them.",
        limit = grouped(limits::GAUGE_INK)
    )]
    TooMuchInk(String),
    /// The model at this path has no polygon, line or point at the level that was asked for.
    #[error("{0}: It has no geometry, so there is nothing to draw or to export.")]
    NoGeometry(String),
    /// A model is damaged, as this finding says, before any polygon, line or point.
    #[error("{0} No geometry could be read, so there is nothing to draw or to export.")]
    NoGeometryRead(String),
    /// A model's picture is past a limit.
    #[error("{path}: {excess}")]
    NotDrawn {
        /// The model's file.
        path: String,
        /// The limit.
        excess: Excess,
    },
    /// The model at this path is past [`limits::THUMBNAIL_BYTES`].
    #[error("{0}: With its images it is over {limit} MiB, which is the limit for a thumbnail.", limit = limits::THUMBNAIL_BYTES >> 20)]
    TooLargeForThumbnail(String),
    /// A model's images are past [`limits::OBJECT_PIXELS`].
    #[error(
        "Together the images have more than {} pixels, which is the limit.",
        grouped(limits::OBJECT_PIXELS)
    )]
    TooManyPixels,
    /// A material's images are past [`limits::SURFACE_IMAGES`].
    #[error("The surface has more than {} images, which is the limit.", limits::SURFACE_IMAGES)]
    TooManyImages,
    /// Two pictures together are past [`limits::PIXELS`].
    #[error(
        "Laid over each other, these have more than {} pixels, which is the limit.",
        grouped(limits::PIXELS)
    )]
    TooLargeToCompare,
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self::Refused(Box::new(finding))
    }
}
