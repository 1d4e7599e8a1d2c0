//! LightWave scenes, LWSC 1 to 5: lines of a keyword and its values, which place objects, lights and cameras.

mod camera;
mod contents;
mod convert;
mod envelopes;
mod environment;
mod format;
mod hierarchy;
mod item;
mod keyword;
mod light;
mod links;
mod morph;
mod motion;
mod pose;
mod reader;
mod statements;
mod values;

pub use self::{contents::Scene, format::LWS, item::Item};
