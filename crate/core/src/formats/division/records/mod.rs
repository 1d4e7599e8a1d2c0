//! The TEXTURE, MATERIAL and RAMP records.

mod fields;
mod material;
mod ramp;
mod texture;

pub(crate) use self::fields::{Record, rgb};
pub use self::{material::Material, ramp::Ramp, texture::Texture};
