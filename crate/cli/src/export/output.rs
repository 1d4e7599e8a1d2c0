//! The only code that writes files. It never writes an input, never writes through a link, and leaves
//! each file either whole or as it was.

use std::{
    collections::HashSet,
    fs::{self, Metadata, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use file_id::{FileId, get_file_id};

use crate::input::Source;

/// The files on disk that a command reads. They are known by identity, which no other path, link or
/// spelling disguises.
pub struct Inputs {
    paths: Vec<PathBuf>,
    /// Needed only once an output is found to exist.
    identities: OnceLock<HashSet<FileId>>,
}

impl Inputs {
    pub fn of<'a>(on_disk: impl IntoIterator<Item = &'a Source>) -> Self {
        let paths = on_disk.into_iter().filter_map(Source::on_disk).map(Path::to_owned).collect();
        Self { paths, identities: OnceLock::new() }
    }

    fn contains(&self, file: &Path) -> io::Result<bool> {
        let identities = self.identities.get_or_init(|| self.paths.iter().flat_map(get_file_id).collect());
        Ok(identities.contains(&get_file_id(file)?))
    }
}

/// Which existing files may be replaced.
#[derive(Clone, Copy, PartialEq)]
pub enum Replace {
    Nothing,
    /// Any that is not an input.
    Others,
    /// Those, and pictures from an earlier run that count as inputs only for lying in an input folder.
    OthersAndEarlierExports,
}

#[derive(PartialEq)]
pub enum Written {
    Now,
    /// The file had these very bytes.
    Already,
}

/// Why a file was not written, as a clause to follow its path.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("it is an input, and is not overwritten")]
    Input,
    #[error("it is a link, and nothing is written through one")]
    Link,
    #[error("{} is a link, and nothing is written through one", .0.display())]
    LinkedFolder(PathBuf),
    #[error("it exists and is not a file")]
    NotAFile,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it exists with other content, and is left alone; --force replaces it")]
    OtherContent,
    #[error(transparent)]
    Disk(#[from] io::Error),
}

/// Makes the folders between `root` and a file at `relative`.
pub fn make_folders(root: &Path, relative: &Path) -> Result<(), Obstacle> {
    fs::create_dir_all(root)?;
    let mut folder = root.to_owned();
    for segment in relative.parent().into_iter().flatten() {
        folder.push(segment);
        if folder.is_symlink() {
            return Err(Obstacle::LinkedFolder(folder));
        }
        fs::create_dir_all(&folder)?;
    }
    Ok(())
}

pub fn write(path: &Path, bytes: &[u8], inputs: &Inputs, replace: Replace) -> Result<Written, Obstacle> {
    let existing = match fs::symlink_metadata(path) {
        Ok(existing) => existing,
        Err(error) if error.kind() == ErrorKind::NotFound => return write_whole(path, bytes, None),
        Err(error) => return Err(error.into()),
    };
    if existing.is_symlink() {
        return Err(Obstacle::Link);
    }
    if !existing.is_file() {
        return Err(Obstacle::NotAFile);
    }
    if existing.len() == bytes.len() as u64 && fs::read(path)? == bytes {
        return Ok(Written::Already);
    }
    if inputs.contains(path)? && (replace == Replace::Others || !is_untouched_export(path)) {
        return Err(Obstacle::Input);
    }
    if replace == Replace::Nothing {
        return Err(Obstacle::OtherContent);
    }
    if existing.permissions().readonly() {
        return Err(Obstacle::ReadOnly);
    }
    write_whole(path, bytes, Some(&existing))
}

/// Whether a file is, byte for byte, the PNG that we would write for its pixels. Once another program
/// has saved it, it is not.
fn is_untouched_export(path: &Path) -> bool {
    let Ok(file) = Source::given(path).bytes() else { return false };
    let Ok(image) = texeltrace_codecs::decode(&file) else { return false };
    texeltrace_codecs::encode_png(image.width, image.height, &image.pixels).is_ok_and(|ours| ours == file)
}

/// Writes a file beside `path`, and gives it that name only once it is complete.
fn write_whole(path: &Path, bytes: &[u8], replaced: Option<&Metadata>) -> Result<Written, Obstacle> {
    let folder = path.parent().unwrap_or(path);
    // Left to itself, the library would make a file that only its owner can read.
    let create = |draft: &Path| OpenOptions::new().write(true).create_new(true).open(draft);
    let draft = tempfile::Builder::new().prefix(".texeltrace-").make_in(folder, create)?;
    draft.as_file().write_all(bytes)?;
    if let Some(replaced) = replaced {
        draft.as_file().set_permissions(replaced.permissions())?;
        // After a power cut, the name must not lead to bytes that never reached the disk.
        draft.as_file().sync_all()?;
    }
    draft.persist(path).map_err(io::Error::from)?;
    Ok(Written::Now)
}
