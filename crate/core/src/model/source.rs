//! Where a layer's values come from: an image, a pattern or a gradient.

use super::{
    axis::Axis,
    ids::{AttributeId, ImageId},
    pattern::Pattern,
};
use crate::prelude::*;

/// What gives a layer its value and its coverage at each point.
#[derive(Debug, Clone)]
pub enum Source {
    /// A picture.
    Image(ImageSource),
    /// One value, which covers as strongly as a pattern says.
    Pattern {
        /// A single number is the first of the three.
        value: [f32; 3],
        /// None if it is not known.
        pattern: Option<Pattern>,
    },
    /// A measure of the point, mapped through keys.
    Gradient(Gradient),
    /// A program that only its maker can run.
    PlugIn,
}

/// A picture laid on a surface. A channel of single numbers takes its brightness.
#[derive(Debug, Clone)]
pub struct ImageSource {
    /// None if the file names none.
    pub image: Option<ImageId>,
    /// How a point finds its place in the picture.
    pub projection: Projection,
    /// How a place becomes a colour.
    pub sampler: Sampler,
    /// What the picture's alpha means.
    pub alpha: ImageAlpha,
    /// Scales the brightness.
    pub gain: f32,
}

/// How a point finds its u and v.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Projection {
    /// Along an axis.
    Planar(Axis),
    /// By longitude and height.
    Cylindrical {
        /// What it is wrapped around.
        axis: Axis,
        /// How many copies go around, and how many up the height.
        repeats: [f32; 2],
    },
    /// By longitude and latitude.
    Spherical {
        /// The line through its poles.
        axis: Axis,
        /// How many copies go around, and how many from pole to pole.
        repeats: [f32; 2],
    },
    /// Planar along the axis nearest to the polygon's normal.
    Cubic,
    /// From the camera.
    Front {
        /// Whether it stays where it is when the camera moves.
        sticky: bool,
    },
    /// By a UV set; without one, at 0, 0.
    Uv(Option<AttributeId>),
}

/// How a place in a picture becomes a colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sampler {
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether the four nearest pixels are blended.
    pub blends_pixels: bool,
    /// The width of the filter in screen pixels where the picture is shrunk, or 0 for none.
    pub antialiasing: f32,
}

/// What lies outside a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Wrap {
    /// Black.
    Reset,
    /// More copies of it.
    Repeat,
    /// Copies that are mirrored in turn.
    Mirror,
    /// The nearest pixel of its edge.
    Edge,
}

/// What a picture's alpha means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ImageAlpha {
    /// How much the layer covers those beneath it.
    Coverage,
    /// How much the material covers what is behind it.
    Opacity {
        /// The stored alpha that means opaque.
        full: u8,
    },
}

/// A line of colours. Beyond its ends it has the nearest key's.
#[derive(Debug, Clone)]
pub struct Gradient {
    /// What it measures; none if that is not known.
    pub input: Option<GradientInput>,
    /// From the least input to the greatest.
    pub keys: Vec<Key>,
    /// The inputs between which to show it to people.
    pub shown_range: [f32; 2],
}

/// What a gradient measures at a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GradientInput {
    /// The brightness of all that is beneath.
    PreviousLayer,
    /// The bump channel's height.
    Bump,
    /// 0 on the level and 1 on a wall.
    Slope,
    /// Degrees to the camera: 0 grazing, 90 facing.
    IncidenceAngle,
    /// Degrees to the layer's light or else the viewer's, likewise.
    LightIncidence,
    /// In metres.
    DistanceToCamera,
    /// In metres, from the layer's item or else the origin.
    DistanceToItem,
    /// The same, along one axis.
    AxisDistanceToItem(Axis),
    /// A weight attribute; without one, 0.
    Weight(Option<AttributeId>),
}

/// One stop of a gradient.
#[derive(Debug, Clone, Copy)]
pub struct Key {
    /// Where it is.
    pub input: f32,
    /// Red, green, blue and coverage. A single number is the first.
    pub output: [f32; 4],
    /// The span that leads to it.
    pub interpolation: Interpolation,
}

/// How a gradient goes from one key to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Interpolation {
    /// Evenly.
    Linear,
    /// Eased in and out.
    Spline,
    /// At once, on reaching the later key.
    Step,
}
