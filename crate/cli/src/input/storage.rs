//! Where the command keeps zips while it reads them.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::PathBuf,
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering},
    },
};

use positioned_io::{RandomAccessFile, SizeCursor, Slice, WriteAt};
use texeltrace_codecs::Storage;

/// Holds every inner zip, end to end. It has no name, so the system removes it however the command ends.
static SCRATCH: LazyLock<io::Result<RandomAccessFile>> =
    LazyLock::new(|| tempfile::tempfile().and_then(RandomAccessFile::try_new));
static SCRATCH_BYTES: AtomicU64 = AtomicU64::new(0);

pub enum ZipStorage {
    File(PathBuf),
    Scratch(Slice<&'static RandomAccessFile>),
}

trait ReadSeek: Read + Seek {}
impl<Reader: Read + Seek> ReadSeek for Reader {}

impl Storage for ZipStorage {
    fn reader(&self) -> io::Result<impl Read + Seek> {
        let reader: Box<dyn ReadSeek> = match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Scratch(slice) => Box::new(SizeCursor::new(slice.clone())),
        };
        Ok(BufReader::new(reader))
    }

    fn keep(bytes: Vec<u8>) -> io::Result<Self> {
        let explained = |error: &io::Error| {
            io::Error::other(format!("a zip within a zip needs room in the temporary folder ({error})"))
        };
        let mut scratch = SCRATCH.as_ref().map_err(explained)?;
        let size = bytes.len() as u64;
        let start = SCRATCH_BYTES.fetch_add(size, Ordering::Relaxed);
        scratch.write_all_at(start, &bytes).map_err(|error| explained(&error))?;
        Ok(Self::Scratch(Slice::new(scratch, start, Some(size))))
    }
}
