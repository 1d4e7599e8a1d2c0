//! LightWave objects: LWO2 in full, LWOB mapped onto the same model, and the geometry of LWO3 and LXOB.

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
pub mod links;
mod lwo3;
mod lwob;
mod nodes;
mod object;
mod parents;
mod primitives;
mod procedural;
mod resolve;
pub mod surface;
mod unapplied;

pub use self::{format::LWO, object::Object};
