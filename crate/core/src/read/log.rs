use core::cell::{Cell, RefCell};

use crate::{
    base::{
        Code, Finding, Span, limits, sort,
        words::{grouped, hex},
    },
    prelude::*,
};

/// Reading cannot go on from here. The cause is already in the log.
#[derive(Debug)]
pub(crate) struct Stop;

pub(crate) type Parsed<T> = Result<T, Stop>;

/// How much a reader is asked to do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    /// Read just enough to draw.
    Values,
    /// Check that pixel streams are whole, and skip what a catalog has no use for.
    Checked,
    /// Both of those.
    Described,
    /// Also record every field.
    Fields,
}

/// One row of a file's tree. Children follow their parent, one level deeper.
#[apply(plain_data)]
pub struct Field {
    /// What the bytes are.
    pub name: String,
    /// What they say.
    pub value: String,
    /// Where they are.
    pub span: Span,
    /// How many groups enclose the field.
    pub depth: usize,
    /// Whether the meaning of these very bytes is known; false for groups and unknown data.
    pub explained: bool,
    /// Whether it only frames its group, as a block's header or padding does, and is none of its values.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_framing: bool,
}

/// A file, byte by byte.
#[apply(plain_data)]
pub struct Structure {
    /// The tree of fields, parents first.
    pub fields: Vec<Field>,
    /// The bytes that no field explains, in order.
    pub unexplained: Vec<Span>,
    /// Whether the file is text, and better shown as lines than as hex.
    pub is_text: bool,
    /// Whether its numbers have their highest byte first.
    pub is_big_endian: bool,
    /// Whether the tree stops at [`limits::FIELDS`].
    pub is_cut: bool,
}

pub(crate) struct Log<'a> {
    path: &'a str,
    pub detail: Detail,
    findings: RefCell<Vec<Finding>>,
    tally: [Cell<u32>; Code::ALL.len()],
    fields: RefCell<Vec<Field>>,
    depth: Cell<usize>,
    blocks: Cell<usize>,
    /// The byte order of the last number that was read as a field.
    pub is_big_endian: Cell<bool>,
}

impl<'a> Log<'a> {
    pub fn new(path: &'a str, detail: Detail) -> Self {
        Self {
            path,
            detail,
            findings: RefCell::default(),
            tally: [const { Cell::new(0) }; Code::ALL.len()],
            fields: RefCell::default(),
            depth: Cell::new(0),
            blocks: Cell::new(0),
            is_big_endian: Cell::new(false),
        }
    }

    pub fn path(&self) -> &'a str {
        self.path
    }

    /// Records a finding. The result lets a caller that cannot go on write `Err(log.report(..))`.
    pub fn report(&self, code: Code, span: Span, message: String) -> Stop {
        self.report_line(code, span, None, message)
    }

    #[inline(never)]
    pub fn report_line(&self, code: Code, span: Span, line: Option<usize>, message: String) -> Stop {
        let tally = &self.tally[code as usize];
        let earlier = tally.replace(tally.get() + 1) as usize;
        // A file ends only once, however many enclosing blocks that cuts.
        let room = if code == Code::Truncated { 1 } else { limits::FINDINGS_PER_CODE };
        if earlier < room {
            self.findings.borrow_mut().push(Finding::new(code, self.path, span, line, message));
        }
        Stop
    }

    /// Refuses a count above its limit, naming both.
    #[inline]
    pub fn within(&self, span: Span, count: usize, limit: usize, what: &str) -> Parsed<()> {
        if count <= limit { Ok(()) } else { Err(self.report_limit(span, limit, what)) }
    }

    #[cold]
    #[inline(never)]
    fn report_limit(&self, span: Span, limit: usize, what: &str) -> Stop {
        let message = format!("There are more than {} {what}, which is the limit.", grouped(limit));
        self.report(Code::Limit, span, message)
    }

    /// Counts one more block against [`limits::BLOCKS`], which is reported only once.
    #[inline]
    pub fn count_block(&self, span: Span) -> Parsed<()> {
        let earlier = self.blocks.replace(self.blocks.get() + 1);
        if earlier > limits::BLOCKS {
            return Err(Stop);
        }
        self.within(span, earlier + 1, limits::BLOCKS, "blocks in the file")
    }

    #[inline]
    pub fn wants_fields(&self) -> bool {
        self.detail == Detail::Fields && self.fields.borrow().len() < limits::FIELDS
    }

    #[inline]
    pub fn field(&self, name: &str, span: Span, value: impl FnOnce() -> String) {
        if self.wants_fields() {
            self.push(name, span, value(), true);
        }
    }

    /// As [`Self::field`], for a block's header or padding.
    #[inline]
    pub fn framing(&self, name: &str, span: Span, value: impl FnOnce() -> String) {
        if self.wants_fields() {
            let row = self.push(name, span, value(), true);
            self.fields.borrow_mut()[row].is_framing = true;
        }
    }

    /// Lists bytes whose meaning is not known.
    pub fn unknown(&self, name: &str, span: Span, file: &[u8]) {
        if self.wants_fields() && !span.is_empty() {
            self.push(name, span, hex(span.of(file)), false);
        }
    }

    /// Adds to the value of the field just recorded.
    #[inline]
    pub fn annotate(&self, meaning: impl FnOnce() -> String) {
        if self.wants_fields()
            && let Some(field) = self.fields.borrow_mut().last_mut()
        {
            field.value = format!("{} ({})", field.value, meaning());
        }
    }

    /// Opens a group: fields recorded while the result lives are its children.
    #[inline(never)]
    pub fn group(&self, name: &str, span: Span) -> Group<'_> {
        let row = self.wants_fields().then(|| self.push(name, span, String::new(), false));
        self.depth.set(self.depth.get() + 1);
        Group { log: self, row, is_open_ended: false }
    }

    /// Opens a group that reaches as far as its last child, for text, where no length comes first.
    pub fn open_ended_group(&self, name: &str, start: Span) -> Group<'_> {
        let mut group = self.group(name, start);
        group.is_open_ended = true;
        group
    }

    /// Does `work` one level deeper, as within a group.
    #[inline]
    pub fn nested(&self, work: impl FnOnce()) {
        self.depth.set(self.depth.get() + 1);
        work();
        self.depth.set(self.depth.get() - 1);
    }

    pub fn depth(&self) -> usize {
        self.depth.get()
    }

    #[inline(never)]
    fn push(&self, name: &str, span: Span, value: String, explained: bool) -> usize {
        let mut fields = self.fields.borrow_mut();
        let depth = self.depth.get();
        fields.push(Field { name: name.to_owned(), value, span, depth, explained, is_framing: false });
        fields.len() - 1
    }

    pub fn take_findings(&self) -> Vec<Finding> {
        let mut findings = self.findings.take();
        for &code in Code::ALL.iter().filter(|&&code| code != Code::Truncated) {
            let reported = self.tally[code as usize].get() as usize;
            let unlisted = reported.saturating_sub(limits::FINDINGS_PER_CODE);
            if unlisted > 0 {
                let message = format!("{} more findings of this kind are not listed.", grouped(unlisted));
                findings.push(Finding::new(code, self.path, Span::default(), None, message));
            }
        }
        findings
    }

    pub fn take_structure(&self, size: usize, is_text: bool) -> Structure {
        let fields = self.fields.take();
        let unexplained = unexplained(&fields, size);
        let is_cut = fields.len() >= limits::FIELDS;
        Structure { fields, unexplained, is_text, is_big_endian: self.is_big_endian.get(), is_cut }
    }
}

/// The gaps that `fields` leave in a file of `size` bytes.
fn unexplained(fields: &[Field], size: usize) -> Vec<Span> {
    let mut explained: Vec<_> =
        fields.iter().filter(|field| field.explained).map(|field| field.span).collect();
    sort::by_key(&mut explained, |span| span.start);
    let mut gaps = Vec::new();
    let mut covered = 0;
    for span in explained {
        if span.start > covered {
            gaps.push(Span::from(covered..span.start));
        }
        covered = covered.max(span.end);
    }
    if covered < size {
        gaps.push(Span::from(covered..size));
    }
    gaps
}

/// An open group of fields.
pub(crate) struct Group<'a> {
    log: &'a Log<'a>,
    row: Option<usize>,
    is_open_ended: bool,
}

impl Group<'_> {
    /// Sets the text shown beside the group's name.
    pub fn label(&self, label: &str) {
        if let Some(row) = self.row {
            label.clone_into(&mut self.log.fields.borrow_mut()[row].value);
        }
    }

    /// Labels a block with the first value after its header, so that the tree reads well when folded.
    pub fn label_from_content(&self) {
        let Some(row) = self.row else { return };
        let fields = &mut *self.log.fields.borrow_mut();
        if fields[row].value.is_empty()
            && let Some(first) = fields.get(row + 2)
        {
            fields[row].value = first.value.clone();
        }
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        self.log.depth.set(self.log.depth.get() - 1);
        if let Some(row) = self.row.filter(|_| self.is_open_ended) {
            let fields = &mut *self.log.fields.borrow_mut();
            fields[row].span.end = fields[fields.len() - 1].span.end;
        }
    }
}
