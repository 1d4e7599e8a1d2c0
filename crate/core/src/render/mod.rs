//! Models as pixels, without a GPU.
//!
//! A picture is drawn in tiles, which know nothing of one another and so share every core. The faces are sorted
//! into the tiles that they touch. Each tile finds what is visible at four samples of every pixel, shades only
//! that, and lays what is see-through over what is behind it.

mod backdrop;
pub(crate) mod bake;
mod bins;
mod clip;
mod composite;
mod excess;
mod face;
mod fragments;
mod mipmaps;
mod picture;
mod projection;
mod quad;
mod scan;
mod shading;
mod surface;
mod visibility;

pub(crate) use self::mipmaps::Mipmaps;
pub use self::{
    excess::Excess,
    picture::{Framing, Picture},
    scan::{Run, Scan, Window},
    surface::Surface,
};
