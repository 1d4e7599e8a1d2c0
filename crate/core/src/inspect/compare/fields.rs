//! Where two binary files of one format differ, by the names of the fields there.

use core::ops::Range;

use super::{
    align,
    side::{Compared, Side},
    stretch::{Mismatch, Stretch, differing, without_shared_start},
};
use crate::{
    base::{Span, sort},
    formats::Document,
    prelude::*,
    read::Field,
};

pub fn each_mismatch(left: Side, right: Side, visit: &mut dyn FnMut(Mismatch)) {
    let sides = [left.own_bytes(), right.own_bytes()];
    let layout = Layout::of(left.file);
    if sides[0].span.len() == sides[1].span.len() {
        return each_in_step(sides, &layout, visit);
    }
    // Where one is longer, the fields that both have bring them back into step.
    let other_layout = Layout::of(right.file);
    let pieces = [layout.pieces(sides[0]), other_layout.pieces(sides[1])];
    let [ours, theirs] =
        pieces.each_ref().map(|all| all.iter().map(|piece| piece.bytes()).collect::<Vec<_>>());
    for [own_run, other_run] in align::differing_runs(&ours, &theirs) {
        let runs = [joined(sides[0], &pieces[0], own_run), joined(sides[1], &pieces[1], other_run)];
        if runs[0].span.len() == runs[1].span.len() {
            each_in_step(runs, &layout, visit);
        } else if let Some(sides) = differing_pieces(runs) {
            let is_added = sides[0].span.is_empty();
            let name =
                if is_added { other_layout.name_of(sides[1].span) } else { layout.name_of(sides[0].span) };
            visit(Mismatch::of_bytes(name, sides));
        }
    }
}

/// Whole fields that only one file has stay whole.
fn differing_pieces(runs: [Stretch; 2]) -> Option<[Stretch; 2]> {
    if runs.iter().any(|run| run.span.is_empty()) { Some(runs) } else { differing(runs) }
}

/// The bytes of a run of pieces, which may be empty.
fn joined<'a>(whole: Stretch<'a>, pieces: &[Stretch], run: Range<usize>) -> Stretch<'a> {
    let start_of = |position: usize| pieces.get(position).map_or(whole.span.end, |piece| piece.span.start);
    whole.at(Span::from(start_of(run.start)..start_of(run.end)))
}

/// Compares two stretches of one length, field by field.
fn each_in_step(mut rest: [Stretch; 2], layout: &Layout, visit: &mut dyn FnMut(Mismatch)) {
    loop {
        let tails = without_shared_start(rest);
        let start = tails[0].span.start;
        let (name, end) = layout.field_at(start);
        let Some(sides) = differing(tails.map(|tail| tail.split(end - start)[0])) else { return };
        visit(Mismatch::of_bytes(name, sides));
        rest = tails.map(|tail| tail.split(end - start)[1]);
    }
}

/// A file's innermost fields, in the order of their bytes.
struct Layout {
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
    fn of(Compared { path, bytes }: Compared) -> Self {
        let fields = Document::structure(path, bytes).fields;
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
            None if after.is_empty() => ("bytes".to_owned(), usize::MAX),
            _ => ("other bytes".to_owned(), after.first().map_or(usize::MAX, |next| next.span.start)),
        }
    }

    fn name_of(&self, span: Span) -> String {
        let (name, end) = self.field_at(span.start);
        if span.end > end { format!("{name}, and after it") } else { name }
    }

    /// A stretch, cut wherever a field starts or ends.
    fn pieces<'a>(&self, mut rest: Stretch<'a>) -> Vec<Stretch<'a>> {
        let mut pieces = Vec::new();
        for cut in self.leaves.iter().flat_map(|leaf| [leaf.span.start, leaf.span.end]) {
            if rest.span.start < cut && cut < rest.span.end {
                let [piece, after] = rest.split(cut - rest.span.start);
                pieces.push(piece);
                rest = after;
            }
        }
        pieces.push(rest);
        pieces
    }

    fn name(&self, leaf: &Leaf) -> String {
        let own = &self.fields[leaf.field].name;
        match leaf.parent {
            Some(parent) => format!("{}: {own}", self.fields[parent].name),
            None => own.clone(),
        }
    }
}
