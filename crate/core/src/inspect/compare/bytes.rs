//! Where two stretches of bytes differ, and the names of the fields there.

use crate::{
    asset::Fact,
    base::{
        Span, sort,
        words::{counted, grouped, hex},
    },
    prelude::*,
    read::{Field, Structure},
};

/// Some of a file's bytes.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    file: &'a [u8],
    pub span: Span,
}

impl<'a> Stretch<'a> {
    pub fn new(file: &'a [u8], span: Span) -> Self {
        Self { file, span: Span::at(span.start.min(file.len()), span.of(file).len()) }
    }

    pub fn bytes(self) -> &'a [u8] {
        self.span.of(self.file)
    }

    /// Its first `length` bytes, and the rest.
    fn split(self, length: usize) -> [Self; 2] {
        let middle = self.span.start + length.min(self.span.len());
        [self.span.start..middle, middle..self.span.end].map(|range| Self { span: range.into(), ..self })
    }

    /// Its bytes and their place, for people.
    pub fn words(self) -> String {
        let place = grouped(self.span.start);
        match self.span.len() {
            0 => format!("nothing at byte {place}"),
            1..=16 => format!("{} at byte {place}", hex(self.bytes())),
            length => format!("{} from byte {place}: {}", counted(length, "byte"), hex(self.bytes())),
        }
    }

    pub fn fact(self) -> Fact {
        Fact::new("", self.words()).at(self.span)
    }
}

/// The two without the start and the end that they share; nothing if they are equal.
pub fn differing([left, right]: [Stretch; 2]) -> Option<[Stretch; 2]> {
    if left.bytes() == right.bytes() {
        return None;
    }
    let tails = without_shared_start([left, right]);
    let [left_end, right_end] = tails.map(|tail| tail.bytes().iter().rev());
    let shared = left_end.zip(right_end).take_while(|(left, right)| left == right).count();
    Some(tails.map(|tail| tail.split(tail.span.len() - shared)[0]))
}

fn without_shared_start([left, right]: [Stretch; 2]) -> [Stretch; 2] {
    let shared = left.bytes().iter().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    [left, right].map(|side| side.split(shared)[1])
}

/// Bytes that differ, within one field of the left file or from there on.
pub struct Mismatch<'a> {
    pub field: String,
    pub sides: [Stretch<'a>; 2],
}

/// Stretches of one length are compared field by field. Others cannot be lined up, and differ in one piece.
pub fn mismatches<'a>(sides: [Stretch<'a>; 2], layout: &Layout) -> impl Iterator<Item = Mismatch<'a>> {
    let mut rest = sides;
    core::iter::from_fn(move || {
        let tails = without_shared_start(rest);
        let [left, right] = tails;
        let (name, field_end) = layout.field_at(left.span.start);
        let is_lined_up = left.span.len() == right.span.len();
        let length = if is_lined_up { field_end - left.span.start } else { usize::MAX };
        rest = tails.map(|tail| tail.split(length)[1]);
        let sides = differing(tails.map(|tail| tail.split(length)[0]))?;
        let field = if sides[0].span.end > field_end { format!("{name}, and after it") } else { name };
        Some(Mismatch { field, sides })
    })
}

/// A file's innermost fields, in the order of their bytes.
pub struct Layout {
    fields: Vec<Field>,
    leaves: Vec<Leaf>,
}

/// A field without children, by its position among the fields.
struct Leaf {
    span: Span,
    field: usize,
    parent: Option<usize>,
}

impl Layout {
    pub fn new(Structure { fields, .. }: Structure) -> Self {
        let mut leaves = Vec::new();
        let mut ancestors = Vec::new();
        for (position, field) in fields.iter().enumerate() {
            ancestors.truncate(field.depth);
            let has_children = fields.get(position + 1).is_some_and(|next| next.depth > field.depth);
            if !has_children && !field.span.is_empty() {
                leaves.push(Leaf { span: field.span, field: position, parent: ancestors.last().copied() });
            }
            ancestors.push(position);
        }
        sort::by_key(&mut leaves, |leaf| leaf.span.start);
        Self { fields, leaves }
    }

    /// The name and the end of the field that holds a byte, or of the gap that does.
    fn field_at(&self, offset: usize) -> (String, usize) {
        let (before, after) =
            self.leaves.split_at(self.leaves.partition_point(|leaf| leaf.span.start <= offset));
        match before.last() {
            Some(leaf) if offset < leaf.span.end => (self.name(leaf), leaf.span.end),
            _ => ("other bytes".to_owned(), after.first().map_or(usize::MAX, |next| next.span.start)),
        }
    }

    fn name(&self, leaf: &Leaf) -> String {
        let own = &self.fields[leaf.field].name;
        match leaf.parent {
            Some(parent) => format!("{}: {own}", self.fields[parent].name),
            None => own.clone(),
        }
    }
}

/// A set of a file's bytes.
pub struct Coverage(Vec<Span>);

impl Coverage {
    pub fn new(mut spans: Vec<Span>) -> Self {
        sort::by_key(&mut spans, |span| span.start);
        spans.dedup_by(|next, merged| {
            let touches = next.start <= merged.end;
            if touches {
                merged.end = merged.end.max(next.end);
            }
            touches
        });
        Self(spans)
    }

    pub fn contains(&self, span: Span) -> bool {
        let before = &self.0[..self.0.partition_point(|own| own.start <= span.start)];
        before.last().is_some_and(|own| span.end <= own.end)
    }
}
