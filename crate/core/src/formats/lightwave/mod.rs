//! LightWave objects: LWO2 in full, with LWOB, LWO3 and LXOB mapped onto the same model. And the scenes that place them.

pub mod block;
mod block_reader;
mod channels;
mod chunks;
mod clip;
mod convert;
mod envelope;
mod form;
mod format;
mod framing;
mod geometry;
mod inherit;
mod item_names;
pub mod links;
mod lwo3;
mod lwob;
mod modo;
mod nodes;
mod object;
mod own_clips;
mod parents;
mod primitives;
mod procedural;
mod resolve;
pub mod scene;
mod staging;
pub mod surface;
mod unapplied;

pub use self::{format::LWO, object::Object};
