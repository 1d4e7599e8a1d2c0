//! Where each kind of name is looked for, and which of several files wins.

use alloc::borrow::Cow;

use super::{Address, Entry, Linked, Target};
use crate::{
    asset::{
        Kind,
        outline::{Reference, Wants},
    },
    base::{Span, limits, order, path},
    formats::Format,
    prelude::*,
};

/// The name that every GAT answers to.
pub const TABLES: &str = "*.gat";
/// The name under which the user picks the PCC that colours gauges.
pub const PALETTE: &str = "*.pcc";
const USUAL_TABLE: &str = "gauge";
const USUAL_PALETTE: &str = "adpal";
/// The formats that a Division map is looked for in, most preferred first.
pub const MAP_FORMATS: [&str; 4] = ["VTX", "TGA", "SGI", "BSL"];

/// Why a name led nowhere.
#[derive(Clone, Copy)]
pub enum Miss {
    /// No file has the name.
    File,
    /// This file was searched, and has no such part.
    Part(usize),
}

pub type Resolution = Result<Target, Miss>;

/// The ways in which a file can lose to another of its name, weightiest first.
pub const DEMERITS: [&str; 8] = [
    "another was picked",
    "it cannot be read",
    "its name or folders match less well",
    "it is in a BUILD folder",
    "BITSLICE asks for a BSL",
    "it is farther away",
    "it lies deeper",
    "its extension comes later",
];

pub type Demerits = [usize; DEMERITS.len()];

/// A name as written, less its folders and any extension that files of its sort have.
fn bare(name: &str) -> &str {
    if Format::by_extension(name).is_some() { path::stem(name) } else { path::file_name(name) }
}

/// The library and the record in `library:record`.
pub fn qualified(reference: &Reference) -> Option<(&str, &str)> {
    let is_record = matches!(reference.wants, Wants::Record(kind) if kind != Kind::Colour);
    reference.name.split_once(':').filter(|_| is_record)
}

/// The name of the file that a reference needs, if it needs another.
pub fn asked_name(reference: &Reference) -> Option<Cow<'_, str>> {
    Some(path::folded(match reference.wants {
        Wants::Own(_) => return None,
        Wants::Record(_) => bare(qualified(reference)?.0),
        Wants::Map(_) => bare(&reference.name),
        Wants::Picture | Wants::File => path::stem(&reference.name),
        Wants::Group => TABLES,
    }))
}

impl<'a> Linked<'a> {
    pub(super) fn resolve_all(self, file: usize) -> Vec<Resolution> {
        self.entry(file).outline.references.iter().map(|reference| self.resolve(file, reference)).collect()
    }

    fn resolve(self, file: usize, reference: &Reference) -> Resolution {
        let find = |file: usize, kind: Kind, name: &str| {
            self.entry(file)
                .namesakes(kind, name)
                .first()
                .map(|&part| Target { file, part })
                .ok_or(Miss::Part(file))
        };
        let candidates = || self.candidates(&self.entry(file).path, reference);
        let best = || candidates().first().copied().ok_or(Miss::File);
        match reference.wants {
            Wants::Own(part) => Ok(Target { file, part }),
            Wants::Record(kind) => match qualified(reference) {
                Some((_, name)) => best()
                    .and_then(|library| {
                        find(library, kind, name).or_else(|_| find(library, kind, &reference.name))
                    })
                    .or_else(|miss| find(file, kind, &reference.name).or(Err(miss))),
                None => find(file, kind, &reference.name),
            },
            Wants::Map(slice) => {
                let image = best()?;
                let parts = &self.entry(image).outline.parts;
                let selected = parts
                    .iter()
                    .position(|part| part.kind == Kind::Slice && part.index == slice.unwrap_or(0).into());
                if parts.len() == 1 {
                    Ok(Target::whole(image))
                } else {
                    selected.map(|part| Target { file: image, part }).ok_or(Miss::Part(image))
                }
            }
            Wants::Picture | Wants::File => best().map(Target::whole),
            Wants::Group => {
                let tables = candidates();
                let first = *tables.first().ok_or(Miss::File)?;
                tables
                    .iter()
                    .find_map(|&table| find(table, Kind::Group, &reference.name).ok())
                    .ok_or(Miss::Part(first))
            }
        }
    }

    /// The files that could answer a reference made in the file at `from`, best first.
    pub(super) fn candidates(self, from: &str, reference: &Reference) -> Vec<usize> {
        let Some(name) = asked_name(reference) else { return Vec::new() };
        let mut files = self.0.names.get(&*name).map_or(&[][..], |name| &name.files);
        if files.len() > limits::CANDIDATES {
            let key = path::sort_key(from);
            let nearest = files.partition_point(|&file| self.entry(file).sort_key < key);
            files = &files
                [nearest.saturating_sub(limits::CANDIDATES / 2).min(files.len() - limits::CANDIDATES)..]
                [..limits::CANDIDATES];
        }
        let files: Vec<_> =
            files.iter().copied().filter(|&file| could_answer(self.entry(file), reference)).collect();
        if files.len() < 2 {
            return files;
        }
        let demerits: Vec<_> = files.iter().map(|&file| self.demerits(from, reference, file)).collect();
        order::ranking(files.len(), &|a, b| demerits[a].cmp(&demerits[b]))
            .into_iter()
            .map(|rank| files[rank])
            .collect()
    }

    pub(super) fn demerits(self, from: &str, reference: &Reference, file: usize) -> Demerits {
        let Entry { path, format, .. } = self.entry(file);
        let picked = asked_name(reference).and_then(|name| self.0.picks.get(&*name));
        let (is_picture, (up, down)) = (reference.wants == Wants::Picture, path::distance(from, path));
        let mismatch = match reference.wants {
            Wants::Picture => {
                let is_renamed =
                    !path::file_name(path).eq_ignore_ascii_case(path::file_name(&reference.name));
                usize::from(is_renamed) * 1000 + 999 - path::shared_suffix(path, &reference.name).min(999)
            }
            Wants::Group => usize::from(!path::stem(path).eq_ignore_ascii_case(USUAL_TABLE)),
            _ => usize::from(Format::by_extension(path).is_none()),
        };
        let by_extension = Format::by_extension(path).unwrap_or(format);
        [
            usize::from(picked != Some(path)),
            usize::from(is_picture && !self.can_draw(file)),
            mismatch,
            usize::from(path::is_staged(path)),
            usize::from(matches!(reference.wants, Wants::Map(Some(_))) && format.name != "BSL"),
            up,
            down,
            MAP_FORMATS.iter().position(|name| *name == by_extension.name).unwrap_or(MAP_FORMATS.len()),
        ]
    }

    /// Whether a file is an image that is whole, in a format that the core or the host decodes.
    pub(crate) fn can_draw(self, file: usize) -> bool {
        !self.entry(file).is_damaged && self.can_decode(file)
    }

    pub(crate) fn can_decode(self, file: usize) -> bool {
        let format = self.entry(file).format;
        format.kind == Kind::Image && (format.is_decoded() || self.0.host_formats.contains(&format.name))
    }

    /// The PCC whose palette colours the gauge or table in `file`.
    pub(crate) fn palette_for(self, file: usize) -> Option<usize> {
        let picked = self.0.picks.get(PALETTE).and_then(|path| self.0.by_path.get(path));
        picked
            .copied()
            .or_else(|| self.best_for(&self.entry(file).path, Wants::File, &format!("{USUAL_PALETTE}.pcc")))
    }

    pub(super) fn best_for(self, from: &str, wants: Wants, name: &str) -> Option<usize> {
        self.candidates(from, &Reference { from: 0, wants, name: name.to_owned(), span: Span::default() })
            .first()
            .copied()
    }

    /// The material that `library:name` stands for.
    pub fn material(self, reference: &str) -> Option<Address> {
        let file = self.best_for("", Wants::Record(Kind::Material), reference)?;
        let part = *self.entry(file).namesakes(Kind::Material, reference.split_once(':')?.1).first()?;
        Some(self.address(Target { file, part }))
    }

    /// What a part's references stand for, with each reference.
    pub(crate) fn references(self, target: Target) -> impl Iterator<Item = (&'a Reference, Resolution)> {
        let entry = self.entry(target.file);
        entry.references_of(target.part).map(move |at| (&entry.outline.references[at], entry.resolved[at]))
    }

    /// What a part's reference of this sort stands for.
    pub(crate) fn follow(self, target: Target, is_wanted: fn(Wants) -> bool) -> Option<Target> {
        self.references(target).find(|(reference, _)| is_wanted(reference.wants))?.1.ok()
    }

    /// The end of a part's main chain: the first part from it on that has no more to follow.
    pub(crate) fn follow_until(self, mut target: Target, kinds: &[Kind]) -> Option<Target> {
        while !kinds.contains(&self.part(target).kind) {
            target = self.follow(target, |wants| wants != Wants::Record(Kind::Ramp))?;
        }
        Some(target)
    }
}

fn could_answer(entry: &Entry, reference: &Reference) -> bool {
    let claimed = || Format::by_extension(&entry.path);
    let has_same_name =
        || path::file_name(&entry.path).eq_ignore_ascii_case(path::file_name(&reference.name));
    match reference.wants {
        Wants::Own(_) => false,
        Wants::Record(_) => entry.format.kind == Kind::Library,
        Wants::Map(_) => {
            let is_map = |format: &Format| MAP_FORMATS.contains(&format.name);
            is_map(entry.format) || (entry.format.kind == Kind::Image && claimed().is_some_and(is_map))
        }
        Wants::Picture => entry.format.kind == Kind::Image || has_same_name(),
        Wants::File => has_same_name() || Format::by_extension(&reference.name) == Some(entry.format),
        Wants::Group => entry.format.kind == Kind::Table,
    }
}
