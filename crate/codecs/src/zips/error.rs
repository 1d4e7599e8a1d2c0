use std::io;

use texeltrace::{limits, words::grouped};

/// Why a zip or one of its members cannot be read. Each message is a clause, to follow the file's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ZipError {
    /// The disk or the browser refused.
    #[error("{0}")]
    Storage(String),
    /// The list of members cannot be found or read.
    #[error("the zip is damaged or cut short ({0})")]
    Directory(zip::result::ZipError),
    /// The member has a password.
    #[error("it is encrypted")]
    Encrypted,
    /// The member is packed by a method that has no decoder here.
    #[error("the zip packs it by method {0}, which is not supported")]
    Method(u16),
    /// The member's bytes do not unpack to what the directory says.
    #[error("its data in the zip is damaged ({0})")]
    Data(zip::result::ZipError),
    /// A stated limit was met.
    #[error(transparent)]
    Limit(#[from] Limit),
}

impl ZipError {
    pub(super) fn storage(error: io::Error) -> Self {
        Self::Storage(error.to_string())
    }

    pub(super) fn of_member(error: zip::result::ZipError) -> Self {
        match error {
            zip::result::ZipError::CompressionMethodNotSupported(method) => Self::Method(method),
            error => Self::Data(error),
        }
    }
}

/// A limit that was passed, in the words that [`texeltrace::Entry::over_limit`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are more than {} {what}, which is the limit", grouped(*most as usize))]
pub struct Limit {
    /// How many there may be.
    pub most: u64,
    /// What is counted.
    pub what: &'static str,
}

impl Limit {
    /// The size of one file.
    pub const FILE_BYTES: Self = Self { most: limits::FILE_BYTES, what: "bytes in the file" };
    /// The length of an inner zip's path, which each of its members repeats.
    pub const PATH_BYTES: Self = Self { most: limits::TEXT_BYTES as u64, what: "bytes in its path" };
    /// The members of a zip and of all those within it.
    pub const ZIP_FILES: Self = Self { most: limits::FILES as u64, what: "files in the zip" };
    /// What they inflate to.
    pub const ZIP_BYTES: Self = Self { most: limits::ZIP_BYTES >> 30, what: "GiB of files in the zip" };
    /// The zips within it.
    pub const INNER_ZIPS: Self = Self { most: limits::INNER_ZIPS as u64, what: "zips within the zip" };
    /// What those inflate to.
    pub const INNER_ZIP_BYTES: Self = Self {
        most: limits::INNER_ZIP_BYTES >> 20,
        what: "MiB of inner zips beyond what the zip's size explains",
    };
    /// How deep zips are opened.
    pub const ZIP_DEPTH: Self = Self { most: limits::ZIP_DEPTH as u64, what: "zips one inside another" };
}
