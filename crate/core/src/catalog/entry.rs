//! What the catalog keeps of one file.

use core::cmp::Ordering;

use crate::{
    asset::{Format, Kind, Outline, Part, PartId, Reference, Search},
    base::{Code, Finding, Key, Name, Span, limits, path, short_name, sort, words::grouped},
    formats::Document,
    prelude::*,
    read::Detail,
};

/// How much of a file could be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    Sound,
    /// Some of it is lost.
    Damaged,
    /// It was read, and held nothing that can be shown.
    Ruined,
    Encrypted,
    /// It was never read, for the reason that its first finding gives.
    Unread,
}

/// What the catalog keeps of a file: its names and findings, but none of its bytes.
/// Making one needs no other file, so it can be done on any thread.
pub struct Entry {
    pub(crate) path: Name,
    pub(crate) size: u64,
    pub(crate) format: &'static Format,
    pub(crate) format_name: &'static str,
    pub(crate) condition: Condition,
    pub(crate) outline: Outline,
    pub(crate) findings: Vec<Finding>,
    /// The search in which it competes with other files of its name.
    pub(super) search: Option<&'static Search>,
    /// The names under which references look for it, its own stem first.
    pub(super) keys: Vec<Key>,
    pub(super) sort_key: Vec<u8>,
    /// By kind, then by key, then in file order.
    parts_by_name: Vec<PartId>,
    /// Whether any two parts share a kind and a name. In most files none do, which spares a search for each part.
    has_namesakes: bool,
    records: usize,
}

impl Entry {
    /// Reads a whole file.
    pub fn read(path: impl Into<Name>, file: &[u8]) -> Self {
        Self::read_head(path, file, file.len() as u64)
    }

    /// Reads a file of which only the start is needed, since [`Format::needs_whole_file`] is false for it.
    /// Of a file above [`limits::FILE_BYTES`] nothing need be read: an empty `head` gives its refusal.
    pub fn read_head(path: impl Into<Name>, head: &[u8], size: u64) -> Self {
        let path = path.into();
        if head.is_empty() && size > limits::FILE_BYTES {
            return Self::over_limit(path, size, limits::FILE_BYTES, "bytes in the file");
        }
        // Every finding repeats the path.
        if path.len() > limits::TEXT_BYTES {
            return Self::over_limit(path, size, limits::TEXT_BYTES as u64, "bytes in its path");
        }
        let document = Document::read(&path, head, Detail::Checked);
        Self::new(path, size, condition_of(&document), document)
    }

    /// A file that could not be read at all, for the reason given.
    pub fn unreadable(path: impl Into<Name>, size: u64, reason: &str) -> Self {
        Self::refused(path.into(), size, Code::Unreadable, format!("The file could not be read: {reason}."))
    }

    /// A file that was left unread because of a limit: more than `limit` of `what`.
    pub fn over_limit(path: impl Into<Name>, size: u64, limit: u64, what: &str) -> Self {
        let limit = usize::try_from(limit).map_or(limit.to_string(), grouped);
        let message = format!("There are more than {limit} {what}, which is the limit.");
        Self::refused(path.into(), size, Code::Limit, message)
    }

    /// A member of a zip that has a password.
    pub fn encrypted(path: impl Into<Name>, size: u64) -> Self {
        let message = "The file is encrypted. Unpack the zip with its password, and open the folder.";
        let entry = Self::refused(path.into(), size, Code::Encrypted, message.to_owned());
        Self { condition: Condition::Encrypted, ..entry }
    }

    /// Notes that this file's zip has earlier entries of the same name, which it hides.
    pub fn repeated_in_zip(mut self) -> Self {
        let message = "The zip has several entries of this name. Only the last is open.";
        self.note(Code::RepeatedEntry, message.to_owned());
        self
    }

    /// The same file in another folder.
    pub fn moved_to(mut self, path: Name) -> Self {
        self.set_path(path);
        self.records = count_records(&self.path, &self.outline, &self.findings);
        self
    }

    /// Its names for other files, as they are written.
    pub fn named_paths(&self) -> impl Iterator<Item = &str> {
        let to_files = self.outline.references().iter().filter(|reference| reference.file.is_some());
        to_files.map(|reference| reference.name.text())
    }

    /// Whether every chain is sure to end the same with one in the other's place, as after an image is retouched.
    pub fn is_interchangeable_with(&self, other: &Self) -> bool {
        let names_nothing = self.outline.references().is_empty() && other.outline.references().is_empty();
        let identity = |(_, part): (PartId, &Part)| (part.kind, part.key.clone(), part.is_damaged);
        names_nothing
            && self.format == other.format
            && self.condition == other.condition
            && self.keys == other.keys
            && self.outline.palette_len == other.outline.palette_len
            && self.outline.parts().map(identity).eq(other.outline.parts().map(identity))
    }

    /// How much of [`limits::RECORDS`] it takes.
    pub fn records(&self) -> usize {
        self.records
    }

    /// A file for which its catalog has no room.
    pub(super) fn crowded_out(path: Name, size: u64) -> Self {
        Self::over_limit(path, size, limits::RECORDS as u64, "records in this file and those before it")
    }

    /// What is left of it if its catalog has no room.
    pub(super) fn into_crowded_out(self) -> Self {
        let is_repeated = self.findings.iter().any(|finding| finding.code == Code::RepeatedEntry);
        let entry = Self::crowded_out(self.path, self.size);
        if is_repeated { entry.repeated_in_zip() } else { entry }
    }

    fn refused(path: Name, size: u64, code: Code, message: String) -> Self {
        let document = Document::unread(&path);
        let mut entry = Self::new(path, size, Condition::Unread, document);
        entry.note(code, message);
        entry
    }

    fn new(path: Name, size: u64, condition: Condition, document: Document) -> Self {
        let mut outline = document.outline();
        outline.shrink_to_fit();
        let mut keys = keys_of(&path);
        keys.append(&mut outline.aliases);
        let mut parts_by_name: Vec<PartId> = outline.parts().map(|(id, _)| id).collect();
        sort::by_key(&mut parts_by_name, |&id| name_of(outline.part(id)));
        let has_namesakes = parts_by_name
            .windows(2)
            .any(|pair| name_of(outline.part(pair[0])) == name_of(outline.part(pair[1])));
        Self {
            size,
            format: document.format,
            format_name: document.format_name(),
            condition,
            search: document.search(&path),
            records: count_records(&path, &outline, &document.findings),
            findings: document.findings,
            outline,
            keys,
            sort_key: path::sort_key(&path),
            parts_by_name,
            has_namesakes,
            path,
        }
    }

    fn note(&mut self, code: Code, message: String) {
        self.findings.push(Finding::new(code, &self.path, Span::default(), None, message));
    }

    /// Moves the file into a folder, because its path is taken.
    pub(super) fn move_aside(&mut self, folder: &str) {
        self.note(
            Code::SamePath,
            format!("Another file is already open as {}, so both are kept.", self.path),
        );
        self.set_path(self.path.prefixed(folder));
    }

    fn set_path(&mut self, path: Name) {
        self.path = path;
        self.sort_key = path::sort_key(&self.path);
        for finding in &mut self.findings {
            finding.file = self.path.to_string();
        }
    }

    /// What sort of file it is.
    pub fn kind(&self) -> Kind {
        self.format.kind
    }

    /// Its file name without the extension.
    pub(super) fn stem(&self) -> &Key {
        &self.keys[0]
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.condition == Condition::Sound
    }

    /// Whether anything of it can be shown.
    pub(crate) fn has_content(&self) -> bool {
        matches!(self.condition, Condition::Sound | Condition::Damaged)
    }

    pub(crate) fn was_read(&self) -> bool {
        !matches!(self.condition, Condition::Unread | Condition::Encrypted)
    }

    pub(crate) fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_error())
    }

    /// The parts of one kind and name, in file order.
    pub(crate) fn parts_named(&self, kind: Kind, key: &Key) -> &[PartId] {
        let order = |id: &PartId| name_of(self.outline.part(*id)).cmp(&(kind, key));
        if !self.has_namesakes {
            return self.parts_by_name.binary_search_by(order).map_or(&[], |at| &self.parts_by_name[at..=at]);
        }
        let start = self.parts_by_name.partition_point(|id| order(id) == Ordering::Less);
        let rest = &self.parts_by_name[start..];
        &rest[..rest.partition_point(|id| order(id) == Ordering::Equal)]
    }

    /// The parts that have the same kind and name as one, and come before it.
    pub(crate) fn earlier_namesakes(&self, id: PartId) -> &[PartId] {
        if !self.has_namesakes {
            return &[];
        }
        let part = self.outline.part(id);
        let namesakes = self.parts_named(part.kind, &part.key);
        &namesakes[..namesakes.partition_point(|&other| other < id)]
    }
}

fn name_of(part: &Part) -> (Kind, &Key) {
    (part.kind, &part.key)
}

/// The path counts with each record, since a finding or a row of a report repeats it.
fn count_records(path: &str, outline: &Outline, findings: &[Finding]) -> usize {
    let parts = outline.parts().skip(1).map(|(_, part)| part.name.len() + part.key.len());
    let references = outline.references().iter().map(text_bytes);
    let messages = findings.iter().map(|finding| finding.message.len());
    let texts = parts.chain(references).chain(messages);
    texts.map(|bytes| 1 + (path.len() + bytes) / limits::RECORD_BYTES).sum()
}

fn text_bytes(reference: &Reference) -> usize {
    let keys = reference.file.iter().flat_map(|wanted| &wanted.keys);
    reference.name.len() + keys.map(|key| key.len()).sum::<usize>()
}

fn condition_of(document: &Document) -> Condition {
    if !document.findings.iter().any(Finding::is_error) {
        Condition::Sound
    } else if document.content.is_some() {
        Condition::Damaged
    } else {
        Condition::Ruined
    }
}

/// The keys that a path gives a file: by its text, by its bytes, and by way of DOS.
pub(super) fn keys_of(path: &Name) -> Vec<Key> {
    let (stem, extension) = path::split_extension(path.file_name());
    let mut keys = vec![Key::of(stem)];
    if let Some(spelling) = path.as_files_spell_it() {
        let (stem, _) = path::split_extension(spelling.file_name());
        keys.push(Key::of(stem));
        keys.dedup();
    }
    keys.extend(short_name::of_file(stem, extension));
    keys
}
