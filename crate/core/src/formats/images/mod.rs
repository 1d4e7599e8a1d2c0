//! The public formats of pictures.

pub mod foreign;
pub mod ilbm;
pub mod pcx;
pub mod sgi;
pub mod tga;
