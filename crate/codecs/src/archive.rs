use std::io::{Cursor, Read, Seek, Write};

use texeltrace::{limits, words::grouped};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

/// The index of a member that stands for those which a later one of the same name hides.
/// It fits 32 bits, as wasm needs.
const HIDDEN: usize = u32::MAX as usize;

/// A zip, read one member at a time.
#[derive(Clone)]
pub struct Archive<R>(ZipArchive<R>);

/// A file in a zip.
pub struct Member {
    /// What [`Archive::read`] knows it by.
    pub index: usize,
    /// Its path from the zip's root, with `/`.
    pub path: String,
    /// The size that the zip claims for it. No more than that is ever inflated.
    pub size: u64,
}

impl<R: Read + Seek> Archive<R> {
    /// Reads the directory, or says in a clause why it cannot.
    pub fn open(reader: R) -> Result<Self, String> {
        ZipArchive::new(reader)
            .map(Self)
            .map_err(|error| format!("the zip is damaged or cut short ({error})"))
    }

    /// The files, without folders or the resource forks that macOS adds.
    pub fn members(&self) -> Result<Vec<Member>, String> {
        let mut members = Vec::new();
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index).map_err(|error| error.to_string())?;
            let path = entry.name().map_err(|error| error.to_string())?.replace('\\', "/");
            if !path.ends_with('/') && !path.starts_with("__MACOSX/") {
                members.push(Member {
                    index,
                    path: path.trim_start_matches("./").to_owned(),
                    size: entry.size(),
                });
            }
        }
        if self.0.has_duplicate_names() {
            members.push(Member { index: HIDDEN, path: "(repeated names)".to_owned(), size: 1 });
        }
        // A member that is too large is refused by itself, and costs nothing.
        let inflated: u64 =
            members.iter().map(|member| member.size).filter(|&size| size <= limits::FILE_BYTES).sum();
        if inflated > limits::ZIP_BYTES {
            return Err(format!(
                "the zip inflates to more than {} GiB, which is the limit",
                limits::ZIP_BYTES >> 30
            ));
        }
        if members.len() > limits::FILES {
            return Err(format!(
                "the zip holds more than {} files, which is the limit",
                grouped(limits::FILES)
            ));
        }
        Ok(members)
    }

    /// Up to `most` bytes from the start of a member.
    pub fn read(&mut self, index: usize, most: u64) -> Result<Vec<u8>, String> {
        if index == HIDDEN {
            return Err(
                "the zip holds several files of one name, and only the last of them is open".to_owned()
            );
        }
        let member = self.0.by_index(index).map_err(|error| match error {
            zip::result::ZipError::UnsupportedArchive(zip::result::ZipError::PASSWORD_REQUIRED) => {
                "it is encrypted".to_owned()
            }
            error => format!("its entry in the zip is damaged or unsupported ({error})"),
        })?;
        let (size, packed) = (member.size(), member.compressed_size());
        // Deflate gains at most about 1,000 to 1, so a larger claim is a lie not worth allocating for.
        let mut bytes =
            Vec::with_capacity(size.min(most).min(packed.saturating_mul(1000)).min(64 << 20) as usize + 1);
        // The byte beyond the claimed size makes the reader reach the end, and so check the CRC.
        let outcome = member.take(most.min(size.saturating_add(1))).read_to_end(&mut bytes);
        outcome.map_err(|error| format!("its data in the zip is damaged ({error})"))?;
        if bytes.len() as u64 > size {
            Err("it inflates to more than the zip says".to_owned())
        } else {
            Ok(bytes)
        }
    }
}

/// Builds a zip of files that are already compressed.
pub struct Packer(ZipWriter<Cursor<Vec<u8>>>);

impl Default for Packer {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl Packer {
    /// Adds a file.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.0.start_file(path, stored).map_err(|error| error.to_string())?;
        self.0.write_all(bytes).map_err(|error| error.to_string())
    }

    /// The zip's bytes.
    pub fn finish(self) -> Result<Vec<u8>, String> {
        self.0.finish().map(Cursor::into_inner).map_err(|error| error.to_string())
    }
}
