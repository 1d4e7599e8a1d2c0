//! Opening the zips among the files on disk.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use texeltrace::{
    Name, parallel,
    zip::{Packing, name_allows_zip},
};
use texeltrace_codecs::{LinkedCore, Member, list_zip};

use super::{
    ensure_within_limit,
    source::{Fault, Origin, Source},
    storage::ZipStorage,
};

/// Puts each zip's members in its place. A file that cannot be opened stops the command only if it
/// is all that was given.
pub fn open_all(on_disk: Vec<Source>) -> Result<Vec<Source>> {
    if !on_disk.iter().any(may_be_zip) {
        ensure_within_limit(on_disk.len())?;
        return Ok(on_disk);
    }
    let is_alone = on_disk.len() == 1;
    let count = AtomicUsize::new(0);
    let open = |source: Source| {
        ensure_within_limit(count.load(Ordering::Relaxed))?;
        let sources = match members_of(&source) {
            Ok(Some(members)) => members.into_iter().map(Source::from).collect(),
            Ok(None) => vec![source],
            Err(fault) if is_alone && source.is_given() => return Err(fault).context(source.path),
            Err(fault) => vec![Source { origin: Origin::Refused(fault), ..source }],
        };
        let before = count.fetch_add(sources.len(), Ordering::Relaxed);
        ensure_within_limit(before + sources.len())?;
        Ok(sources)
    };
    let opened: Vec<Vec<Source>> = parallel::map(on_disk, open).into_iter().collect::<Result<_>>()?;
    Ok(opened.into_iter().flatten().collect())
}

fn may_be_zip(source: &Source) -> bool {
    source.is_given() || name_allows_zip(&source.path)
}

/// Nothing, if the file is no zip. Paths start inside a zip that the user named, as inside a folder.
fn members_of(source: &Source) -> Result<Option<Vec<Member<ZipStorage>>>, Fault> {
    let (file, folder) = match &source.origin {
        Origin::Given(file) => (file, &Name::default()),
        Origin::Found(file) if may_be_zip(source) => (file, &source.path),
        _ => return Ok(None),
    };
    let head = source.read_head()?;
    let Some(packing) = Packing::of(&source.path, &head.bytes) else { return Ok(None) };
    Ok(list_zip(ZipStorage::File(file.clone()), packing, folder, &LinkedCore)?)
}

impl From<Member<ZipStorage>> for Source {
    fn from(member: Member<ZipStorage>) -> Self {
        Self::new(member.path.clone(), Origin::Member(Box::new(member)))
    }
}
