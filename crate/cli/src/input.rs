//! Files, folders and zips, as one set of paths.

use std::{
    collections::HashMap,
    fs::File,
    io::{BufReader, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use texeltrace::{Catalog, Entry, Format, HEAD_BYTES, Image, Store, limits, words::grouped};
use texeltrace_codecs::Archive;

use crate::terminal::Progress;

enum Origin {
    Disk(PathBuf),
    Zip {
        archive: Arc<Mutex<Archive<BufReader<File>>>>,
        index: usize,
        size: u64,
    },
    /// Something that a folder lists but that could not be looked at.
    Fault(String),
}

/// One file, and the path that reports know it by.
pub struct Source {
    pub path: String,
    origin: Origin,
}

impl Source {
    pub fn on_disk(path: String, file: &Path) -> Self {
        Self { path, origin: Origin::Disk(file.to_owned()) }
    }

    pub fn file(file: &Path) -> Self {
        Self::on_disk(file.file_name().unwrap_or_default().to_string_lossy().into_owned(), file)
    }

    /// The file's size, and up to `most` bytes from its start; none if it is over the limit.
    fn read(&self, most: u64) -> Result<(u64, Vec<u8>), String> {
        let wanted = |size: u64| {
            if size > limits::FILE_BYTES && most > limits::FILE_BYTES { 0 } else { size.min(most) }
        };
        match &self.origin {
            Origin::Disk(path) => {
                let read = || {
                    let mut file = File::open(path)?;
                    let size = file.metadata()?.len();
                    let mut bytes = vec![0; wanted(size) as usize];
                    file.read_exact(&mut bytes).map(|()| (size, bytes))
                };
                read().map_err(|error| error.to_string())
            }
            &Origin::Zip { ref archive, index, size } => {
                let most = if wanted(size) == size { u64::MAX } else { wanted(size) };
                Ok((size, archive.lock().map_err(|error| error.to_string())?.read(index, most)?))
            }
            Origin::Fault(reason) => Err(reason.clone()),
        }
    }

    /// The file's size, and all of it if the core reads its format, else only its start.
    pub fn read_needed(&self) -> Result<(u64, Vec<u8>), String> {
        if !Format::by_extension(&self.path).is_some_and(Format::needs_whole_file) {
            let (size, head) = self.read(HEAD_BYTES as u64)?;
            if size == head.len() as u64 || !Format::of(&self.path, &head).needs_whole_file() {
                return Ok((size, head));
            }
        }
        self.read(u64::MAX)
    }

    /// The whole file, or a message that names it.
    pub fn read_whole(&self) -> Result<Vec<u8>> {
        let (size, bytes) = self.read(u64::MAX).map_err(|reason| anyhow!("{}: {reason}", self.path))?;
        ensure!(
            size <= limits::FILE_BYTES,
            "{}: it has more than {} bytes, which is the limit",
            self.path,
            grouped(limits::FILE_BYTES as usize)
        );
        Ok(bytes)
    }

    fn entry(&self) -> Entry {
        match self.read_needed() {
            Ok((size, bytes)) => Entry::read_head(&self.path, &bytes, size),
            Err(reason) => Entry::unreadable(&self.path, 0, &reason),
        }
    }

    pub fn is_within(&self, place: &Path) -> bool {
        matches!(&self.origin, Origin::Disk(path) if path.starts_with(place))
    }
}

/// The files below a folder, with paths that start with `prefix`.
pub fn walk<'a>(folder: &'a Path, prefix: &'a str, depth: usize) -> impl Iterator<Item = Source> + 'a {
    let relative = move |path: &Path| {
        let below = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        format!("{prefix}{}", below.replace(std::path::MAIN_SEPARATOR, "/"))
    };
    walkdir::WalkDir::new(folder).follow_links(true).max_depth(depth).into_iter().filter_map(move |entry| {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                Some(Source { path: relative(entry.path()), origin: Origin::Disk(entry.into_path()) })
            }
            // A link back to a folder above holds nothing new, and so has no I/O error.
            Err(error) => Some(Source {
                path: relative(error.path()?),
                origin: Origin::Fault(error.io_error()?.to_string()),
            }),
            Ok(_) => None,
        }
    })
}

fn unzip(path: &Path) -> Result<Vec<Source>, String> {
    let archive = Archive::open(BufReader::new(File::open(path).map_err(|error| error.to_string())?))?;
    let (members, archive) = (archive.members()?, Arc::new(Mutex::new(archive)));
    let source = |member: texeltrace_codecs::Member| Source {
        path: member.path,
        origin: Origin::Zip { archive: archive.clone(), index: member.index, size: member.size },
    };
    Ok(members.into_iter().map(source).collect())
}

/// Expands the paths on a command line. A damaged zip stops the command only if it is all there is.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for given in paths {
        let path = given.canonicalize().with_context(|| given.display().to_string())?;
        if path.is_dir() {
            sources.extend(walk(&path, "", usize::MAX).take(limits::FILES + 1));
            continue;
        }
        let file = Source { origin: Origin::Disk(path.clone()), ..Source::file(given) };
        let members = match file.read(HEAD_BYTES as u64) {
            Ok((_, head)) if Format::of(&file.path, &head).name == "ZIP" => unzip(&path),
            Ok(_) => {
                sources.push(file);
                continue;
            }
            Err(reason) => Err(reason),
        };
        match members {
            Ok(members) => sources.extend(members),
            Err(reason) if paths.len() == 1 => return Err(anyhow!("{}: {reason}", given.display())),
            Err(reason) => sources.push(Source { origin: Origin::Fault(reason), ..file }),
        }
    }
    ensure!(
        sources.len() <= limits::FILES,
        "there are more than {} files, which is the limit",
        grouped(limits::FILES)
    );
    Ok(sources)
}

/// Where each of a catalog's files can be read again.
pub struct Files(HashMap<String, Source>);

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Store for Files {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.get(path).ok_or("it is not open")?.read(u64::MAX).map(|(_, bytes)| bytes)
    }

    fn decode(&self, file: &[u8]) -> Result<Image, String> {
        texeltrace_codecs::decode(file)
    }
}

/// Reads files on every core, and catalogues them in the order given.
pub fn open(sources: Vec<Source>) -> (Catalog, Files) {
    const BATCH: usize = 64;
    let progress = Progress::new("Reading", sources.len());
    let read = |batch: &[Source]| {
        let entries: Vec<_> = batch.iter().map(Source::entry).collect();
        progress.advance(batch.len());
        entries
    };
    let batches: Vec<_> = if sources.len() > BATCH {
        sources.par_chunks(BATCH).map(read).collect()
    } else {
        vec![read(&sources)]
    };
    let mut catalog = Catalog::new(texeltrace_codecs::FORMATS);
    let files = sources
        .into_iter()
        .zip(batches.into_iter().flatten())
        .map(|(source, entry)| (catalog.insert(entry).to_owned(), source));
    let files = Files(files.collect());
    (catalog, files)
}
