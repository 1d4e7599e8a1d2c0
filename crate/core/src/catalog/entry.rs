use core::{cmp::Ordering, ops::Range};

use super::resolve::{Resolution, TABLES};
use crate::{
    asset::{
        Kind,
        outline::{Outline, Part},
    },
    base::{Code, Finding, Key, Name, Span, limits, order, path, words::grouped},
    formats::{Document, Format},
    prelude::*,
    read::Detail,
};

/// What the catalog keeps of a file: its names and findings, but none of its bytes.
/// Making one needs no other file, so it can be done on any thread.
pub struct Entry {
    pub(crate) path: String,
    pub(crate) name: Name,
    pub(crate) size: u64,
    pub(crate) format: &'static Format,
    pub(crate) format_name: &'static str,
    pub(crate) outline: Outline,
    pub(crate) findings: Vec<Finding>,
    /// Whether any of the file is lost.
    pub(crate) is_damaged: bool,
    /// Whether all of it is.
    pub(crate) is_blank: bool,
    /// Whether it was never read, for the reason that its first finding gives.
    pub(crate) is_unread: bool,
    /// What each of the outline's references stands for.
    pub(super) resolved: Vec<Resolution>,
    pub(super) sort_key: Vec<u8>,
    /// Whether another file has the same stem.
    pub(super) has_namesakes: bool,
    /// The last `copy` folder that a file with this same path went into.
    pub(super) copies: usize,
    /// The parts that an earlier one of the same kind and name hides.
    pub(super) hidden_parts: Vec<usize>,
    /// Positions of parts, by kind and then caseless name.
    by_name: Vec<usize>,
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
        Self::new(path, size, document.outline(), document)
    }

    /// A file that could not be read at all, for the reason given.
    pub fn unreadable(path: impl Into<Name>, size: u64, reason: &str) -> Self {
        Self::refused(path, size, Code::Unreadable, format!("The file could not be read: {reason}."))
    }

    /// A file that was left unread because of a limit: more than `limit` of `what`.
    pub fn over_limit(path: impl Into<Name>, size: u64, limit: u64, what: &str) -> Self {
        let limit = usize::try_from(limit).map_or(limit.to_string(), grouped);
        Self::refused(
            path,
            size,
            Code::Limit,
            format!("There are more than {limit} {what}, which is the limit."),
        )
    }

    /// A member of a zip that has a password.
    pub fn encrypted(path: impl Into<Name>, size: u64) -> Self {
        let message = "The file is encrypted. Unpack the zip with its password, and open the folder.";
        Self::refused(path, size, Code::Encrypted, message.to_owned())
    }

    /// Notes that this file's zip has earlier entries of the same name, which it hides.
    pub fn repeated_in_zip(mut self) -> Self {
        let message = "The zip has several entries of this name. Only the last is open.".to_owned();
        self.findings.push(Finding::new(Code::RepeatedEntry, &self.path, Span::default(), None, message));
        self
    }

    /// Whether one of this file's names could stand for a file at `path`.
    pub fn may_need(&self, path: &Name) -> bool {
        let stem = Key::of(path::stem(path));
        let mut asked = self.outline.references.iter().filter_map(super::resolve::asked_name);
        asked.any(|name| Key::of(&name) == stem)
    }

    fn refused(path: impl Into<Name>, size: u64, code: Code, message: String) -> Self {
        let path = path.into();
        let findings = vec![Finding::new(code, &path, Span::default(), None, message)];
        let document = Document { format: Format::of(&path, &[]), content: None, findings };
        Self { is_unread: true, ..Self::new(path, size, document.outline(), document) }
    }

    fn new(path: Name, size: u64, outline: Outline, document: Document) -> Self {
        let parts = &outline.parts;
        let by_name = order::ranking(parts.len(), &|a, b| compare(&parts[a], parts[b].kind, &parts[b].name));
        let is_same =
            |pair: &&[usize]| compare(&parts[pair[0]], parts[pair[1]].kind, &parts[pair[1]].name).is_eq();
        let hidden_parts = by_name.windows(2).filter(is_same).map(|pair| pair[1]).collect();
        let is_damaged = document.findings.iter().any(Finding::is_error);
        Self {
            path: path.to_string(),
            size,
            format: document.format,
            format_name: document.format_name(),
            is_damaged,
            is_blank: is_damaged && document.content.is_none(),
            is_unread: false,
            findings: document.findings,
            outline,
            resolved: Vec::new(),
            sort_key: path::sort_key(&path),
            name: path,
            has_namesakes: false,
            copies: 1,
            hidden_parts,
            by_name,
        }
    }

    pub(super) fn move_aside(&mut self, path: String) {
        let message = format!("Another file is already open as {}, so both are kept.", self.path);
        self.findings.push(Finding::new(Code::SamePath, "", Span::default(), None, message));
        self.findings.iter_mut().for_each(|finding| finding.file.clone_from(&path));
        (self.sort_key, self.path) = (path::sort_key(&path), path);
    }

    /// The names under which references look for it.
    pub(super) fn names(&self) -> impl Iterator<Item = String> + use<> {
        let table = (self.format.kind == Kind::Table).then(|| TABLES.to_owned());
        let spellings = [self.path.clone()].into_iter().chain(self.name.as_files_spell_it());
        spellings.map(|path| path::folded(path::stem(&path)).into_owned()).chain(table)
    }

    /// The positions of the parts of one kind and name, in file order.
    pub(crate) fn namesakes(&self, kind: Kind, name: &str) -> &[usize] {
        let until = |least: Ordering| {
            self.by_name.partition_point(|&part| compare(&self.outline.parts[part], kind, name) < least)
        };
        &self.by_name[until(Ordering::Equal)..until(Ordering::Greater)]
    }

    /// The positions of a part's references.
    pub(crate) fn references_of(&self, part: usize) -> Range<usize> {
        let parts = &self.outline.parts;
        parts[part].first_reference
            ..parts.get(part + 1).map_or(self.outline.references.len(), |next| next.first_reference)
    }
}

fn compare(part: &Part, kind: Kind, name: &str) -> Ordering {
    part.kind.cmp(&kind).then_with(|| order::caseless(&part.name, name))
}
