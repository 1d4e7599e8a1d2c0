//! Whether two files have the same bytes, at any size.

use std::{
    fs::File,
    io::{Cursor, Read},
};

use texeltrace::Both;

use super::source::{Fault, Source};

/// How much of each file is in memory at a time. Two such chunks stay in the processor's cache.
const CHUNK_BYTES: u64 = 48 << 10;

/// Why one of two files cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("The old file could not be read: {0}.")]
    Old(Fault),
    #[error("The new file could not be read: {0}.")]
    New(Fault),
}

/// Files of different sizes are not read.
pub fn have_same_bytes(files: Both<&Source>) -> Result<bool, Unread> {
    let old = Opened::of(files.old).map_err(Unread::Old)?;
    let new = Opened::of(files.new).map_err(Unread::New)?;
    if old.size != new.size {
        return Ok(false);
    }
    let mut left = old.size;
    let mut old = old.into_reader().map_err(Unread::Old)?;
    let mut new = new.into_reader().map_err(Unread::New)?;
    let mut old_chunk = Vec::new();
    let mut new_chunk = Vec::new();
    while left > 0 && old_chunk == new_chunk {
        let length = left.min(CHUNK_BYTES);
        fill(&mut old_chunk, &mut old, length).map_err(Unread::Old)?;
        fill(&mut new_chunk, &mut new, length).map_err(Unread::New)?;
        left -= length;
    }
    Ok(old_chunk == new_chunk)
}

fn fill(chunk: &mut Vec<u8>, reader: &mut dyn Read, length: u64) -> Result<(), Fault> {
    chunk.resize(length as usize, 0);
    Ok(reader.read_exact(chunk)?)
}

struct Opened<'a> {
    source: &'a Source,
    /// Absent for a member of a zip.
    file: Option<File>,
    size: u64,
}

impl<'a> Opened<'a> {
    fn of(source: &'a Source) -> Result<Self, Fault> {
        if let Some(fault) = source.known_fault() {
            return Err(fault);
        }
        let Some(path) = source.on_disk() else {
            return Ok(Self { source, size: source.stated_size(), file: None });
        };
        let file = File::open(path)?;
        Ok(Self { source, size: file.metadata()?.len(), file: Some(file) })
    }

    fn into_reader(self) -> Result<Box<dyn Read>, Fault> {
        match self.file {
            Some(file) => Ok(Box::new(file)),
            None => Ok(Box::new(Cursor::new(self.source.read_all()?.bytes))),
        }
    }
}
