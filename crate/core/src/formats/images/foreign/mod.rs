//! Pictures that the core does not decode. It walks the framing of the common ones, so that a
//! cut one is known without the host's decoder. Knowing the rest lets a chain say "present but unreadable"
//! instead of "missing".

mod bmp;
mod colours;
mod framing;
mod gif;
mod iff;
mod jpeg;
mod png;
mod psd;
mod tiff;

pub use self::{
    bmp::BMP,
    gif::GIF,
    iff::IFF,
    jpeg::{JPEG, is_cut_jpeg},
    png::PNG,
    psd::PSD,
    tiff::{GreyTiff, TIFF},
};
