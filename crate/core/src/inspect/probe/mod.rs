//! Tracing a model, with the very formulas that the GPU is given: one point of one surface, or all that a pixel sees.

mod blending;
mod channels;
mod geometry;
mod item;
mod points;
mod setting;
mod sight;
mod surface;

pub use self::{
    channels::{ChannelProbe, LayerProbe},
    item::ItemProbe,
    setting::Screen,
    sight::Sight,
    surface::{LightingProbe, Probe},
};
pub(super) use self::{
    setting::Setting,
    sight::{pick, sight},
    surface::probe,
};
