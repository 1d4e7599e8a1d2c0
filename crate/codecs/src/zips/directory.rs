//! One zip's central directory.

use std::{
    collections::HashMap,
    io::{self, Read, Seek, SeekFrom},
    sync::Arc,
};

use texeltrace::{
    Name,
    zip::{Packing, is_mac_litter},
};
use zip::{
    ZipArchive,
    read::ZipArchiveMetadata,
    result::{ZipError::InvalidArchive, ZipResult},
};

use super::{ZipError, names::member_path};

/// Members that only documents and programs have: Office, OpenDocument and EPUB, Java, Android.
const PACKAGE_MARKS: [&str; 4] =
    ["[Content_Types].xml", "mimetype", "META-INF/MANIFEST.MF", "AndroidManifest.xml"];

/// The records that close a zip, with those of Zip64, but without the comment.
const END_BYTES: u64 = 22 + 20 + 56;

pub struct Directory {
    pub metadata: Arc<ZipArchiveMetadata>,
    /// Without folders, or what macOS adds.
    pub files: Vec<Listed>,
    /// The size of the whole zip.
    pub zip_size: u64,
}

/// A file as its directory lists it.
pub struct Listed {
    /// Its position in the metadata.
    pub index: usize,
    pub path: Name,
    pub size: u64,
    pub packed_size: u64,
    pub is_encrypted: bool,
    pub is_repeated: bool,
}

impl Directory {
    /// Nothing, if the file turns out to be no zip of loose files.
    pub fn read(mut reader: impl Read + Seek, packing: Packing) -> Result<Option<Self>, ZipError> {
        match Self::read_if_loose(&mut reader, packing) {
            Err(_) if matches!(packing, Packing::Program | Packing::Prefixed) => Ok(None),
            outcome => outcome.map_err(ZipError::Directory),
        }
    }

    fn read_if_loose(reader: &mut (impl Read + Seek), packing: Packing) -> ZipResult<Option<Self>> {
        let archive = ZipArchive::new(&mut *reader)?;
        let is_package = PACKAGE_MARKS.iter().any(|mark| archive.index_for_name(mark).is_some());
        if is_package && packing != Packing::Named {
            return Ok(None);
        }
        let metadata = archive.metadata();
        let has_prefix = archive.offset() > 0;
        let directory_start = archive.central_directory_start();
        let comment_bytes = archive.comment().len() as u64;

        // The last directory in a cut zip is that of a zip stored within it.
        if has_prefix && starts_with_a_member(reader)? {
            return Err(InvalidArchive("its own directory is missing".into()));
        }
        let headers = Headers::read(reader, directory_start)?;
        let zip_size = reader.seek(SeekFrom::End(0))?;
        // A container of another kind, such as a tar, can have a zip among its files.
        let is_followed = zip_size > headers.end + END_BYTES + comment_bytes;
        if is_followed && packing == Packing::Prefixed {
            return Ok(None);
        }
        let files = list_files(&metadata, &headers)?;
        Ok(Some(Self { metadata, files, zip_size }))
    }
}

fn starts_with_a_member(reader: &mut (impl Read + Seek)) -> io::Result<bool> {
    let mut signature = [0; 4];
    reader.rewind()?;
    reader.read_exact(&mut signature)?;
    Ok(signature == *b"PK\x03\x04")
}

fn list_files(metadata: &ZipArchiveMetadata, headers: &Headers) -> ZipResult<Vec<Listed>> {
    let uses = headers.uses_of_names();
    let mut files = Vec::new();
    for index in 0..metadata.len() {
        let entry = metadata.entry(index)?;
        let stored_name = headers.names.get(&entry.central_header_start());
        let stored_name = stored_name.ok_or(InvalidArchive("its directory has a gap".into()))?;
        let is_unicode = str::from_utf8(entry.name_raw()).is_ok();
        let path = member_path(stored_name, &entry.name()?, is_unicode);

        let is_folder = path.ends_with('/') || (path.is_empty() && entry.size() == 0);
        if is_folder || is_mac_litter(&path) {
            continue;
        }
        files.push(Listed {
            index,
            path,
            size: entry.size(),
            packed_size: entry.compressed_size(),
            is_encrypted: entry.encrypted(),
            is_repeated: uses[&stored_name[..]] > 1,
        });
    }
    Ok(files)
}

/// What the zip library drops: all but the last entry of each name, and the stored bytes of a name
/// that an extra field also gives in Unicode. See section 4.3.12 of PKWARE's APPNOTE.
struct Headers {
    /// By the position of the header.
    names: HashMap<u64, Vec<u8>>,
    /// The position after the last header.
    end: u64,
}

impl Headers {
    fn read(reader: &mut (impl Read + Seek), start: u64) -> io::Result<Self> {
        let mut headers = Self { names: HashMap::new(), end: start };
        let mut header = [0; 46];
        reader.seek(SeekFrom::Start(start))?;
        while reader.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
            let length_at = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
            let mut name = vec![0; length_at(28)];
            reader.read_exact(&mut name)?;
            let extra_and_comment = length_at(30) + length_at(32);
            reader.seek_relative(extra_and_comment as i64)?;

            let header_bytes = header.len() + name.len() + extra_and_comment;
            headers.names.insert(headers.end, name);
            headers.end += header_bytes as u64;
        }
        Ok(headers)
    }

    fn uses_of_names(&self) -> HashMap<&[u8], usize> {
        let mut uses = HashMap::new();
        for name in self.names.values() {
            *uses.entry(&name[..]).or_default() += 1;
        }
        uses
    }
}
