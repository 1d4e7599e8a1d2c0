//! One input file, wherever it lies.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use texeltrace::{Catalog, Entry, Format, HEAD_BYTES, Name, limits};
use texeltrace_codecs::{Limit, Member, ZipError};

use super::storage::ZipStorage;

/// A file, and the path that reports know it by.
pub struct Source {
    pub path: Name,
    pub(super) origin: Origin,
    /// What the catalog keeps of it, if a search has had to read that already.
    pub(super) known: Option<Box<Entry>>,
}

pub(super) enum Origin {
    /// Named on the command line.
    Given(PathBuf),
    /// Met in a folder.
    Found(PathBuf),
    Member(Box<Member<ZipStorage>>),
    /// Listed, but known to be unreadable.
    Refused(Fault),
}

/// Why a file cannot be read, as a clause.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Disk(Arc<io::Error>),
    #[error(transparent)]
    Zip(ZipError),
    #[error(transparent)]
    Limit(Limit),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Disk(Arc::new(error))
    }
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Limit(limit) => Self::Limit(limit),
            error => Self::Zip(error),
        }
    }
}

/// Some or all of a file.
pub struct Contents {
    pub bytes: Vec<u8>,
    /// The size of the whole file.
    pub size: u64,
}

impl Source {
    pub(super) fn new(path: Name, origin: Origin) -> Self {
        Self { path, origin, known: None }
    }

    /// A file that the user named, which goes by its name alone.
    pub fn given(file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default();
        Self::new(Name::from_bytes(name.as_encoded_bytes()), Origin::Given(file.to_owned()))
    }

    pub fn is_given(&self) -> bool {
        matches!(self.origin, Origin::Given(_))
    }

    /// Where it is, unless that is in a zip.
    pub fn on_disk(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Given(file) | Origin::Found(file) => Some(file),
            Origin::Member(_) | Origin::Refused(_) => None,
        }
    }

    /// Why it cannot be read, if that is known without trying.
    pub fn known_fault(&self) -> Option<Fault> {
        match &self.origin {
            Origin::Given(_) | Origin::Found(_) => None,
            Origin::Member(member) => member.refusal.clone().map(Fault::from),
            Origin::Refused(fault) => Some(fault.clone()),
        }
    }

    /// Up to `most` bytes from its start.
    fn read_start(&self, most: u64) -> Result<Contents, Fault> {
        match &self.origin {
            Origin::Given(file) | Origin::Found(file) => read_from_disk(file, most),
            Origin::Member(member) => Ok(Contents { bytes: member.read_start(most)?, size: member.size }),
            Origin::Refused(fault) => Err(fault.clone()),
        }
    }

    /// As much as it takes to know the format.
    pub fn read_head(&self) -> Result<Contents, Fault> {
        self.read_start(HEAD_BYTES as u64)
    }

    pub fn read_all(&self) -> Result<Contents, Fault> {
        self.read_start(u64::MAX)
    }

    /// All of it if the core needs that, and else only its head.
    pub fn read_needed(&self) -> Result<Contents, Fault> {
        if Format::by_extension(&self.path).is_some_and(Format::needs_whole_file) {
            return self.read_all();
        }
        let head = self.read_head()?;
        let is_whole = head.bytes.len() as u64 == head.size;
        if is_whole || !Format::of(&self.path, &head.bytes).needs_whole_file() {
            Ok(head)
        } else {
            self.read_all()
        }
    }

    /// All of it, or a message that names it.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let contents = self.read_all().with_context(|| self.path.to_string())?;
        Ok(contents.bytes)
    }

    /// What the catalog keeps of it.
    pub fn entry(&self, catalog: &Catalog) -> Entry {
        let path = self.path.clone();
        let entry = match self.read_needed() {
            Ok(contents) => catalog.read(path, &contents.bytes, contents.size),
            Err(Fault::Limit(limit)) => Entry::over_limit(path, self.stated_size(), limit.most, limit.what),
            Err(Fault::Zip(ZipError::Encrypted)) => Entry::encrypted(path, self.stated_size()),
            Err(fault) => Entry::unreadable(path, self.stated_size(), &fault.to_string()),
        };
        match &self.origin {
            Origin::Member(member) if member.is_repeated => entry.repeated_in_zip(),
            _ => entry,
        }
    }

    /// Its size by its folder or zip, or 0 if they do not say.
    pub(super) fn stated_size(&self) -> u64 {
        match &self.origin {
            Origin::Given(file) | Origin::Found(file) => fs::metadata(file).map_or(0, |file| file.len()),
            Origin::Member(member) => member.size,
            Origin::Refused(_) => 0,
        }
    }
}

fn read_from_disk(path: &Path, most: u64) -> Result<Contents, Fault> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    let wanted = size.min(most);
    if wanted > limits::FILE_BYTES {
        return Err(Fault::Limit(Limit::FILE_BYTES));
    }
    let mut bytes = vec![0; wanted as usize];
    file.read_exact(&mut bytes)?;
    Ok(Contents { bytes, size })
}
