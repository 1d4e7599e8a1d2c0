//! What a material needs a scene for: the time of its envelopes, and the items that its layers name.
//!
//! Each need has a [`Slot`] once a scene supplies it. Without one, the stored value or the origin stands in.

use alloc::sync::Arc;

use super::{channel::Channel, envelope::Envelope};
use crate::prelude::*;

/// Where a run of numbers starts, among those that a scene's [`Cues`](super::Cues) give for each pose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot(pub usize);

/// A number or a vector that an envelope may drive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Setting {
    /// A material's own value of a channel.
    Channel(Channel),
    /// [`Lighting::additive`](super::Lighting::additive).
    Additive,
    /// [`Lighting::colour_highlights`](super::Lighting::colour_highlights).
    ColourHighlights,
    /// [`Lighting::colour_filter`](super::Lighting::colour_filter).
    ColourFilter,
    /// [`Lighting::sharpness`](super::Lighting::sharpness).
    Sharpness,
    /// The heading of the seam of what a material mirrors.
    ReflectionSeam,
    /// The share of a material's vertex colours.
    VertexColours,
    /// A layer's opacity.
    Opacity,
    /// A layer's centre.
    Centre,
    /// A layer's size.
    Size,
    /// A layer's heading, pitch and bank.
    Rotation,
    /// A layer's rates of falloff.
    Falloff,
    /// How many copies of a wrapped image go around.
    #[strum(to_string = "Repeats around")]
    RepeatsAround,
    /// How many go up.
    #[strum(to_string = "Repeats up")]
    RepeatsUp,
    /// What scales an image's brightness.
    #[strum(to_string = "Amplitude")]
    Gain,
}

/// An envelope that takes the place of one stored number.
#[derive(Debug, Clone)]
pub struct Track {
    /// What it drives.
    pub setting: Setting,
    /// Which number of a vector or a colour; otherwise 0.
    pub component: usize,
    /// Its curve.
    pub envelope: Arc<Envelope>,
    /// What the times of its keys count.
    pub clock: Clock,
    /// Its value.
    pub slot: Option<Slot>,
}

/// A measure of time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// From frame 0.
    Seconds,
    /// However many make a second.
    Frames,
}

/// The envelopes of a material, or of a layer.
#[derive(Debug, Clone, Default)]
pub struct Tracks(pub Vec<Track>);

/// What a layer takes from a scene.
#[derive(Debug, Clone, Default)]
pub struct Ties {
    /// Its envelopes.
    pub tracks: Tracks,
    /// Whether it is laid in the world's coordinates, so that its object moves through it.
    pub in_world: bool,
    /// The item that it moves with. Its slot has the rows of a matrix into that item's coordinates.
    pub reference: Tie,
    /// The item that a gradient measures from, or the camera of a front projection.
    pub item: Tie,
    /// The time at which a front projection was fixed to its object, in seconds.
    pub fixed_at: Option<f32>,
}

/// A layer's mention of one of a scene's items.
#[derive(Debug, Clone, Default)]
pub struct Tie {
    /// As the file spells it, if it gives one.
    pub name: Option<String>,
    /// What the layer needs to know of the item.
    pub slot: Option<Slot>,
}

impl Setting {
    /// How many numbers it has.
    pub fn width(self) -> usize {
        match self {
            Self::Channel(channel) => channel.width(),
            Self::Centre | Self::Size | Self::Rotation | Self::Falloff => 3,
            _ => 1,
        }
    }
}

impl Clock {
    /// What it reads at a frame, which is so many seconds in.
    pub fn time(self, frame: i32, seconds: f32) -> f32 {
        match self {
            Self::Seconds => seconds,
            Self::Frames => frame as f32,
        }
    }
}

impl Tracks {
    /// Where a scene gives one of a setting's numbers.
    pub fn slot(&self, setting: Setting, component: usize) -> Option<Slot> {
        self.0.iter().find(|track| track.setting == setting && track.component == component)?.slot
    }

    /// Whether a scene drives any of a setting's numbers.
    pub fn drives(&self, setting: Setting) -> bool {
        self.0.iter().any(|track| track.setting == setting && track.slot.is_some())
    }

    /// Whether a setting has an envelope, even if no scene gives it a time.
    pub fn has(&self, setting: Setting) -> bool {
        self.0.iter().any(|track| track.setting == setting)
    }
}
