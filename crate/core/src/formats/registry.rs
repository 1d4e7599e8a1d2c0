//! Every format, and how a file picks one.

use super::{
    archives, division,
    images::{self, foreign},
    lightwave,
};
use crate::{
    asset::{Contender, Format, Search},
    base::path,
};

/// How many bytes from the start of a file are enough to recognise it.
pub const HEAD_BYTES: usize = 4096;

/// Formats that have a signature.
static SIGNED: &[&Format] = &[
    &division::bsl::BSL,
    &division::vtx::VTX,
    &division::biz::BGF,
    &division::biz::BMF,
    &division::older::BIZ,
    &division::older::VIZ,
    &division::older::VIZ2,
    &lightwave::LWO,
    &lightwave::scene::LWS,
    &images::sgi::SGI,
    &images::pcx::PCX,
    &images::ilbm::ILBM,
    &foreign::PNG,
    &foreign::JPEG,
    &foreign::BMP,
    &foreign::TIFF,
    &foreign::IFF,
    &foreign::GIF,
    &foreign::PSD,
];

/// Formats that have none, and are known by looking plausible.
static UNSIGNED: &[&Format] = &[&division::gim::GIM, &division::gat::GAT, &images::tga::TGA];

/// Formats whose content says so little that any known extension outweighs it.
static LAST_RESORTS: &[&Format] = &[&division::settings::MOD];

/// The searches in which files of one name compete. A file is in the first that admits it.
static CONTESTS: &[&Search] =
    &[&division::searches::LIBRARY, &division::searches::MAP, &lightwave::links::IMAGE];

/// The formats that content alone identifies, in the order that they are tried.
fn distinctive_formats() -> impl Iterator<Item = &'static Format> {
    SIGNED.iter().copied().chain(&archives::ALL).chain(UNSIGNED.iter().copied())
}

impl Format {
    /// The format of a file that starts with `head`. The extension only settles what content cannot.
    ///
    /// ```
    /// assert_eq!(texeltrace::Format::of("RENAMED.TGA", b"DIV-BSL2").name, "BSL");
    /// ```
    pub fn of(path: &str, head: &[u8]) -> &'static Self {
        let head = &head[..head.len().min(HEAD_BYTES)];
        let recognises = |format: &&Self| (format.recognise)(head, path);
        distinctive_formats()
            .find(recognises)
            .or_else(|| Self::by_extension(path))
            .or_else(|| LAST_RESORTS.iter().copied().find(recognises))
            .unwrap_or(&Self::UNKNOWN)
    }

    /// The format that a path's extension claims.
    pub fn by_extension(path: &str) -> Option<&'static Self> {
        let extension = path::extension(path);
        let mut formats = distinctive_formats().chain(LAST_RESORTS.iter().copied());
        formats.find(|format| format.has_extension(extension))
    }
}

/// The search in which a file competes with others of its name.
pub fn contest_of(file: Contender) -> Option<&'static Search> {
    CONTESTS.iter().copied().find(|search| (search.admits)(file))
}
