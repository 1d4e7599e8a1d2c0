//! Tracing a model, with the very formulas that the GPU is given: one point of one surface, or all that a pixel sees.

mod blending;
mod channels;
mod geometry;
mod item;
mod points;
mod sight;
mod surface;
mod viewing;

pub use self::{
    channels::{ChannelProbe, LayerProbe},
    item::ItemProbe,
    sight::Sight,
    surface::{LightingProbe, Probe},
    viewing::Screen,
};
pub(super) use self::{
    sight::{pick, sight},
    surface::probe,
    viewing::Viewing,
};
