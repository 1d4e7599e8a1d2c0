//! How two files, parts or pictures differ. The work is done on bytes and documents, and needs no catalog.

pub(super) mod align;
mod changes;
mod fields;
mod lines;
mod pixels;
mod side;
mod stretch;

use self::side::Side;
pub use self::{
    changes::{Change, Comparison},
    pixels::{ChangedPicture, Decoder, Difference},
    side::Compared,
};
use super::{error::Result, files::Files};
use crate::{asset::PartId, catalog::Target, formats::Document, read::Detail};

/// Compares any two files: their parts and fields, their pixels, and every other byte.
///
/// ```
/// use texeltrace::{Compared, compare};
///
/// let old = Compared { path: "old/TANK.MOD", bytes: b"[video]\nobject=tank.bgf\n" };
/// let new = Compared { path: "new/TANK.MOD", bytes: b"[video]\nobject=truck.bgf\n" };
/// let comparison = compare(old, new, &|_| None);
/// assert!(comparison.changes.iter().any(|change| change.field == "[video] object"));
/// ```
pub fn compare(left: Compared, right: Compared, decode: Decoder) -> Comparison {
    let files = [left, right];
    let documents = files.map(|file| Document::read(file.path, file.bytes, Detail::Values));
    let outlines = documents.each_ref().map(Document::outline);
    let side = |nth: usize| Side {
        file: files[nth],
        document: &documents[nth],
        outline: &outlines[nth],
        part: PartId::WholeFile,
    };
    Comparison::of(side(0), side(1), decode)
}

/// Compares two files or parts of one catalog. A mention of a material stands for that material.
pub(super) fn open_ones(files: Files, named: [Target; 2]) -> Result<Comparison> {
    let targets = named.map(|target| files.meant_by(target));
    let opened = [files.open(targets[0].file)?, files.open(targets[1].file)?];
    let side = |nth: usize| {
        let entry = files.graph.entry(targets[nth].file);
        Side {
            file: Compared { path: &entry.path, bytes: &opened[nth].bytes },
            document: &opened[nth].document,
            outline: &entry.outline,
            part: targets[nth].part,
        }
    };
    Ok(Comparison::of(side(0), side(1), &|bytes| files.decode_foreign(bytes).ok()))
}
