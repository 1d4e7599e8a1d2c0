//! Lists: the tree of files, search results, and everything that a count can be clicked for.

use super::{Address, Linked, Status, Target, notices::Notice, overview::missing_name};
use crate::{
    asset::Kind,
    base::{Severity, limits, path},
    prelude::*,
};

/// With more files than this, folders start closed.
const FEW_FILES: usize = 200;

/// Which rows to list. With nothing set, the tree of files.
#[apply(options)]
pub struct Query {
    /// Words that a name or path must hold. It narrows whatever else is set.
    pub text: String,
    /// A [`Kind::name`].
    pub kind: String,
    /// A [`Status::name`]: the materials and surfaces whose chains end so.
    pub status: String,
    /// A missing map's name: the materials and models that it would mend.
    pub missing: String,
    /// A [`Code::name`]: the findings with that code and `subject`.
    pub code: String,
    /// A [`super::Cause::subject`].
    pub subject: String,
    /// Everything whose chain passes through this, nearest first.
    pub used_by: Option<Address>,
    /// Only what has a picture: images, slices, materials and gauges.
    pub pictures: bool,
    /// Folders that the user has opened or closed, against their default.
    pub toggled: Vec<String>,
}

/// One line of a list, or one tile of a sheet.
#[apply(plain_data)]
pub struct Row {
    /// What it opens. For a folder, its path.
    pub address: Address,
    /// What it is.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Where it is, or what is wrong with it.
    pub note: String,
    /// The file's format.
    pub format: String,
    /// How its chain ends, or the worst of its chains.
    pub status: Option<Status>,
    /// The gravest of its own errors and warnings.
    pub severity: Option<Severity>,
    /// How many folders it is shown within.
    pub depth: usize,
    /// Set where the row is a folder.
    pub folder: Option<Folder>,
}

/// A folder in the tree of files.
#[apply(plain_data)]
#[derive(Copy)]
pub struct Folder {
    /// The files below it.
    pub files: usize,
    /// Whether they are listed.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
enum Item {
    Part(Target),
    Notice(Notice),
    /// A file in the tree, at a depth.
    File(usize, usize),
    /// The folder at this depth in this file's path.
    Folder(usize, usize, Folder),
}

/// The answer to a [`Query`], from which rows are made as they scroll into view.
#[derive(Default)]
pub struct Listing(Vec<Item>);

impl Listing {
    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The part of `path` up to the end of its folder at `depth`.
fn folder_at(path: &str, depth: usize) -> Option<&str> {
    path.match_indices('/').nth(depth).map(|(end, _)| &path[..end]).filter(|_| depth < limits::NESTING)
}

fn holds(text: &str, word: &str) -> bool {
    let (first, word) = (word.as_bytes()[0], word.as_bytes());
    text.as_bytes()
        .windows(word.len())
        .any(|window| window[0] | 0x20 == first | 0x20 && window.eq_ignore_ascii_case(word))
}

impl Linked<'_> {
    /// Answers a query. The listing is good until the catalog changes.
    pub fn list(self, query: &Query) -> Listing {
        let words: Vec<_> = query.text.split(' ').filter(|word| !word.is_empty()).collect();
        let matches = |target: Target| {
            let (name, path) = (&self.part(target).name, self.path(target));
            // A part is found by its own name, and further words may name its file.
            let is_named = target.part == 0
                || words.is_empty()
                || words.iter().any(|word| holds(name, word))
                || query.pictures;
            is_named && words.iter().all(|word| holds(name, word) || holds(path, word))
        };
        if !query.code.is_empty() {
            let is_wanted = |notice: &Notice| {
                notice.code.name() == query.code
                    && self.subject(*notice) == query.subject
                    && matches(notice.target)
            };
            return Listing(
                self.notices(&|_| true).into_iter().filter(is_wanted).map(Item::Notice).collect(),
            );
        }
        let Some(mut targets) = self.select(query, !words.is_empty()) else {
            return self.tree(&query.toggled);
        };
        targets.retain(|&target| {
            (query.kind.is_empty() || self.part(target).kind.name() == query.kind) && matches(target)
        });
        if let Some(word) = words.first().filter(|_| !query.pictures) {
            let name = |target: Target| {
                if target.part == 0 { path::stem(self.path(target)) } else { &self.part(target).name }
            };
            let (exact, rest): (Vec<_>, Vec<_>) =
                targets.into_iter().partition(|&target| name(target).eq_ignore_ascii_case(word));
            targets = [exact, rest].concat();
        }
        Listing(targets.into_iter().map(Item::Part).collect())
    }

    fn select(self, query: &Query, is_searching: bool) -> Option<Vec<Target>> {
        use Kind::*;
        let every = |test: &dyn Fn(Target) -> bool| {
            let parts = self.files().flat_map(|(file, entry)| {
                (0..entry.outline.parts.len()).map(move |part| Target { file, part })
            });
            parts.filter(|&target| test(target)).collect()
        };
        Some(if let Some(address) = &query.used_by {
            self.locate(address).map_or(Vec::new(), |target| self.users(target))
        } else if !query.status.is_empty() {
            self.chain_starts()
                .into_iter()
                .filter(|&start| self.ending(start).name() == query.status)
                .collect()
        } else if !query.missing.is_empty() {
            every(&|target| {
                let mut waits = false;
                if matches!(self.part(target).kind, Material | Reference | Surface | Clip) {
                    self.missing_maps_of(target, &mut |reference| {
                        waits |= missing_name(reference) == query.missing;
                    });
                }
                waits
            })
        } else if query.pictures {
            every(&|target| match self.part(target).kind {
                Image => self.can_decode(target.file) && self.entry(target.file).outline.parts.len() == 1,
                kind => matches!(kind, Slice | Material | Gauge),
            })
        } else if !query.kind.is_empty() {
            every(&|_| true)
        } else if is_searching {
            every(&|target| {
                target.part == 0
                    || matches!(self.part(target).kind, Material | Texture | Ramp | Surface | Group | Colour)
            })
        } else {
            return None;
        })
    }

    fn tree(self, toggled: &[String]) -> Listing {
        // The rows of the folders that hold the current file, as far down as they are on show.
        let (mut items, mut within) = (Vec::new(), Vec::<(usize, &str)>::new());
        for (file, entry) in self.files() {
            let is_inside = |folder: &str| {
                entry.path.as_bytes().get(folder.len()) == Some(&b'/')
                    && entry.path.as_bytes()[..folder.len()].eq_ignore_ascii_case(folder.as_bytes())
            };
            within.truncate(within.iter().take_while(|(_, folder)| is_inside(folder)).count());
            let is_open = |items: &[Item], within: &[(usize, &str)]| {
                within.last().is_none_or(|&(row, _)| {
                    matches!(items[row], Item::Folder(.., Folder { is_open: true, .. }))
                })
            };
            while is_open(&items, &within) {
                let depth = within.len();
                let Some(folder) = folder_at(&entry.path, depth) else {
                    items.push(Item::File(file, depth));
                    break;
                };
                let is_open = (self.0.len() <= FEW_FILES) != toggled.iter().any(|other| other == folder);
                within.push((items.len(), folder));
                items.push(Item::Folder(file, depth, Folder { files: 0, is_open }));
            }
            for &(row, _) in &within {
                if let Item::Folder(.., folder) = &mut items[row] {
                    folder.files += 1;
                }
            }
        }
        Listing(items)
    }

    /// Up to `count` rows of a listing, from `start`.
    pub fn rows(self, listing: &Listing, start: usize, count: usize) -> Vec<Row> {
        let row = |item: &Item| match *item {
            Item::Part(target) => self.row(target),
            Item::Notice(notice) => Row {
                note: self.finding(notice).to_string(),
                severity: Some(notice.code.severity()),
                ..self.row(notice.target)
            },
            Item::File(file, depth) => Row { note: String::new(), depth, ..self.row(Target::whole(file)) },
            Item::Folder(file, depth, folder) => {
                let path = folder_at(&self.entry(file).path, depth).unwrap_or_default();
                let (address, name) =
                    (Address::new(path, ""), path.rsplit('/').next().unwrap_or_default().to_owned());
                let (note, format, status, severity) = Default::default();
                Row {
                    address,
                    kind: Kind::Other,
                    name,
                    note,
                    format,
                    status,
                    severity,
                    depth,
                    folder: Some(folder),
                }
            }
        };
        listing.0.iter().skip(start).take(count).map(row).collect()
    }

    pub(crate) fn row(self, target: Target) -> Row {
        let entry = self.entry(target.file);
        let status = self.status(target);
        let mut notices = Vec::new();
        if target.part == 0 || (status.is_none() && entry.outline.parts.len() < 1000) {
            self.own_notices(target.file, &mut notices);
        }
        let severities = notices
            .iter()
            .filter(|notice| target.part == 0 || notice.target == target)
            .map(|notice| notice.code.severity());
        let folder =
            entry.path.strip_suffix(path::file_name(&entry.path)).unwrap_or_default().trim_end_matches('/');
        Row {
            address: self.address(target),
            kind: self.part(target).kind,
            name: self.title(target),
            note: if target.part == 0 { folder } else { &entry.path }.to_owned(),
            format: entry.format_name.to_owned(),
            status,
            severity: severities.min().filter(|&severity| severity != Severity::Info),
            depth: 0,
            folder: None,
        }
    }

    /// What to show first of the files at `paths`: the one that the others serve, or else nothing, for an overview.
    pub fn main_file(self, paths: &[String]) -> Option<Address> {
        let files: Vec<_> = paths.iter().filter_map(|path| self.0.by_path.get(path).copied()).collect();
        let kind = |file: &usize| self.entry(*file).format.kind;
        let leading = [
            Kind::Settings,
            Kind::Model,
            Kind::Object,
            Kind::Library,
            Kind::Gauge,
            Kind::Table,
            Kind::Image,
            Kind::Other,
        ];
        let leading = leading.into_iter().find(|leading| files.iter().any(|file| kind(file) == *leading))?;
        let mut leaders = files.iter().filter(|file| kind(file) == leading);
        leaders.next().filter(|_| leaders.next().is_none()).map(|&file| self.address(Target::whole(file)))
    }
}
